cmake_minimum_required(VERSION 3.22)
project(ringbound VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Attack, verify and show leader elections on rings")

option(RINGBOUND_TESTS "Build the tests" OFF)
option(RINGBOUND_FUZZ "Build the fuzz targets; see tests/fuzz/run" OFF)
option(RINGBOUND_WERROR "Treat warnings as errors" OFF)
set(RINGBOUND_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(CMAKE_UNITY_BUILD "Compile each library as one unit, which makes a first build quicker" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(src/embed.cmake)
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                    $<$<BOOL:${RINGBOUND_WERROR}>:-Werror>)
# GCC would stop inlining part of the way through a large unit.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=400>)
add_compile_definitions(RINGBOUND_VERSION="${PROJECT_VERSION}" BOOST_ALLOW_DEPRECATED_HEADERS)
if(RINGBOUND_SANITIZE)
  add_compile_options(-Og -g1)
  add_compile_options(-fsanitize=${RINGBOUND_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${RINGBOUND_SANITIZE})
endif()

# A library of all the sources in a folder, which links what follows.
function(ringbound_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

ringbound_library(ringbound_model src/model fmt::fmt Threads::Threads)
target_include_directories(ringbound_model PUBLIC src/include src .)
ringbound_library(ringbound_algorithms src/algorithms ringbound_model)
ringbound_library(ringbound_trace src/trace ringbound_model nlohmann_json::nlohmann_json)

# A built-in algorithm is a file like any user's; only the name of its entry point differs.
get_target_property(algorithm_sources ringbound_algorithms SOURCES)
foreach(source IN LISTS algorithm_sources)
  get_filename_component(stem ${source} NAME_WE)
  string(MAKE_C_IDENTIFIER ${stem} stem)
  set_source_files_properties(${source} PROPERTIES
                              COMPILE_DEFINITIONS RINGBOUND_ENTRY=ringbound_built_in_${stem})
endforeach()

add_library(ringbound_core INTERFACE)
target_link_libraries(ringbound_core INTERFACE ringbound_algorithms ringbound_trace TBB::tbb)

# The commands register themselves, so they are linked as objects, not from an archive.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(ringbound_cli STATIC ${cli_sources})
target_link_libraries(ringbound_cli PUBLIC ringbound_core CLI11::CLI11)
file(GLOB command_sources CONFIGURE_DEPENDS src/cli/commands/*.cpp)
add_executable(ringbound src/cli/main.cpp ${command_sources})
target_link_libraries(ringbound PRIVATE ringbound_cli)
# No time is spent in these two, and they are most of the build.
target_compile_options(ringbound_cli PRIVATE -Og)
target_compile_options(ringbound PRIVATE -Og)

add_subdirectory(adversary)
add_subdirectory(explorer)
add_subdirectory(src/plugin)
add_subdirectory(src/viewer)
include(src/package.cmake)

if(RINGBOUND_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(RINGBOUND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
