#pragma once

#include "core/base/polygon.h"
#include "core/crowd/flow/floor_graph.h"
#include "core/crowd/flow/flow_keys.h"

namespace backlot::crowd {

/// What a flow leads to: a point, or the outline of a building.
class GoalShape {
public:
    /// `outline` is empty for a point, and must outlive this.
    explicit GoalShape(Vec3 at, std::span<const Vec2> outline = {});

    bool isPoint() const { return outline_.empty(); }
    const Bounds& bounds() const { return bounds_; }

    /// In metres. Being on another floor adds the height between.
    double distanceFrom(Vec3 point) const;
    /// A unit vector towards its nearest point.
    Vec2 directionFrom(Vec2 point) const;

    /// The part of its wall that a point bears on, as an index of FlowSectors.
    std::size_t sectorOf(Vec2 point) const;

    /// Never more than distanceFrom, and much quicker.
    double leastDistanceFrom(const Bounds& box) const {
        return glm::length(glm::max(glm::max(bounds_.min - box.max, box.min - bounds_.max), Vec2(0)));
    }

private:
    Vec2 nearestTo(Vec2 point) const;

    Vec3 at_;
    std::span<const Vec2> outline_;
    Bounds bounds_;
};

/// The map must outlive it.
GoalShape shapeOf(const CrowdGoal& goal, const Map& map);

/// Where the islands of a graph come nearest to a goal.
struct Approaches {
    struct Cell {
        FloorGraph::Node node;
        Vec2 at;
        double distance;
    };
    std::vector<double> shortfalls;  ///< By island: the least distance of any of its cells, in metres.
    std::vector<Cell> cells;         ///< Those where the ways of their island end.
};

Approaches findApproaches(const FloorGraph& graph, const GoalShape& goal);

}  // namespace backlot::crowd
