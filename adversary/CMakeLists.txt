ringbound_library(ringbound_adversary . ringbound_model Boost::headers TBB::tbb)
target_link_libraries(ringbound_core INTERFACE ringbound_adversary)
