#include "core/scene/keys/codecs.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>

namespace backlot {
namespace {

using namespace codec;
using Kind = Reading::Kind;

constexpr Number kSpeedLimit{0.1, kMaxSpeed};

struct PhaseCodec {
    static const Keys<SignalPhase>& keys() {
        static const Keys<SignalPhase> table{
            requiredKey("roads", &SignalPhase::roads, ListOf<Text>{}),
            alwaysWritten("green", &SignalPhase::green, Number{kLeastGreen, kMostGreen}),
            key("all_red", &SignalPhase::allRed, Optional<Number>{{0, kMostGreen}}),
        };
        return table;
    }
    static SignalPhase read(const Cursor& at) {
        SignalPhase phase;
        if (const Json::Object unknown = readObject(at, keys(), phase); !unknown.empty()) {
            at.fail(R"(a phase has only "roads", "green" and "all_red", not )" +
                    inQuotes(unknown.front().first));
        }
        return phase;
    }
    static Json write(const SignalPhase& phase) { return writeObject(keys(), phase, {}); }
    static Json schema() { return objectSchema(keys()); }
};

struct LanePairCodec {
    static constexpr ListOf<Whole> kLanes{{0, kMaxLanes - 1}};

    static LanePair read(const Cursor& at) {
        const std::vector<int> lanes = kLanes.read(at);
        if (lanes.size() != 2) {
            at.failExpecting("two lanes, counted from the kerb and from 0");
        }
        return {lanes[0], lanes[1]};
    }
    static Json write(const LanePair& lanes) { return Json::Array{lanes[0], lanes[1]}; }
    static Json schema() { return listSchema(kLanes.item.schema(), 2); }
};

struct ConnectionCodec {
    static const Keys<Connection>& keys() {
        static const Keys<Connection> table{
            requiredKey("from", &Connection::from, Text{}),
            requiredKey("to", &Connection::to, Text{}),
            requiredKey("lanes", &Connection::lanes, ListOf<LanePairCodec>{}),
            key("via", &Connection::via, ListOf<Position>{}),
        };
        return table;
    }
    static Connection read(const Cursor& at) {
        Connection connection;
        if (const Json::Object unknown = readObject(at, keys(), connection); !unknown.empty()) {
            at.fail(R"(a connection has only "from", "to", "lanes" and "via", not )" +
                    inQuotes(unknown.front().first));
        }
        return connection;
    }
    static Json write(const Connection& connection) { return writeObject(keys(), connection, {}); }
    static Json schema() { return objectSchema(keys()); }
};

ListRules<Node> nodeRules() {
    return {"nodes",
            {
                requiredKey("id", &Node::id, Text{}),
                requiredKey("at", &Node::at, Position{}),
                key("control", &Node::control, Word<Control>{}),
                key("edge", &Node::edge, Truth{}),
                key("phases", &Node::phases, ListOf<PhaseCodec>{}),
                key("offset", &Node::offset, Optional<Number>{{0, kMaxSeconds}}),
                key("radius", &Node::radius, Number{0, kMaxNodeRadius}),
                key("priority", &Node::priority, ListOf<Text>{}),
                key("connections", &Node::connections, ListOf<ConnectionCodec>{}),
            },
            Kind::Node};
}

void checkArrows(const Cursor& road, std::string_view name, std::size_t given, int lanes) {
    if (given != 0 && given != static_cast<std::size_t>(lanes)) {
        road.require(name).failExpecting(fmt::format("a list of {}, one for each lane", lanes));
    }
}

void checkRoad(const Cursor& at, const Road& road, const Scene&) {
    if (road.forward + road.backward == 0) {
        at.fail(R"(a road needs a lane, but "forward" and "backward" are both 0)");
    }
    checkArrows(at, "forward_arrows", road.forwardArrows.size(), road.forward);
    checkArrows(at, "backward_arrows", road.backwardArrows.size(), road.backward);
}

ListRules<Road> roadRules() {
    constexpr ListOf<ListOf<Word<TurnDirection>>> kArrows{};
    return {"roads",
            {
                key("id", &Road::id, Text{}),
                requiredKey("from", &Road::from, IdOf(Kind::Node)),
                requiredKey("to", &Road::to, IdOf(Kind::Node)),
                key("name", &Road::name, Text{}),
                key("class", &Road::roadClass, Word<RoadClass>{}),
                key("forward", &Road::forward, Whole{0, kMaxLanes}),
                key("backward", &Road::backward, Whole{0, kMaxLanes}),
                key("speed", &Road::speed, kSpeedLimit),
                key("lane_width", &Road::laneWidth, Number{1, 20}),
                key("pavement", &Road::pavement, Number{0, 50}),
                key("roundabout", &Road::roundabout, Truth{}),
                key("forward_arrows", &Road::forwardArrows, kArrows),
                key("backward_arrows", &Road::backwardArrows, kArrows),
                key("curve", &Road::curve, Word<Curve>{}),
                key("via", &Road::via, ListOf<MapPoint>{}),
            },
            Kind::Road,
            checkRoad};
}

void checkBan(const Cursor& at, const TurnBan& ban, const Scene& scene) {
    for (const char* end : {"from", "to"}) {
        const Cursor id = at.require(end);
        const Road& road = scene.setup.map.roads[at.reading().find(Kind::Road, id.text())->index];
        if (road.from != ban.node && road.to != ban.node) {
            id.fail(fmt::format("road {} does not meet node {}", inQuotes(road.id), inQuotes(ban.node)));
        }
    }
}

ListRules<TurnBan> banRules() {
    return {"bans",
            {
                requiredKey("from", &TurnBan::from, IdOf(Kind::Road)),
                requiredKey("node", &TurnBan::node, IdOf(Kind::Node)),
                requiredKey("to", &TurnBan::to, IdOf(Kind::Road)),
            },
            std::nullopt,
            checkBan};
}

/// The floor is the lowest height that a corner gives.
void readOutline(const Cursor& at, Building& building) {
    if (at.itemCount() < 3) {
        at.failExpecting("three corners or more");
    }
    double floor = kInfinity;
    for (const Place& corner : ListOf<MapPoint>{}.read(at)) {
        building.outline.push_back(corner.at);
        floor = std::min(floor, corner.z.value_or(kInfinity));
    }
    building.floor = floor == kInfinity ? 0 : floor;
}

std::optional<Json> writeOutline(const Building& building, const Building&) {
    Json::Array corners;
    for (const Vec2 corner : building.outline) {
        corners.push_back(Position::write({corner, building.floor}));
    }
    return corners;
}

ListRules<Building> buildingRules() {
    return {"buildings",
            {
                key("id", &Building::id, Text{}),
                // Other tools read buildings from the file, and do not know the default.
                alwaysWritten("height", &Building::height, Number{0.01, kMaxHeight}),
                {"outline", readOutline, writeOutline, true, listSchema(pointSchema(), 3)},
                key("team", &Building::team, Whole{0, 255}),
                key("health", &Building::health, Number{1, kMaxHealth}),
                key("standing", &Building::standing, Truth{}),
            },
            Kind::Building};
}

ListRules<SpeedZone> speedZoneRules() {
    return {"speed_zones",
            {
                key("id", &SpeedZone::id, Text{}),
                key("speed", &SpeedZone::speed, kSpeedLimit),
                requiredKey("outline", &SpeedZone::outline, Area{}),
            },
            Kind::SpeedZone};
}

}  // namespace

std::vector<FileSection> mapSections() {
    return {
        makeKey<Scene>("credit", SCENE_PART(setup.map.credit), Text{}),
        makeKey<Scene>("ground", SCENE_PART(setup.map.ground), Optional<Rectangle>{}),
        makeKey<Scene>("drive_on", SCENE_PART(setup.map.driveOn), Word<DrivingSide>{}),
        listSection(SCENE_PART(setup.map.nodes), nodeRules()),
        listSection(SCENE_PART(setup.map.roads), roadRules()),
        listSection(SCENE_PART(setup.map.bans), banRules()),
        listSection(SCENE_PART(setup.map.buildings), buildingRules()),
        listSection(SCENE_PART(setup.map.speedZones), speedZoneRules()),
    };
}

}  // namespace backlot
