cmake_minimum_required(VERSION 3.25)
project(backlot VERSION 0.1.0 LANGUAGES C CXX)

option(BACKLOT_WINDOW "Build the Qt window" ON)
option(BACKLOT_TESTS "Build the tests" OFF)
option(BACKLOT_BENCH "Build the benchmarks" OFF)
option(BACKLOT_UNITY "Compile each folder as one unit" ON)

# Only for the compiler that the project is checked with, since a newer one may warn about more. No preset of
# build/release sets it, so that going from one to another recompiles nothing.
set(checked_compiler OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    set(checked_compiler ON)
endif()
option(BACKLOT_WERROR "Treat warnings as errors" ${checked_compiler})

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Targets)

add_subdirectory(navmesh)
add_subdirectory(core)
add_subdirectory(app/cli)
if(BACKLOT_WINDOW)
    add_subdirectory(widgets)
    add_subdirectory(app/window)
endif()
if(BACKLOT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(BACKLOT_BENCH)
    add_subdirectory(tests/bench)
endif()
