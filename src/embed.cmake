# ringbound_embed(TARGET NAME FOLDER PATTERN...) builds the files under FOLDER that match into
# TARGET, so that the program needs no files beside it. TARGET's sources include
# "embedded/NAME.hpp" and call NAME(), a map from each path relative to FOLDER to the file's bytes.
function(ringbound_embed target name folder)
  get_filename_component(folder ${folder} ABSOLUTE)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${ARGN})
  set(entries "")
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
    file(SIZE ${folder}/${path} size)
    file(READ ${folder}/${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "    {\"${path}\", {\"${bytes}\", ${size}}},\n")
  endforeach()

  set(stem ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name})
  set(type "const std::map<std::string_view, std::string_view>")
  file(CONFIGURE OUTPUT ${stem}.hpp @ONLY CONTENT [[
#pragma once
#include <map>
#include <string_view>
namespace ringbound {
@type@& @name@();
}
]])
  file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include "@name@.hpp"
@type@& ringbound::@name@() {
  static @type@ files{
@entries@  };
  return files;
}
]])
  set_source_files_properties(${stem}.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
