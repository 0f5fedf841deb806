cmake_minimum_required(VERSION 3.16)
project(drive LANGUAGES C)

find_package(backlot 0.1 REQUIRED)

add_executable(drive drive.c)
target_compile_features(drive PRIVATE c_std_99)
target_link_libraries(drive PRIVATE backlot::backlot $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
