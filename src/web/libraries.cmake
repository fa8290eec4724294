# What requirements.cmake is to the native build. src/web/build has put the libraries in WEB_TOOLS
# and WEB_SOURCES.

# engine/ stands in for these. Of batch/grade/, only assignment.cpp stays.
string(JOIN "|" linux_only_sources
       "/src/support/(child|machine)\\.cpp"
       "/src/plugin/(native/|supervisor|interpreted/(child_transport|python_program))"
       "/src/viewer/play/(browser|routes|server)\\.cpp"
       "/src/batch/grade/[^a]|/src/api/commands/grade|/src/report/grade_report"
       "/src/cli/limit_monitor\\.cpp")

# The libraries need not wait for each other.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
add_compile_options(-fwasm-exceptions -Wshorten-64-to-32 -Wno-c23-extensions)
add_link_options(-fwasm-exceptions)
add_compile_definitions(FMT_HEADER_ONLY TOML_HEADER_ONLY=1)
# Boost.Math takes Emscripten to have no long double, which it does have.
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/long_double.hpp CONTENT
     "#include <boost/math/tools/config.hpp>\n#undef BOOST_MATH_NO_LONG_DOUBLE_MATH_FUNCTIONS\n")
add_compile_options("SHELL:-include ${CMAKE_BINARY_DIR}/long_double.hpp")

# The rest of that include folder is for Linux.
set(headers ${CMAKE_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name boost CLI fmt nlohmann toml++ xxhash.h)
  file(CREATE_LINK ${WEB_TOOLS}/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name blocked_range enumerable_thread_specific global_control info parallel_for
             parallel_for_each parallel_pipeline parallel_reduce partitioner task_arena task_group)
  file(CONFIGURE OUTPUT ${headers}/tbb/${name}.h CONTENT "#include \"web/engine/serial_tbb.hpp\"\n")
endforeach()
set(toml_INCLUDE_DIR ${headers})
include_directories(SYSTEM ${headers} ${WEB_SOURCES}/abseil ${WEB_SOURCES}/muparser/include)

# Of Abseil, the hash tables alone need any compiled code.
set(absl ${WEB_SOURCES}/abseil/absl)
file(GLOB library_sources
     ${absl}/base/internal/raw_logging.cc ${absl}/base/internal/throw_delegate.cc
     ${absl}/container/internal/raw_hash_set.cc ${absl}/hash/internal/city.cc
     ${absl}/hash/internal/hash.cc ${absl}/hash/internal/low_level_hash.cc
     ${WEB_SOURCES}/muparser/src/muParser*.cpp)
list(FILTER library_sources EXCLUDE REGEX "muParser(DLL|Int|Test)")
add_library(web_libraries STATIC ${library_sources})
target_compile_options(web_libraries PRIVATE -w)

foreach(name absl::cleanup absl::flat_hash_map absl::flat_hash_set absl::function_ref
             absl::inlined_vector Boost::headers CLI11::CLI11 fmt::fmt muparser::muparser
             nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
  add_library(${name} ALIAS web_libraries)
endforeach()
