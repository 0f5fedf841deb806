# The editor without its window: the document, undo, tools and validators.
backlot_library(backlot_editing .)
target_link_libraries(backlot_editing PUBLIC backlot_core backlot_formats)
backlot_precompile(backlot_editing)
