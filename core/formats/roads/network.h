#pragma once

#include "core/map/authored_map.h"

// The roads while they are being imported: lines of closely spaced vertices, which can be moved apart and
// lifted over each other.

namespace backlot::roads {

/// An index into Network::vertices. It stays valid while links are joined and dropped.
using VertexIndex = std::size_t;

inline constexpr double kVertexSpacing = 5;  // m, at most

/// Metres from one road up to another that passes over it: 5, and what rounding the top of a ramp takes off.
inline constexpr double kClearance = 5.1;

/// Metres above a road that must be free of buildings and of the edges of other roads.
inline constexpr double kHeadroom = 4.5;

struct Vertex {
    std::optional<std::int64_t> point;  ///< Its number in the source; none for those that the import adds.
    Vec2 at{0};
    double z = 0;
    int layer = 0;  ///< Where ways of several layers meet, the one nearest the ground.
    bool offGround = false;
    bool edge = false;   ///< If a road ends here, it goes on beyond the map.
    bool stays = false;  ///< The links that end here are never joined.
    Control control = Control::Auto;
    /// The neighbours before and after it in its way, which signs refer to as backward and forward.
    VertexIndex before = 0;
    VertexIndex after = 0;
};

/// A road from one junction, end or change to the next.
struct Link {
    std::int64_t way = 0;               ///< The number in the source of what it is made from.
    Road road;                          ///< Without id, nodes or shape.
    std::vector<VertexIndex> vertices;  ///< At least three, so that an end's neighbour identifies it.

    bool oneWay() const { return road.forward == 0 || road.backward == 0; }
    void reverse();
};

/// One end of a link.
struct End {
    std::size_t link = 0;
    bool last = false;

    End other() const { return {link, !last}; }
    auto operator<=>(const End&) const = default;
};

/// No driving through these three consecutive vertices.
struct Ban {
    VertexIndex from = 0;
    VertexIndex via = 0;
    VertexIndex to = 0;
};

struct Network {
    DrivingSide driveOn = DrivingSide::Right;
    std::vector<Vertex> vertices;
    std::vector<Link> links;
    std::vector<Ban> bans;

    Vec2 at(VertexIndex vertex) const { return vertices[vertex].at; }
    double lengthOf(const Link& link) const;
    std::vector<Vec3> lineOf(std::span<const VertexIndex> indices) const;

    /// The vertex `steps` along the link from its end.
    VertexIndex vertexAt(End end, std::size_t steps = 0) const {
        const std::vector<VertexIndex>& line = links[end.link].vertices;
        return line[end.last ? line.size() - 1 - steps : steps];
    }
    /// Unit vector from the end into its link.
    Vec2 directionFrom(End end) const { return unitOr(at(vertexAt(end, 2)) - at(vertexAt(end))); }
    /// Whether traffic drives up to the end.
    bool arrives(End end) const {
        return (end.last ? links[end.link].road.forward : links[end.link].road.backward) > 0;
    }
    bool leaves(End end) const { return arrives(end.other()); }

    /// For each vertex, the links that end there.
    std::vector<std::vector<End>> ends() const;
};

}  // namespace backlot::roads
