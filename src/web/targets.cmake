# The two things that the site needs compiled: the engine, and the Python package's own module.

file(GLOB engine_sources CONFIGURE_DEPENDS src/web/engine/*.cpp)
add_executable(engine ${engine_sources})
target_link_libraries(engine PRIVATE ringbound_cli)
# No time is spent in these, and they would be much of the download.
foreach(target ringbound_api ringbound_report ringbound_batch ringbound_cli ringbound_drawing
               ringbound_viewer engine)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
# Other compilers ask for those specifiers.
target_compile_options(ringbound_support PUBLIC -Wno-unnecessary-virtual-specifier)
# Past -O1, the link would run a Binaryen that is too old for this compiler's output.
target_link_options(engine PRIVATE -O1 -g0 --no-entry LINKER:--strip-all,--compress-relocations
                    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH
                    -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,UTF8ToString)

# conda-forge's headers of Python differ from Pyodide's in these sizes alone.
set(python_headers ${CMAKE_BINARY_DIR}/python-headers)
file(COPY ${WEB_TOOLS}/include/python3.13/ DESTINATION ${python_headers} PATTERN pyconfig.h EXCLUDE)
file(READ ${WEB_TOOLS}/include/python3.13/pyconfig.h configuration)
string(REGEX REPLACE "((SIZEOF|ALIGNOF)_(LONG|SIZE_T|PTHREAD_T|UINTPTR_T|VOID_P)) 8" "\\1 4"
       configuration "${configuration}")
file(CONFIGURE OUTPUT ${python_headers}/pyconfig.h CONTENT "${configuration}" @ONLY)

file(GLOB bridge_sources CONFIGURE_DEPENDS src/python/bridge/*.cpp src/web/bridge/*.cpp)
list(FILTER bridge_sources EXCLUDE REGEX mailbox_tool)
add_executable(bridge ${bridge_sources})
target_include_directories(bridge PRIVATE src)
target_include_directories(bridge SYSTEM PRIVATE ${python_headers})
target_compile_options(bridge PRIVATE -fPIC -fvisibility=hidden)
target_link_options(bridge PRIVATE -O1 -g0 -sSIDE_MODULE=2
                    -sEXPORTED_FUNCTIONS=_PyInit__bridge,_ringbound_answer)
set_target_properties(bridge PROPERTIES SUFFIX .wasm)
