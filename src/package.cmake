# The Python package, ready for PYTHONPATH=BUILD/python.
set(package ${PROJECT_BINARY_DIR}/python/ringbound)
add_custom_command(TARGET ringbound POST_BUILD
                   COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/src/python/assemble-package
                           $<TARGET_FILE:ringbound> $<TARGET_FILE:ringbound_bridge> ${package})

# What the wheel holds.
if(SKBUILD)
  install(TARGETS ringbound DESTINATION ringbound/bin)
  install(TARGETS ringbound_bridge DESTINATION ringbound)
  install(DIRECTORY src/python/ringbound DESTINATION . PATTERN __pycache__ EXCLUDE)
  install(FILES ${package}/_commands.py DESTINATION ringbound)
  install(DIRECTORY src/include DESTINATION ringbound)
  return()
endif()

# What `cmake --install` gives, and the Debian package. The program has its own copies of the header
# and of what an algorithm's file imports.
install(TARGETS ringbound)
install(DIRECTORY src/include/ringbound TYPE INCLUDE)
install(CODE "set(bridge \"$<TARGET_FILE:ringbound_bridge>\")")
install(CODE "set(package \"${package}\")")
install(CODE "set(program \"${CMAKE_INSTALL_BINDIR}/ringbound\")")
install(SCRIPT src/install_module.cmake)
install(FILES traces/trace.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/ringbound)
# Laid out as in the source tree, so that the links between the pages hold.
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs traces TYPE DOC)
install(DIRECTORY tests/algorithms DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests
        PATTERN mistakes.cpp EXCLUDE PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ringbound authors")
set(CPACK_PACKAGE_DESCRIPTION "Forces the messages that the lower-bound proofs promise, checks every
ring and schedule of a size, and shows the executions. Takes algorithms in C++ or Python.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These run users' files.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), binutils, python3 (>= 3.10)")
include(CPack)
