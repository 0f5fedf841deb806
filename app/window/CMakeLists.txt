add_executable(backlot main.cpp options.cpp)
target_link_libraries(backlot PRIVATE backlot_widgets)
target_compile_definitions(backlot PRIVATE "BACKLOT_VERSION=\"${PROJECT_VERSION}\"")
