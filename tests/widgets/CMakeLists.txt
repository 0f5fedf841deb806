find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB sources CONFIGURE_DEPENDS "*.cpp")
backlot_program(test_widgets ${sources})
target_link_libraries(test_widgets PRIVATE backlot_widgets backlot_test_support Qt6::Test)
backlot_precompile(test_widgets <gmock/gmock.h> <QTest> <QWidget>)
add_dependencies(test_widgets backlot backlot-cli)

# One X server for each group of tests: starting one for each test would cost more than the tests do.
set(display xvfb-run -a -s "-screen 0 1600x1000x24")
add_test(NAME Window COMMAND ${display} $<TARGET_FILE:test_widgets> --gtest_filter=-WithoutOpenGl.*:Monkey.*)
add_test(NAME WindowMonkey COMMAND ${display} $<TARGET_FILE:test_widgets> --gtest_filter=Monkey.*)
add_test(NAME WindowWithoutOpenGl COMMAND ${display} $<TARGET_FILE:test_widgets> --gtest_filter=WithoutOpenGl.*)
set_tests_properties(WindowWithoutOpenGl PROPERTIES ENVIRONMENT QT_XCB_GL_INTEGRATION=none)
# D-Bus and Mesa's driver keep memory at exit, and the driver is unloaded before its frames can be named.
set_property(TEST Window WindowMonkey WindowWithoutOpenGl APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
# Two `xvfb-run -a` that start together can choose the same display.
set_tests_properties(Window WindowMonkey WindowWithoutOpenGl PROPERTIES RESOURCE_LOCK display TIMEOUT ${timeout})
set_tests_properties(WindowMonkey PROPERTIES TIMEOUT 7200)  # It can be asked for any number of events.

add_executable(window_frame_rate frame_rate/main.cpp)
target_link_libraries(window_frame_rate PRIVATE backlot_widgets)
