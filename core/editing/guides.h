#pragma once

#include "core/editing/editor.h"

namespace backlot::edit {

/// Draws what the level does not show, such as nodes, zones and links, and outlines the selection.
void drawGuides(const Editor& editor, const Bounds& view, double metresPerPixel, Sketch& sketch);

}  // namespace backlot::edit
