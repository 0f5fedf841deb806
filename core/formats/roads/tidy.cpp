#include "core/formats/roads/tidy.h"

#include "core/formats/roads/layout.h"
#include "core/formats/roads/lines.h"
#include "core/formats/roads/via_points.h"
#include "core/formats/rounding.h"
#include "core/map/junction_layout.h"
#include "core/scene/scene_limits.h"

#include <map>
#include <set>

namespace backlot::roads {
namespace {

/// Takes a map through a network and back. The first vertices are its nodes. The others have the index of
/// their road as `point`.
class Tidier {
public:
    explicit Tidier(AuthoredMap& map) : map_(map), before_(std::exchange(map.roads, {})) {
        network_.driveOn = map.driveOn;
        for (const Node& node : map.nodes) {
            indexOf_[node.id] = network_.vertices.size();
            network_.vertices.push_back({.at = Vec2(node.at),
                                         .z = node.at.z,
                                         .edge = node.edge,
                                         .stays = node.radius > 0 || node.control == Control::Signal});
        }
        for (const TurnBan& ban : map.bans) {
            network_.vertices[indexOf_.at(ban.node)].stays = true;
        }
        std::ranges::for_each(before_, [&](const Road& road) { addLink(road); });
    }

    void tidy(Omissions& omissions) {
        openSmallLoops(network_);
        joinLinks(network_);
        const bool flat =
            std::ranges::all_of(network_.vertices, [](const Vertex& vertex) { return vertex.z == 0; });
        for (const std::size_t link : flat ? separateRoads(network_) : std::vector<std::size_t>()) {
            omissions.add(kLevelCrossings, "road", network_.links[link].road.id);
        }
        for (std::size_t i = 0; i < map_.nodes.size(); ++i) {
            map_.nodes[i].at = toCentimetre(Vec3(network_.at(i), network_.vertices[i].z));
        }
        std::ranges::for_each(network_.links, [&](const Link& link) { addRoad(link); });
        renameRoads();
    }

private:
    void addLink(const Road& road) {
        constexpr double kSamePoint = 0.3;  // m; nearer, a segment would have no direction
        const std::array ends{indexOf_.at(road.from), indexOf_.at(road.to)};
        Line line{map_.nodes[ends[0]].at};
        for (const Place& place : road.via) {
            if (glm::distance(place.at, Vec2(line.back())) > kSamePoint &&
                glm::distance(place.at, network_.at(ends[1])) > kSamePoint) {
                line.emplace_back(place.at, place.z.value_or(0));
            }
        }
        line.push_back(map_.nodes[ends[1]].at);
        line = subdivided(line, kVertexSpacing);
        Link link{&road - before_.data(), road, {ends[0]}};
        for (const Vec3 point : std::span(line).subspan(1, line.size() - 2)) {
            link.vertices.push_back(network_.vertices.size());
            network_.vertices.push_back({link.way, Vec2(point), point.z});
        }
        link.vertices.push_back(ends[1]);
        for (const std::size_t end : {0, 1}) {
            if (map_.nodes[ends[end]].radius > 0) {
                const Vec2 mouth = (end == 0 ? road.via.front() : road.via.back()).at;
                mouths_[{link.way, end == 1}] = std::ranges::min(link.vertices, {}, [&](VertexIndex vertex) {
                    return glm::distance(network_.at(vertex), mouth);
                });
            }
        }
        network_.links.push_back(std::move(link));
    }

    /// Notes which road now stands at an end of the link, and returns the vertex where its lanes end.
    VertexIndex settleEnd(const Link& link, VertexIndex node, VertexIndex next, bool last) {
        const std::int64_t way = *network_.vertices[next].point;
        const Road& old = before_[way];
        const bool atOldEnd = old.from == old.to ? last : old.to == map_.nodes[node].id;
        const bool alike = atOldEnd == last
                               ? old.forward == link.road.forward && old.backward == link.road.backward
                               : old.forward == link.road.backward && old.backward == link.road.forward;
        heirs_[{map_.nodes[node].id, old.id}] = {link.road.id, alike};
        const auto mouth = mouths_.find({way, atOldEnd});
        return mouth != mouths_.end() ? mouth->second : node;
    }

