#pragma once

#include "core/map/scenery.h"

#include <string>
#include <vector>

// The map as a designer or an importer writes it. Everything else about a map is compiled from this.

namespace backlot {

NAMED_ENUM(DrivingSide, Right, Left)
NAMED_ENUM(Control, Auto, Signal, Priority, AllWayStop, Uncontrolled)
NAMED_ENUM(TurnDirection, Straight, Left, Right, Back)

/// How a road's `via` points shape it: a curve through them, or straights with rounded corners.
NAMED_ENUM(Curve, Smooth, Rounded)

/// In rising order of right of way.
NAMED_ENUM(RoadClass, Service, Street, Collector, Avenue, Highway, Motorway)

/// One turn of a junction's signals.
struct SignalPhase {
    std::vector<std::string>
        roads;                     ///< Whose traffic has a green. A road belongs to the first that names it.
    double green = 18;             ///< s
    std::optional<double> allRed;  ///< s after its amber; by default 1.5, or 10 if it is the only phase

    bool operator==(const SignalPhase&) const = default;
};

/// A lane that arrives and one that it leads to, each counted from the kerb and from 0.
using LanePair = std::array<int, 2>;

/// Which lanes of one road lead to which of another, in place of those that a junction would choose.
struct Connection {
    std::string from;
    std::string to;
    std::vector<LanePair> lanes;
    /// The path between them, where it is no simple curve. It holds while it starts and ends near the lanes.
    std::vector<Vec3> via;

    bool operator==(const Connection&) const = default;
};

struct Node {
    std::string id;
    Vec3 at{0};
    Control control = Control::Auto;
    bool edge = false;  ///< The map's edge clips the road here, so traffic leaves and enters.
    /// Of its signals. Roads that none names get phases that are generated.
    std::vector<SignalPhase> phases;
    std::optional<double> offset;  ///< s into their cycle at frame 0; by default it differs from node to node
    /// m: lanes end at least this far from it. A road whose nearest `via` point lies within that ends there
    /// instead, so that an imported junction keeps its shape.
    double radius = 0;
    std::vector<std::string> priority;  ///< The roads that have right of way; by default the main road.
    std::vector<Connection> connections;

    bool operator==(const Node&) const = default;
};

/// Calls `visit` with each id of a road that the node holds.
template <class Visit>
void forEachRoadName(Node& node, const Visit& visit) {
    for (SignalPhase& phase : node.phases) {
        std::ranges::for_each(phase.roads, visit);
    }
    std::ranges::for_each(node.priority, visit);
    for (Connection& connection : node.connections) {
        visit(connection.from);
        visit(connection.to);
    }
}

/// The directions that a lane's arrows allow; empty if it has none.
using LaneArrows = std::vector<TurnDirection>;

struct Road {
    std::string id;
    std::string from;
    std::string to;
    std::vector<Place> via;  ///< A point without a height lies on an even slope between those with one.
    int forward = 1;         ///< Lanes from `from` to `to`.
    int backward = 1;
    double speed = 13.9;     ///< m/s
    double laneWidth = 3.5;  ///< m
    double pavement = 2;     ///< m on each side; 0 for none
    Curve curve = Curve::Smooth;
    RoadClass roadClass = RoadClass::Street;
    bool roundabout = false;  ///< Part of a ring, which has right of way.
    std::string name;
    /// For each lane from the driver's left to right, at the end of the road; or empty.
    std::vector<LaneArrows> forwardArrows;
    std::vector<LaneArrows> backwardArrows;

    bool operator==(const Road&) const = default;
};

/// No vehicle may pass from one road onto the other at this node.
struct TurnBan {
    std::string from;
    std::string node;
    std::string to;

    bool operator==(const TurnBan&) const = default;
};

/// An extruded outline.
struct Building {
    std::string id;
    Outline outline;
    double floor = 0;   ///< m; the height of its base
    double height = 8;  ///< m above its base
    int team = 0;       ///< With a team it is a base, which other teams attack.
    double health = 10'000;
    bool standing = true;  ///< At frame 0; if not, crowds cross its plot until it is raised.

    bool operator==(const Building&) const = default;
};

/// A speed limit for all lanes inside an outline.
struct SpeedZone {
    std::string id;
    Outline outline;
    double speed = 8.3;  ///< m/s

    bool operator==(const SpeedZone&) const = default;
};

struct AuthoredMap {
    std::optional<Bounds> ground;  ///< A flat rectangle at z = 0; by default the map's bounds and a margin.
    DrivingSide driveOn = DrivingSide::Right;
    std::vector<Node> nodes;
    std::vector<Road> roads;
    std::vector<TurnBan> bans;
    std::vector<Building> buildings;
    std::vector<SpeedZone> speedZones;
    std::vector<WallLine> walls;
    std::vector<Prop> props;
    std::vector<PlacedMesh> meshes;
    NavSetup navmesh;
    std::vector<NavArea> navAreas;
    std::vector<NavLink> navLinks;
    std::vector<TrafficArea> trafficAreas;
    std::string credit;  ///< Whom the data comes from; shown wherever the map is.

    bool operator==(const AuthoredMap&) const = default;
};

}  // namespace backlot
