#pragma once

#include "core/base/error.h"
#include "core/base/workers.h"
#include "core/map/junction.h"
#include "core/map/lane_strips.h"
#include "core/map/mesh_surfaces.h"
#include "core/map/road_shape.h"

namespace backlot {

/// A compiled map. It never changes, and runs share it.
struct Map {
    AuthoredMap authored;
    std::vector<RoadShape> roads;  ///< In the order of authored.roads.
    std::vector<Lane> lanes;       ///< The roads' lanes, then the junctions' turns.
    std::vector<Junction> junctions;
    LaneStrips strips;
    MeshSurfaces meshes;
    Bounds bounds;  ///< Round all that stands on it; the ground if nothing does.
    Bounds ground;  ///< Empty if meshes stand in for it.
    std::vector<Error> warnings;

    /// The lanes that follow one: a road lane's turns, or the lane that a turn joins.
    std::span<const Lane> after(const Lane& lane) const {
        return std::span(lanes).subspan(std::max(lane.firstNext, 0), lane.nextCount);
    }

    bool hasAuthoredPhases(const Junction& junction) const {
        return std::ranges::any_of(junction.nodes,
                                   [&](std::int32_t node) { return !authored.nodes[node].phases.empty(); });
    }

    /// Driving lanes outside junctions. A joint, where a road only goes on, is no junction to a driver.
    double laneKm() const;
    /// Junctions where roads meet or signals stand: not dead ends, edges or plain joints.
    std::size_t crossingCount() const;
    std::size_t signalCount() const;
};

/// Errors name their place as the scene file does, as in "roads[3].to".
Result<Map> compileMap(AuthoredMap authored, const Workers& workers);

/// "Mill Street, lane 1 towards c" or "left turn at c".
std::string describeLane(const Map& map, LaneIndex lane);

}  // namespace backlot
