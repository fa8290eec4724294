# ringbound_embed(TARGET NAME FOLDER PATTERN... [BUILT path...]) builds the files under FOLDER that
# match into TARGET, so that the program needs no files beside it, and likewise the files that the
# build makes at those paths. TARGET's sources include "embedded/NAME.hpp" and call NAME(), a map
# from each relative path to the file's bytes.
function(ringbound_embed target name folder)
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" BUILT)
  get_filename_component(folder ${folder} ABSOLUTE)
  list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  list(TRANSFORM paths PREPEND ${folder}/ OUTPUT_VARIABLE files)
  list(TRANSFORM given_BUILT PREPEND ${CMAKE_CURRENT_BINARY_DIR}/built/ OUTPUT_VARIABLE built)
  list(APPEND paths ${given_BUILT})
  list(APPEND files ${built})
  set(data "")
  set(entries "")
  foreach(path file IN ZIP_LISTS paths files)
    string(MAKE_C_IDENTIFIER ${name}_${path} begin)
    if(EMSCRIPTEN)  # Its assembler has no sections, but its compiler has #embed.
      string(APPEND data "static const unsigned char ${begin}[] = {\n#embed \"${file}\" suffix(,)\n0};\n")
      set(bytes "reinterpret_cast<const char*>(${begin}), sizeof(${begin}) - 1")
    else()
      string(APPEND data "extern \"C\" const char ${begin}[], ${begin}_end[];
asm(R\"(.pushsection .rodata\n${begin}: .incbin \"${file}\"\n${begin}_end: .popsection)\");\n")
      set(bytes "&*${begin}, &*${begin}_end")
    endif()
    string(APPEND entries "    {\"${path}\", {${bytes}}},\n")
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
@data@
@type@& ringbound::@name@() {
  static @type@ files{
@entries@  };
  return files;
}
]])
  set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS "${files}"
                                                     SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${stem}.cpp)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
