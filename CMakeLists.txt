cmake_minimum_required(VERSION 3.22)
project(ringbound VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Attack, verify and show leader elections on rings")

option(RINGBOUND_TESTS "Build the tests" OFF)
option(RINGBOUND_FUZZ "Build the fuzz targets; see tests/fuzz/run" OFF)
option(RINGBOUND_UNOPTIMIZED "Build in half the time, for checks that run only briefly" OFF)
option(RINGBOUND_WERROR "Treat warnings as errors" OFF)
set(RINGBOUND_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(CMAKE_UNITY_BUILD "Compile each library as one unit, which makes a first build quicker" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "The files in one unit, or 0 for all of a library")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(RINGBOUND_UNOPTIMIZED)
  set(full_optimization -O0)
  set(light_optimization -O0)
else()
  set(full_optimization -O2)
  set(light_optimization -Og)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "${full_optimization} -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# So that the installed program finds libraries that are not the system's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(GNUInstallDirs)
include(src/embed.cmake)
if(EMSCRIPTEN)
  include(src/web/libraries.cmake)
else()
  include(src/requirements.cmake)
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                    $<$<BOOL:${RINGBOUND_WERROR}>:-Werror>)
# GCC would stop inlining part of the way through a large unit.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=400>)
add_compile_definitions(RINGBOUND_VERSION="${PROJECT_VERSION}" BOOST_ALLOW_DEPRECATED_HEADERS)
if(RINGBOUND_SANITIZE)
  add_compile_options(${light_optimization} -g1)
  add_compile_options(-fsanitize=${RINGBOUND_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${RINGBOUND_SANITIZE})
endif()

# ringbound_part(FOLDER KNOWS part... LINKS library...) makes a library of the sources in a folder.
# The build fails if they include from a part that they do not know.
function(ringbound_part folder)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "KNOWS;LINKS")
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.hpp)
  string(JOIN "," allowed ${name} embedded ${part_KNOWS})
  add_custom_command(OUTPUT ${name}.includes DEPENDS ${sources} ${headers} CMakeLists.txt
                     COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder}
                             -DALLOWED=${allowed} -P ${PROJECT_SOURCE_DIR}/src/check_includes.cmake
                     COMMAND ${CMAKE_COMMAND} -E touch ${name}.includes
                     COMMENT "Checking the includes of ${folder}")
  list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.cpp|/src/plugin/starters/")
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX ${linux_only_sources})
  endif()
  add_library(ringbound_${name} STATIC ${sources} ${name}.includes)
  list(TRANSFORM part_KNOWS PREPEND ringbound_)
  target_link_libraries(ringbound_${name} PUBLIC ${part_KNOWS} ${part_LINKS})
endfunction()

ringbound_part(src/support LINKS fmt::fmt Threads::Threads Boost::headers)
target_include_directories(ringbound_support PUBLIC src/include src .)
ringbound_part(src/model KNOWS support LINKS absl::flat_hash_map absl::flat_hash_set)
ringbound_part(src/graphs KNOWS support model LINKS nlohmann_json::nlohmann_json)
ringbound_part(src/algorithms KNOWS support model)
ringbound_part(adversary KNOWS support model graphs explorer LINKS TBB::tbb)
ringbound_part(explorer KNOWS support model
               LINKS TBB::tbb absl::flat_hash_map absl::flat_hash_set absl::inlined_vector)
ringbound_part(src/plugin KNOWS support model
               LINKS nlohmann_json::nlohmann_json absl::cleanup absl::flat_hash_map
                     absl::function_ref absl::inlined_vector ${CMAKE_DL_LIBS})
ringbound_part(src/trace KNOWS support model LINKS nlohmann_json::nlohmann_json)
ringbound_part(src/drawing KNOWS support model graphs trace)
ringbound_part(src/viewer KNOWS support model explorer trace drawing LINKS absl::cleanup)
ringbound_part(src/batch KNOWS support model adversary plugin trace drawing LINKS TBB::tbb)
ringbound_part(src/api
               KNOWS support model graphs algorithms adversary explorer plugin trace drawing viewer
                     batch
               LINKS muparser::muparser)
target_include_directories(ringbound_api SYSTEM PRIVATE ${toml_INCLUDE_DIR})
ringbound_part(src/report KNOWS support model adversary explorer trace batch api)
ringbound_part(src/cli KNOWS support api report LINKS CLI11::CLI11)

# GCC takes the empty side of a std::optional, and an empty std::shared_ptr, for uninitialised.
foreach(target ringbound_explorer ringbound_api)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endforeach()

# GCC would bet at each step on the one algorithm that it sees here, the wrapper of --learn-min.
target_compile_options(ringbound_model PRIVATE
                       $<$<CXX_COMPILER_ID:GNU>:-fno-devirtualize-speculatively>)

# A built-in algorithm is a file like any user's; only the name of its entry point differs.
get_target_property(algorithm_sources ringbound_algorithms SOURCES)
foreach(source IN LISTS algorithm_sources)
  get_filename_component(stem ${source} NAME_WE)
  string(MAKE_C_IDENTIFIER ${stem} stem)
  set_source_files_properties(${source} PROPERTIES
                              COMPILE_DEFINITIONS RINGBOUND_ENTRY=ringbound_built_in_${stem})
endforeach()

ringbound_embed(ringbound_plugin starters src/plugin/starters starter*)
ringbound_embed(ringbound_viewer viewer_files src/viewer page.html style/*.css script/*.js)

if(EMSCRIPTEN)
  include(src/web/targets.cmake)
  return()
endif()

# The Python package's own module in C++. It is loaded into whichever python3 the user has, so it
# brings its own C++ library and is never sanitized.
file(GLOB bridge_sources CONFIGURE_DEPENDS src/python/bridge/*.cpp)
add_library(ringbound_bridge MODULE ${bridge_sources})
target_include_directories(ringbound_bridge PRIVATE src)
target_compile_options(ringbound_bridge PRIVATE -fvisibility=hidden -fno-plt -fno-sanitize=all)
target_link_options(ringbound_bridge PRIVATE -fno-sanitize=all -static-libstdc++ -s
                    LINKER:--exclude-libs,ALL,--gc-sections)
target_link_libraries(ringbound_bridge PRIVATE Python3::Module)
set_target_properties(ringbound_bridge PROPERTIES PREFIX "" OUTPUT_NAME _bridge SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY built/ringbound)
add_dependencies(ringbound_plugin ringbound_bridge)

ringbound_embed(ringbound_plugin native_support src include/*.hpp plugin/native/*.ld)
ringbound_embed(ringbound_plugin python_support src/python *.py
                BUILT ringbound/_bridge.abi3.so)
# What a user's shared object finds in the program: see src/plugin/native/traps.cpp.
target_link_options(ringbound_plugin INTERFACE
                    LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/src/plugin/native/exports.list)

add_executable(ringbound src/cli/main.cpp)
target_link_libraries(ringbound PRIVATE ringbound_cli)
# No time is spent in these, and they would be much of the build.
foreach(target ringbound_api ringbound_report ringbound_batch ringbound_cli ringbound)
  target_compile_options(${target} PRIVATE ${light_optimization})
endforeach()

include(src/package.cmake)

if(RINGBOUND_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(RINGBOUND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
