#pragma once

#include "core/formats/roads/network.h"

// Which roads cross or come near each other in plan.

namespace backlot::roads {

/// Two consecutive vertices of a link.
struct Segment {
    std::size_t link = 0;
    VertexIndex a = 0;
    VertexIndex b = 0;
};

/// Two segments that cross without a shared vertex.
struct Crossing {
    Segment first;
    Segment second;
    Vec2 at{0};
};

/// A vertex of a link, and a stretch of road beside it that is not simply the same road going on.
struct Neighbour {
    std::size_t link = 0;
    VertexIndex vertex = 0;
    Segment segment;
    double distance = 0;  ///< m between the two lines
    double widths = 0;    ///< m of that distance that the two carriageways cover
    /// The distance in metres that the roads can be expected to have reached since they parted. Nearer than
    /// that they share a junction, or a bend.
    double parted = 0;

    double gap() const { return distance - widths; }
};

/// It holds until a vertex moves in plan or a lane changes width.
struct Survey {
    std::vector<Crossing> crossings;
    /// Those whose carriageways overlap, or are near enough to do so once one is pushed aside.
    std::vector<Neighbour> neighbours;
};

Survey survey(const Network& network);

/// The height of a segment where it is nearest to a point.
double heightNear(const Network& network, const Segment& segment, Vec2 point);

/// Metres from the link's line to its farther kerb.
double halfWidthOf(const Road& road);

}  // namespace backlot::roads
