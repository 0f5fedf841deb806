#pragma once

#include "core/map/authored_map.h"

namespace backlot {

/// A cut across a road.
struct Section {
    Vec3 at{0};            ///< On the road's line.
    Vec2 along{1, 0};      ///< Unit vector from the road's `from` towards its `to`.
    double distance = 0;   ///< m along the line, in plan
    double laneWidth = 0;  ///< m; more than authored on tight bends, where cars need the room

    /// The point `lanes` lane widths and then `metres` to the left of the line; negative is right.
    Vec3 beside(double lanes, double metres = 0) const {
        return at + Vec3(leftOf(along) * (lanes * laneWidth + metres), 0);
    }
};

/// The geometry of one road, from node to node.
struct RoadShape {
    std::vector<Section> sections;  ///< At least two.
    /// The carriageway's edges, in lane widths to the left of the line. The lanes of a two-way road lie
    /// either side of it; those of a one-way road are centred on it.
    double leftEdge = 1;
    double rightEdge = -1;
    /// The stretch that has lanes, in m along the line; the rest belongs to the junctions at its ends.
    double start = 0;
    double end = 0;
    /// For its `from` and its `to`: the line ends at a via point within the node's radius.
    std::array<bool, 2> stopsShort{};

    double length() const { return sections.back().distance; }
    /// False for a road that lies wholly inside a junction.
    bool hasLanes() const { return end > start; }

    Section sectionAt(double distance) const;
    /// The sections from one distance to a greater one, with a cut at each.
    std::vector<Section> between(double from, double to) const;
};

/// Along all of its via points.
RoadShape shapeRoad(const Road& road, Vec3 from, Vec3 to, DrivingSide side);
RoadShape shapeRoad(const Road& road, const Node& from, const Node& to, DrivingSide side);

}  // namespace backlot
