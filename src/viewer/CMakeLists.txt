include(${PROJECT_SOURCE_DIR}/src/embed.cmake)

ringbound_library(ringbound_viewer ${CMAKE_CURRENT_SOURCE_DIR} ringbound_trace)
ringbound_embed(ringbound_viewer viewer_files . page.html style/*.css script/*.js)
target_link_libraries(ringbound_core INTERFACE ringbound_viewer)
