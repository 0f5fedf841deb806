#include "core/formats/osm/ids.h"
#include "core/formats/osm/stages.h"

#include <map>

namespace backlot::osm {
namespace {

// How far a road may stray from its vertices, so that it needs few via points.
constexpr double kSidewaysTolerance = 0.15;  // m
constexpr double kHeightTolerance = 0.02;    // m

/// A via point nearer than this to the last would make a kink, with no room to round it.
constexpr double kShortestLeg = 1.5;  // m

/// Marks the vertices between two kept ones that must stay too (Douglas and Peucker).
void markCorners(const std::vector<const Vertex*>& line, std::size_t first, std::size_t last,
                 std::vector<bool>& kept) {
    const Vertex& a = *line[first];
    const Vertex& b = *line[last];
    std::size_t worst = first;
    double worstError = 1;  // in tolerances
    for (std::size_t i = first + 1; i < last; ++i) {
        const Vertex& vertex = *line[i];
        const double height = std::lerp(a.z, b.z, nearestShare(a.at, b.at, vertex.at));
        const double error = std::max(distanceToSegment(a.at, b.at, vertex.at) / kSidewaysTolerance,
                                      std::abs(vertex.z - height) / kHeightTolerance);
        if (error > worstError &&
            std::min(glm::distance(vertex.at, a.at), glm::distance(vertex.at, b.at)) > kShortestLeg) {
            worst = i;
            worstError = error;
        }
    }
    if (worst != first) {
        kept[worst] = true;
        markCorners(line, first, worst, kept);
        markCorners(line, worst, last, kept);
    }
}

/// A road is rounded at a via point over up to half of each leg. At the top or foot of a ramp that would eat
/// the clearance, so the legs there are kept short.
void markRampEnds(const std::vector<const Vertex*>& line, std::vector<bool>& kept) {
    constexpr double kKink = 0.015;  // change of slope
    const auto run = [&](std::size_t a, std::size_t b) { return glm::distance(line[a]->at, line[b]->at); };
    const auto slope = [&](std::size_t a, std::size_t b) { return (line[b]->z - line[a]->z) / run(a, b); };
    std::vector<std::size_t> corners{0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (kept[i] || i + 1 == line.size()) {
            corners.push_back(i);
        }
    }
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
        const std::size_t before = corners[k - 1];
        const std::size_t here = corners[k];
        const std::size_t after = corners[k + 1];
        if (std::abs(slope(before, here) - slope(here, after)) > kKink) {
            if (run(before, here) > 2 * kVertexSpacing) {
                kept[here - 1] = true;
            }
            if (run(here, after) > 2 * kVertexSpacing) {
                kept[here + 1] = true;
            }
        }
    }
}

std::vector<Place> viaPointsOf(const Network& network, const Link& link) {
    std::vector<const Vertex*> line;
    line.reserve(link.vertices.size());
    for (const VertexIndex vertex : link.vertices) {
        line.push_back(&network.vertices[vertex]);
    }
    std::vector<bool> kept(line.size(), false);
    markCorners(line, 0, line.size() - 1, kept);
    markRampEnds(line, kept);
    const bool flat =
        std::ranges::all_of(line, [](const Vertex* vertex) { return toCentimetre(vertex->z) == 0; });
    std::vector<Place> via;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (kept[i]) {
            via.push_back(
                {toCentimetre(line[i]->at), flat ? std::nullopt : std::optional(toCentimetre(line[i]->z))});
        }
    }
    return via;
}

}  // namespace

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
        road.via = viaPointsOf(network, link);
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