    void addRoad(const Link& link) {
        constexpr double kRoundingRoom = 0.1;  // m
        const std::vector<VertexIndex>& all = link.vertices;
        auto first = std::ranges::find(all, settleEnd(link, all.front(), all[1], false));
        auto last = std::ranges::find(all, settleEnd(link, all.back(), all[all.size() - 2], true));
        if (first >= last) {
            first = all.begin();
            last = all.end() - 1;
        }
        const Line line = network_.lineOf({first, last + 1});
        Road& road = map_.roads.emplace_back(link.road);
        road.from = map_.nodes[all.front()].id;
        road.to = map_.nodes[all.back()].id;
        road.via = viaPointsOf(line, kSketchTolerance);
        for (const bool atEnd : {false, true}) {
            if (Node& node = map_.nodes[atEnd ? all.back() : all.front()]; node.radius > 0) {
                const Vec3 mouth = toCentimetre(atEnd ? line.back() : line.front());
                road.via.insert(
                    atEnd ? road.via.end() : road.via.begin(),
                    {Vec2(mouth), mouth.z != 0 || node.at.z != 0 ? std::optional(mouth.z) : std::nullopt});
                node.radius =
                    std::clamp(toCentimetre(glm::distance(Vec2(mouth), Vec2(node.at)) + kRoundingRoom),
                               node.radius, kMaxNodeRadius);
            }
        }
    }

    void renameRoads() {
        std::erase_if(map_.nodes, [&](const Node& node) {
            const auto heir = heirs_.lower_bound({node.id, {}});
            return heir == heirs_.end() || heir->first.first != node.id;
        });
        for (Node& node : map_.nodes) {
            std::erase_if(node.connections, [&](const Connection& connection) {
                return !heirs_.at({node.id, connection.from}).sameLanes ||
                       !heirs_.at({node.id, connection.to}).sameLanes;
            });
            forEachRoadName(node, [&](std::string& road) { road = heirs_.at({node.id, road}).id; });
        }
        for (TurnBan& ban : map_.bans) {
            ban = {heirs_.at({ban.node, ban.from}).id, ban.node, heirs_.at({ban.node, ban.to}).id};
        }
    }

    struct Heir {
        std::string id;
        bool sameLanes = true;
    };

    AuthoredMap& map_;
    std::vector<Road> before_;
    Network network_;
    std::map<std::string, VertexIndex> indexOf_;
    std::map<std::pair<std::int64_t, bool>, VertexIndex> mouths_;  ///< By former road and its end.
    std::map<std::pair<std::string, std::string>, Heir> heirs_;    ///< By node and former road.
};

}  // namespace

void tidyRoads(AuthoredMap& map, Omissions& omissions) {
    Tidier(map).tidy(omissions);
}

void dropPartialPrograms(AuthoredMap& map, Omissions& omissions) {
    const Result<RoadNetwork> network = RoadNetwork::resolve(map);
    if (!network || std::ranges::all_of(map.nodes, [](const Node& node) { return node.phases.empty(); })) {
        return;
    }
    const Workers workers;
    std::vector<RoadShape> shapes = shapeRoads(*network, workers);
    for (const Cluster& cluster : layOutJunctions(*network, shapes, workers)) {
        for (const std::int32_t index : cluster.nodes) {
            Node& node = map.nodes[index];
            const auto isServed = [&](RoadEnd arm) {
                return network->lanesIn(arm) == 0 || network->nodeAt(arm) == index;
            };
            if (!node.phases.empty() && !std::ranges::all_of(cluster.arms, isServed)) {
                omissions.add("signal programs replaced where nodes lie close enough to act as one junction",
                              "node", node.id);
                node.phases.clear();
                node.offset.reset();
            }
        }
    }
}

}  // namespace backlot::roads
