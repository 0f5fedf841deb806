find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# Tests spend their time in the product, and compile much sooner this way.
add_compile_options(-O1)

backlot_library(backlot_test_support support)
target_link_libraries(backlot_test_support PUBLIC backlot_core backlot_editing backlot_formats GTest::gtest GTest::gmock)
backlot_precompile(backlot_test_support <gmock/gmock.h>)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "BACKLOT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BACKLOT_BIN_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")

# One program for each folder, named test_FOLDER, so that work on one area builds only its own tests.
file(GLOB folders RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS "*")
list(REMOVE_ITEM folders bench support widgets)
foreach(folder IN LISTS folders)
    backlot_sources_in(sources ${folder})
    if(sources)
        backlot_program(test_${folder} ${sources})
        target_link_libraries(test_${folder} PRIVATE backlot_test_support GTest::gtest_main
                              nlohmann_json::nlohmann_json)
        target_precompile_headers(test_${folder} REUSE_FROM backlot_test_support)
        gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
    endif()
endforeach()

find_package(Recast REQUIRED)
target_link_libraries(test_navmesh PRIVATE Recast::Detour Recast::Recast)
# Calls to releaseAll go through the test's own function, which plants a bug.
target_link_options(test_planted PRIVATE "LINKER:--wrap=_ZN7backlot10releaseAllERKNS_6PeopleERKNS_3PedE")
if(TARGET test_physics)
    target_link_libraries(test_physics PRIVATE backlot_bullet)
endif()
if(TARGET test_cli)
    add_dependencies(test_cli backlot-cli)
endif()
if(BACKLOT_WINDOW)
    add_subdirectory(widgets)
endif()
