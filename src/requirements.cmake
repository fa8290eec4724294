# What the build needs, each with its least version. All that is lacking is named in one message.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "ringbound runs on Linux only. docs/install.md says what to use elsewhere.")
endif()

list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
set(lacking "")

# ringbound_check(WHAT IS_FOUND VERSION LEAST DEBIAN_PACKAGE CONDA_PACKAGE). A library that states no
# version passes.
macro(ringbound_check what is_found version least debian conda)
  set(advice "(Debian: ${debian}; conda-forge: ${conda})")
  if(NOT ${is_found})
    string(APPEND lacking "  ${what} ${least} or later: not found ${advice}\n")
  elseif(NOT "${version}" STREQUAL "" AND "${version}" VERSION_LESS ${least})
    string(APPEND lacking "  ${what} ${least} or later: found ${version} ${advice}\n")
  endif()
endmacro()

# find_package is given no version, since some libraries would then refuse their later releases.
macro(ringbound_find package least debian conda)
  find_package(${package} CONFIG QUIET)
  ringbound_check(${package} ${package}_FOUND "${${package}_VERSION}" ${least} ${debian} ${conda})
endmacro()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  ringbound_check(clang TRUE ${CMAKE_CXX_COMPILER_VERSION} 14 clang clangxx)
else()
  ringbound_check(g++ CMAKE_COMPILER_IS_GNUCXX ${CMAKE_CXX_COMPILER_VERSION} 12 g++ gxx)
endif()

find_package(Threads REQUIRED)
find_package(Python3 QUIET COMPONENTS Interpreter Development.Module)
ringbound_check("Python, with its headers," Python3_FOUND "${Python3_VERSION}" 3.10
                python3-dev python)

ringbound_find(absl 20220623 libabsl-dev libabseil)
ringbound_find(Boost 1.74 libboost-dev libboost-devel)
ringbound_find(CLI11 2.1 libcli11-dev cli11)
ringbound_find(fmt 9.1 libfmt-dev fmt)
ringbound_find(muparser 2.3.3 libmuparser-dev muparser)
ringbound_find(nlohmann_json 3.11 nlohmann-json3-dev nlohmann_json)
ringbound_find(TBB 2021.8 libtbb-dev tbb-devel)

# Only the headers of toml++ and of xxHash are used.
find_path(toml_INCLUDE_DIR toml++/toml.h)
ringbound_check(toml++ toml_INCLUDE_DIR "" 3.3 libtomlplusplus-dev tomlplusplus)

find_path(xxHash_INCLUDE_DIR xxhash.h)
if(xxHash_INCLUDE_DIR)
  file(STRINGS ${xxHash_INCLUDE_DIR}/xxhash.h defines REGEX "^#define XXH_VERSION_[A-Z]+ +[0-9]+$")
  list(TRANSFORM defines REPLACE ".* " "")
  list(JOIN defines . xxHash_VERSION)
  include_directories(SYSTEM ${xxHash_INCLUDE_DIR})
endif()
ringbound_check(xxHash xxHash_INCLUDE_DIR "${xxHash_VERSION}" 0.8.1 libxxhash-dev xxhash)

if(lacking)
  message(FATAL_ERROR "ringbound cannot be built without:\n${lacking}"
                      "To get them without root, use environment.yml as docs/install.md says.")
endif()
