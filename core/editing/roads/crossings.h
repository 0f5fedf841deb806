#pragma once

#include "core/editing/scene_index.h"

namespace backlot::edit {

/// m from a road's end within which a crossing uses the node that is there.
inline constexpr double kNodeReach = 3;

/// Where one road's line passes over another's, or over itself.
struct Crossing {
    std::size_t other = 0;  ///< An index into the roads.
    double along = 0;       ///< m along the first road
    double alongOther = 0;
    Vec3 at{0};       ///< On the first road.
    double rise = 0;  ///< m by which it lies above the other

    bool isLevel() const { return std::abs(rise) < kOtherFloor; }
};

/// Of a line that is not yet a road, in order along it.
std::vector<Crossing> crossingsOf(const SceneIndex& index, const RoadShape& shape);

/// In order along the road. Where two roads only meet at a node that they share, that is no crossing.
std::vector<Crossing> crossingsOf(const SceneIndex& index, std::size_t road);

/// The road's node that lies within kNodeReach of that distance along it; or empty.
std::string nodeNear(const SceneIndex& index, std::size_t road, double along);

}  // namespace backlot::edit
