# Installs the Python module where a Python looks for modules under the prefix. It runs when
# installing, since only then is the prefix known.
set(find_folder [[
import os, site, sys
lib = os.path.join(os.path.realpath(sys.argv[1]), "lib")
for folder in [*site.getsitepackages(), site.getusersitepackages()]:
    if os.path.realpath(folder).startswith(lib):
        print(folder, end="")
        break
]])
foreach(python "${CMAKE_INSTALL_PREFIX}/bin/python3" python3 /usr/bin/python3)
  execute_process(COMMAND "${python}" -c "${find_folder}" "${CMAKE_INSTALL_PREFIX}"
                  OUTPUT_VARIABLE folder ERROR_QUIET)
  if(folder)
    break()
  endif()
endforeach()
if(NOT folder)
  set(folder "${CMAKE_INSTALL_PREFIX}/lib/python3/dist-packages")
  message(NOTICE "No Python looks under this prefix. For your editor, add ${folder} to PYTHONPATH.")
endif()
file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/python/ringbound" DESTINATION "${folder}"
     PATTERN __pycache__ EXCLUDE)
file(INSTALL "${bridge}" "${package}/_commands.py" DESTINATION "${folder}/ringbound")
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
cmake_path(ABSOLUTE_PATH program BASE_DIRECTORY "${prefix}")
cmake_path(RELATIVE_PATH program BASE_DIRECTORY "${folder}/ringbound/bin")
file(MAKE_DIRECTORY "$ENV{DESTDIR}${folder}/ringbound/bin")
file(CREATE_LINK "${program}" "$ENV{DESTDIR}${folder}/ringbound/bin/ringbound" SYMBOLIC)
