#pragma once

#include "core/formats/omissions.h"
#include "core/formats/roads/lines.h"
#include "core/formats/xml/reading.h"
#include "core/map/authored_map.h"

#include <map>

// What a SUMO network holds for cars.

namespace backlot::sumo {

struct CarLane {
    int index = 0;  ///< Among all lanes of its edge, from the kerb.
    double width = 0;
    double speed = 0;
    roads::Line shape;  ///< From one junction's outline to the next.
};

/// One direction of a road.
struct Edge {
    std::string id;
    std::string name;
    std::string type;
    std::size_t from = 0;  ///< Into the junctions.
    std::size_t to = 0;
    roads::Line shape;           ///< From junction to junction.
    std::vector<CarLane> lanes;  ///< From the kerb; at least one.
    std::optional<double> pavement;
    bool roundabout = false;
};

struct NetJunction {
    std::string id;
    std::string type;
    Vec3 at{0};
};

struct NetConnection {
    std::size_t from = 0;  ///< Into the edges.
    std::size_t to = 0;
    LanePair lanes{};  ///< Into their car lanes.
    bool turnsBack = false;
    bool major = false;
    std::string program;  ///< Of its signal; empty if it has none.
    int signal = 0;       ///< Its place in that program's states.
};

struct ProgramPhase {
    double seconds = 0;
    std::string state;
};

struct Program {
    std::vector<ProgramPhase> phases;
    double offset = 0;  ///< s: when its first phase starts
};

struct Net {
    DrivingSide driveOn = DrivingSide::Right;
    std::vector<NetJunction> junctions;
    std::vector<Edge> edges;
    std::vector<NetConnection> connections;
    std::map<std::string, Program> programs;
    bool fromOpenStreetMap = false;
};

Net readNet(xml::Element top, Omissions& omissions);

}  // namespace backlot::sumo
