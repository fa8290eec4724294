ringbound_library(ringbound_explorer . ringbound_model Boost::headers TBB::tbb absl::flat_hash_map
                  absl::flat_hash_set absl::inlined_vector)
target_link_libraries(ringbound_core INTERFACE ringbound_explorer)
