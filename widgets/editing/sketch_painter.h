#pragma once

#include "core/editing/sketch.h"
#include "widgets/geometry/camera.h"

class QPainter;

namespace backlot::ui {

/// Draws over everything, with no regard to depth, so that a handle is never hidden.
void paintSketch(QPainter& painter, const Camera& camera, const edit::Sketch& sketch);

}  // namespace backlot::ui
