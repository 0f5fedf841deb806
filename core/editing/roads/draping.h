#pragma once

#include "core/map/mesh_surfaces.h"
#include "core/scene/scene.h"

#include <set>

// Laying items on the meshes beneath them.

namespace backlot::edit {

/// The highest mesh floor under a point, if there is one.
std::optional<double> terrainAt(const MeshSurfaces& terrain, Vec2 point);

/// Lays a road and its nodes on the meshes beneath it, `lift` metres above them.
void drapeRoad(Scene& scene, const std::string& road, const MeshSurfaces& terrain, double lift = 0);

/// Drapes again the roads that lie on the terrain and meet at these nodes.
void drapeRoundNodes(Scene& scene, const std::set<std::string>& nodes, const MeshSurfaces& terrain);

/// What lay on the terrain before a move, and has moved, comes to lie on it again.
void followTerrain(const Scene& before, Scene& after, const MeshSurfaces& terrain);

}  // namespace backlot::edit
