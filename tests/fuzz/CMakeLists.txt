# The parsers are compiled again here, since the rest of the command line is slow to build.
add_executable(fuzz_parse parse.cpp ${PROJECT_SOURCE_DIR}/src/cli/parse.cpp)
add_executable(fuzz_trace trace.cpp)
foreach(target fuzz_parse fuzz_trace)
  target_link_libraries(${target} PRIVATE ringbound_algorithms ringbound_trace)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
