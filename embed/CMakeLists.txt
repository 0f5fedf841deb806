# The simulation behind a C interface, with no Qt and no importers. Its header is the only one installed.
backlot_sources_in(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_library(backlot_embed SHARED ${sources})
add_library(backlot::backlot ALIAS backlot_embed)
backlot_join_by_folder(backlot_embed)
set_target_properties(backlot_embed PROPERTIES OUTPUT_NAME backlot EXPORT_NAME backlot VERSION ${PROJECT_VERSION}
                      SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
target_include_directories(backlot_embed PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_definitions(backlot_embed PRIVATE BACKLOT_BUILDING "BACKLOT_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(backlot_embed PRIVATE backlot_core)
# Or the standard library's templates would be exported too.
target_link_options(backlot_embed PRIVATE
    "$<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map>")
