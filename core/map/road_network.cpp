#include "core/map/road_network.h"

#include <fmt/core.h>

#include <unordered_map>

namespace backlot {
namespace {

constexpr int kMostLanes = 16;     // in one direction
constexpr double kFurthest = 1e6;  // m from the origin

using Index = std::unordered_map<std::string_view, std::int32_t>;

template <class Item>
Result<Index> indexById(const std::vector<Item>& items, std::string_view list) {
    Index index;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (!index.emplace(items[i].id, static_cast<std::int32_t>(i)).second) {
            return failure(fmt::format("{}[{}].id", list, i),
                           fmt::format("\"{}\" is used twice", items[i].id));
        }
    }
    return index;
}

bool onTheMap(Vec3 p) {
    return std::abs(p.x) <= kFurthest && std::abs(p.y) <= kFurthest && std::abs(p.z) <= kFurthest;
}

Result<> checkRoad(const Road& road, std::size_t index) {
    const auto refuse = [&](std::string_view key, std::string cause) {
        return failure(fmt::format("roads[{}].{}", index, key), std::move(cause));
    };
    for (const auto& [key, lanes] : {std::pair{"forward", road.forward}, {"backward", road.backward}}) {
        if (lanes < 0 || lanes > kMostLanes) {
            return refuse(key, fmt::format("a road has 0 to {} lanes each way, not {}", kMostLanes, lanes));
        }
    }
    if (road.forward + road.backward == 0) {
        return refuse("forward", "a road needs at least one lane");
    }
    if (!(road.speed > 0 && std::isfinite(road.speed))) {
        return refuse("speed", "must be above 0 m/s");
    }
    if (!(road.laneWidth > 0 && std::isfinite(road.laneWidth))) {
        return refuse("lane_width", "must be above 0 m");
    }
    if (!std::ranges::all_of(road.via, [](const Place& p) { return onTheMap({p.at, p.z.value_or(0)}); })) {
        return refuse("via", "a point lies over 1,000 km from the origin");
    }
    return {};
}

}  // namespace

Result<RoadNetwork> RoadNetwork::resolve(const AuthoredMap& map) {
    const auto nodes = indexById(map.nodes, "nodes");
    const auto roads = indexById(map.roads, "roads");
    if (!nodes || !roads) {
        return failure(nodes ? roads.error() : nodes.error());
    }
    for (std::size_t i = 0; i < map.nodes.size(); ++i) {
        if (!onTheMap(map.nodes[i].at)) {
            return failure(fmt::format("nodes[{}].at", i), "it lies over 1,000 km from the origin");
        }
    }
    RoadNetwork network;
    network.map_ = &map;
    network.nodeEnds_.resize(map.nodes.size());
    for (std::size_t i = 0; i < map.roads.size(); ++i) {
        const Road& road = map.roads[i];
        if (auto checked = checkRoad(road, i); !checked) {
            return failure(checked.error());
        }
        for (const auto& [key, id] : {std::pair{"from", road.from}, {"to", road.to}}) {
            if (!nodes->contains(id)) {
                return failure(fmt::format("roads[{}].{}", i, key),
                               fmt::format("there is no node \"{}\"", id));
            }
        }
        network.roadNodes_.push_back({nodes->at(road.from), nodes->at(road.to)});
        for (const bool atRoadEnd : {false, true}) {
            const RoadEnd end{static_cast<std::int32_t>(i), atRoadEnd};
            network.nodeEnds_[network.nodeAt(end)].push_back(end);
        }
    }
    for (std::size_t i = 0; i < map.bans.size(); ++i) {
        const TurnBan& ban = map.bans[i];
        if (!roads->contains(ban.from) || !nodes->contains(ban.node) || !roads->contains(ban.to)) {
            return failure(fmt::format("bans[{}]", i), "it names a road or node that does not exist");
        }
        network.bans_.insert({roads->at(ban.from), nodes->at(ban.node), roads->at(ban.to)});
    }
    return network;
}

bool RoadNetwork::allows(RoadEnd in, RoadEnd out) const {
    return in != out && lanesIn(in) > 0 && lanesOut(out) > 0 &&
           !bans_.contains({in.road, nodeAt(in), out.road});
}

bool RoadNetwork::isEdge(std::int32_t node) const {
    const std::vector<RoadEnd>& ends = endsAt(node);
    return map_->nodes[node].edge || (ends.size() == 1 && (lanesIn(ends[0]) == 0 || lanesOut(ends[0]) == 0));
}

}  // namespace backlot
