find_package(nlohmann_json REQUIRED)
find_package(Recast REQUIRED)

# One program for each folder, named bench_FOLDER. Each measures Backlot beside a peer in the same run.
add_custom_target(benchmarks)
file(GLOB folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS "*")
foreach(folder IN LISTS folders)
    backlot_sources_in(sources ${folder})
    if(sources)
        backlot_program(bench_${folder} ${sources})
        target_link_libraries(bench_${folder} PRIVATE backlot_core backlot_editing backlot_formats nlohmann_json::nlohmann_json
                              Recast::DetourCrowd Recast::Detour Recast::Recast)
        add_dependencies(benchmarks bench_${folder})
    endif()
endforeach()

find_package(Bullet MODULE REQUIRED)
target_include_directories(bench_physics SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(bench_physics PRIVATE backlot_bullet ${BULLET_LIBRARIES})
foreach(program bench_history bench_hour bench_physics)
    target_compile_definitions(${program} PRIVATE "BACKLOT_TOWN=\"${PROJECT_SOURCE_DIR}/samples/town.scene.json\"")
endforeach()
