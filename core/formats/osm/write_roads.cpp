#include "core/formats/osm/ids.h"
#include "core/formats/osm/stages.h"
#include "core/formats/roads/via_points.h"

#include <map>

namespace backlot::osm {

void writeRoads(const Network& network, AuthoredMap& map) {
    const auto ends = network.ends();
    std::map<VertexIndex, std::string> nodeIds;
    Ids ids;
    for (VertexIndex i = 0; i < ends.size(); ++i) {
        if (!ends[i].empty()) {
            const Vertex& vertex = network.vertices[i];
            nodeIds[i] = vertex.point ? fmt::format("n{}", *vertex.point)
                                      : ids.next("e", network.links[ends[i].front().link].way);
            map.nodes.push_back({nodeIds[i], Vec3(toCentimetre(vertex.at), toCentimetre(vertex.z)),
                                 vertex.control, vertex.edge});
        }
    }
    for (const Link& link : network.links) {
        Road& road = map.roads.emplace_back(link.road);
        road.id = ids.next("w", link.way);
        road.from = nodeIds[link.vertices.front()];
        road.to = nodeIds[link.vertices.back()];
        road.via = viaPointsOf(network.lineOf(link.vertices), kSketchTolerance);
        road.speed = toCentimetre(road.speed);
    }
    for (const Ban& ban : network.bans) {
        const std::vector<End>& here = ends[ban.via];
        const auto neighbour = [&](End end) { return network.vertexAt(end, 1); };
        const auto from = std::ranges::find(here, ban.from, neighbour);
        const auto to = std::ranges::find(here, ban.to, neighbour);
        if (from != here.end() && to != here.end()) {
            TurnBan named{map.roads[from->link].id, nodeIds[ban.via], map.roads[to->link].id};
            if (std::ranges::find(map.bans, named) == map.bans.end()) {
                map.bans.push_back(std::move(named));
            }
        }
    }
}

}  // namespace backlot::osm
