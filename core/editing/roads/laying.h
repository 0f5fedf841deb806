#pragma once

#include "core/editing/items.h"
#include "core/map/mesh_surfaces.h"

// Adding roads to a network, with the junctions that they make.

namespace backlot::edit {

NAMED_ENUM(RoadPreset, Street, Avenue, OneWay, Motorway)

/// Sets its lanes, class, speed and pavements.
void applyPreset(Road& road, RoadPreset preset);
/// The preset that a road matches, if any.
std::optional<RoadPreset> presetOf(const Road& road);

inline constexpr double kShortestRoad = 1;  // m

/// The road through these points, with neither id nor nodes.
Road roadThrough(std::span<const Vec3> points, Road style);

struct Draping {
    const MeshSurfaces* terrain = nullptr;
    double lift = 0;  ///< m
};

/// Adds a road like `style`. An end that lies on a node or a road joins it, and each crossing on one floor
/// becomes a junction. Returns the new road's parts; none if it is shorter than kShortestRoad.
Selection addRoad(Scene& scene, std::span<const Vec3> points, const Road& style, const Draping& draping = {});

/// Makes a junction wherever one of these roads crosses any road on its floor. Returns their parts.
Selection connectCrossings(Scene& scene, const std::vector<std::string>& roads);

/// Joins a node to the nearest other node or road of its floor within `reach` metres, if there is one.
void connectNode(Scene& scene, const std::string& node, double reach);

inline constexpr double kSmallestRoundabout = 10;  // m of radius

/// A one-way ring that takes the place of the roads inside it, and joins those that reach it.
Selection addRoundabout(Scene& scene, Vec3 centre, double radius, int lanes);

}  // namespace backlot::edit
