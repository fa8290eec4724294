find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(unit/reference_checker.cpp unit/reference_odds.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                       COMPILE_OPTIONS ${full_optimization})
target_link_libraries(unit_tests PRIVATE ringbound_api doctest::doctest rapidcheck)
target_compile_options(unit_tests PRIVATE -O0)
list(FILTER unit_sources INCLUDE REGEX "_test\\.cpp$")
foreach(file IN LISTS unit_sources)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND unit_tests --source-file=*/${name}.cpp)
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# For the quick runs of tests/run-threads and tests/faults/run, which build no more than these need.
add_executable(engine_tests EXCLUDE_FROM_ALL unit/main.cpp unit/explicit_verify_test.cpp
                                             unit/reductions_test.cpp unit/verify_test.cpp
                                             unit/two_way_test.cpp unit/reference_checker.cpp)
target_link_libraries(engine_tests PRIVATE ringbound_algorithms ringbound_explorer doctest::doctest)
target_compile_options(engine_tests PRIVATE -O0)

# For tests/mutants/run.
add_executable(judge_mutants EXCLUDE_FROM_ALL mutants/judge_mutants.cpp)
target_link_libraries(judge_mutants PRIVATE ringbound_api)

set(folders cli)
if(DEFINED ENV{CONDA_PREFIX})
  find_program(RINGBOUND_PYTEST pytest REQUIRED)
else()
  # Debian's own Python is the one that has Debian's pytest. The browsers are Debian's too.
  find_program(RINGBOUND_PYTEST NAMES pytest-3 pytest REQUIRED)
  list(APPEND folders browser)
endif()
list(TRANSFORM folders APPEND /test_*.py OUTPUT_VARIABLE patterns)
file(GLOB pytest_files CONFIGURE_DEPENDS ${patterns})
set(environment RINGBOUND=$<TARGET_FILE:ringbound> RINGBOUND_SANITIZE=${RINGBOUND_SANITIZE}
                PYTHONDONTWRITEBYTECODE=1)
foreach(file IN LISTS pytest_files)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND ${RINGBOUND_PYTEST} -q -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
# The longest begin first, so that no core waits at the end.
set_tests_properties(test_replay test_request test_sequential test_grade PROPERTIES COST 100)
