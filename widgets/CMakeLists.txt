find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGL Svg GLOBAL)

backlot_library(backlot_widgets actions boarding crowd debugger dialogs driving editing events geometry inspector orders outliner problems report seam session shell theme timeline viewport)
target_link_libraries(backlot_widgets PUBLIC backlot_core backlot_editing backlot_formats Qt6::Widgets PRIVATE Qt6::OpenGL Qt6::Svg)
# Qt's `emit`, `signals` and `slots` macros would take those words from the core's headers.
target_compile_definitions(backlot_widgets PUBLIC QT_NO_KEYWORDS)
backlot_precompile(backlot_widgets <QAction> <QBoxLayout> <QLabel> <QPainter> <QWidget>)
backlot_shows_handovers(session/post.cpp)
set_source_files_properties(dialogs/known_files.cpp PROPERTIES COMPILE_DEFINITIONS
    "BACKLOT_SAMPLES_DIR=\"${PROJECT_SOURCE_DIR}/samples\"")

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB files CONFIGURE_DEPENDS "${resources}/icons/*" "${resources}/shaders/*" "${resources}/theme/*")
qt_add_resources(backlot_widgets window_resources PREFIX / BASE "${resources}" FILES ${files})
