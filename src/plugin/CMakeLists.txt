ringbound_library(ringbound_plugin . ringbound_trace Boost::headers absl::cleanup
                  absl::flat_hash_map absl::function_ref ${CMAKE_DL_LIBS})
target_link_libraries(ringbound_core INTERFACE ringbound_plugin)
set_source_files_properties(starters/starter.cpp PROPERTIES HEADER_FILE_ONLY ON)

ringbound_embed(ringbound_plugin native_support .. include/*.hpp plugin/native/*.ld)
ringbound_embed(ringbound_plugin python_support python *.py)
ringbound_embed(ringbound_plugin starters starters starter.*)

# What a user's shared object finds in the program: see native/traps.cpp.
target_link_options(ringbound_plugin INTERFACE
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.list)
