#include "core/map/connections.h"

namespace backlot {
namespace {

std::vector<const Connection*> connectionsOnto(const Map& map, const Junction& junction, std::int32_t from,
                                               RoadEnd onto) {
    const Road& road = map.authored.roads[onto.road];
    std::vector<const Connection*> found;
    for (const std::int32_t index : junction.nodes) {
        const Node& node = map.authored.nodes[index];
        for (const Connection& connection : node.connections) {
            if (connection.from == map.authored.roads[from].id && connection.to == road.id &&
                node.id == (onto.atRoadEnd ? road.to : road.from)) {
                found.push_back(&connection);
            }
        }
    }
    return found;
}

/// Where each lane that has been reached leads, on a road of so many lanes.
std::set<LanePair> carriedOn(const std::set<LanePair>& reached,
                             std::span<const Connection* const> connections, int lanes) {
    std::set<LanePair> onward;
    for (const auto [first, last] : reached) {
        for (const Connection* connection : connections) {
            for (const auto [in, out] : connection->lanes) {
                if (in == last && out < lanes) {
                    onward.insert({first, out});
                }
            }
        }
    }
    return onward;
}

}  // namespace

std::vector<LanePair> authoredLanes(const Map& map, const Junction& junction, const Movement& movement) {
    std::vector<RoadEnd> steps = movement.through;
    steps.push_back(endOf(junction.arms[movement.toArm]));
    std::int32_t from = junction.arms[movement.fromArm].road;
    int lanesBefore = static_cast<int>(junction.arms[movement.fromArm].in.size());
    std::set<LanePair> reached;
    for (int lane = 0; lane < lanesBefore; ++lane) {
        reached.insert({lane, lane});
    }
    bool anyAuthored = false;
    for (const RoadEnd onto : steps) {
        const Road& road = map.authored.roads[onto.road];
        const int lanes = onto.atRoadEnd ? road.backward : road.forward;
        if (const auto connections = connectionsOnto(map, junction, from, onto); !connections.empty()) {
            anyAuthored = true;
            reached = carriedOn(reached, connections, lanes);
        } else if (lanes != lanesBefore) {
            return {};
        }
        from = onto.road;
        lanesBefore = lanes;
    }
    return anyAuthored ? std::vector(reached.begin(), reached.end()) : std::vector<LanePair>();
}

std::span<const Vec3> authoredPath(const Map& map, const Junction& junction, const Lane& from,
                                   const Lane& to) {
    constexpr double kNear = 5;  // m
    for (const Connection* connection : connectionsOnto(map, junction, from.road, {to.road, to.backward})) {
        const std::vector<Vec3>& via = connection->via;
        if (!via.empty() && std::ranges::count(connection->lanes, LanePair{from.fromKerb, to.fromKerb}) > 0 &&
            glm::distance(via.front(), from.pointAt(from.length)) < kNear &&
            glm::distance(via.back(), to.pointAt(0)) < kNear) {
            return via;
        }
    }
    return {};
}

bool hasAuthoredUTurn(const Map& map, const Junction& junction, const Arm& arm) {
    return std::ranges::any_of(arm.in, [&](LaneIndex in) {
        return std::ranges::any_of(arm.out, [&](LaneIndex out) {
            return !authoredPath(map, junction, map.lanes[in], map.lanes[out]).empty();
        });
    });
}

}  // namespace backlot
