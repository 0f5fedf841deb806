find_package(CLI11 REQUIRED)

backlot_sources_in(sources "${CMAKE_CURRENT_SOURCE_DIR}")
backlot_program(backlot-cli ${sources})
target_link_libraries(backlot-cli PRIVATE backlot_core backlot_editing backlot_formats CLI11::CLI11)
backlot_precompile(backlot-cli)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "BACKLOT_VERSION=\"${PROJECT_VERSION}\"")
