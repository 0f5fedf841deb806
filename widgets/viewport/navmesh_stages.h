#pragma once

#include "navmesh/stages.h"
#include "widgets/geometry/mesh.h"
#include "widgets/viewport/legend.h"
#include "widgets/viewport/navmesh_view.h"

namespace backlot::ui {

/// Draws one tile at a stage before its polygons.
void addStage(Mesh& mesh, const nav::Stages& stages, NavStage stage);

std::vector<Legend::Key> keysOfStage(NavStage stage);

}  // namespace backlot::ui
