#include "core/formats/osm/road_tags.h"
#include "core/formats/rounding.h"
#include "core/formats/sumo/stages.h"
#include "core/map/bend_easing.h"

#include <ranges>

namespace backlot::sumo {
namespace {

using namespace roads;

/// m; a shorter lane may point anywhere, since netconvert squeezes it between two junctions
constexpr double kShortestMeasured = 3;

Vec2 pointOn(const CarLane& lane, double share) {
    return Vec2(pointAlong(lane.shape, planLength(lane.shape) * share));
}

/// Whether two edges between the same junctions are the halves of one road.
bool areHalves(const Edge& a, const Edge& b) {
    constexpr double kWidestMedian = 1;  // m
    const CarLane& own = a.lanes.back();
    const CarLane& other = b.lanes.back();
    if (std::min(planLength(own.shape), planLength(other.shape)) < kShortestMeasured) {
        return std::ranges::equal(a.shape, std::views::reverse(b.shape),
                                  [](Vec3 p, Vec3 q) { return glm::distance(p, q) < kWidestMedian; });
    }
    return std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
        return footOn(other.shape, pointOn(own, share)).distance <
               (own.width + other.width) / 2 + kWidestMedian;
    });
}

/// For each edge, its other half.
std::vector<std::optional<std::size_t>> findHalves(const Net& net) {
    std::vector<std::optional<std::size_t>> halves(net.edges.size());
    std::multimap<std::pair<std::size_t, std::size_t>, std::size_t> single;
    for (std::size_t index = 0; index < net.edges.size(); ++index) {
        const Edge& edge = net.edges[index];
        const auto [first, last] = single.equal_range({edge.to, edge.from});
        const auto other = std::find_if(
            first, last, [&](const auto& entry) { return areHalves(edge, net.edges[entry.second]); });
        if (other == last) {
            single.emplace(std::pair(edge.from, edge.to), index);
        } else {
            halves[index] = other->second;
            halves[other->second] = index;
            single.erase(other);
        }
    }
    return halves;
}

/// An edge's shape may run along the middle of its lanes or beside them, so the lanes are measured.
Line lineOf(const Edge& edge, const Edge* back) {
    const CarLane& outer = edge.lanes.front();
    const CarLane& inner = edge.lanes.back();
    if (planLength(inner.shape) < kShortestMeasured) {
        return edge.shape;
    }
    const auto leftOfShape = [&](const CarLane& lane) { return footOn(edge.shape, pointOn(lane, 0.5)).left; };
    const double left = (leftOfShape(inner) + leftOfShape(back ? back->lanes.back() : outer)) / 2;
    return std::abs(left) < kSameEnd / 2 ? edge.shape : shifted(edge.shape, left);
}

Road roadOf(const Edge& edge, const Edge* back, Omissions& omissions) {
    constexpr double kNarrowest = 2.5;  // m
    constexpr double kWidest = 6;
    std::vector<CarLane> lanes = edge.lanes;
    if (back) {
        lanes.insert(lanes.end(), back->lanes.begin(), back->lanes.end());
    }
    Road road{.id = edge.id,
              .forward = static_cast<int>(edge.lanes.size()),
              .backward = static_cast<int>(lanes.size() - edge.lanes.size()),
              .speed = std::ranges::max(lanes, {}, &CarLane::speed).speed,
              .laneWidth = 0,
              .roundabout = edge.roundabout,
              .name = edge.name};
    for (const CarLane& lane : lanes) {
        road.laneWidth += std::clamp(lane.width, kNarrowest, kWidest) / static_cast<double>(lanes.size());
    }
    road.laneWidth = toCentimetre(road.laneWidth);
    if (std::ranges::min(lanes, {}, &CarLane::speed).speed < road.speed) {
        omissions.add(kLevelledSpeeds, "edge", edge.id);
    }
    const std::vector<std::string_view> words = xml::split(edge.type, ".|");
    road.roadClass =
        osm::classOfHighway(words.size() > 1 ? words[1] : "").value_or(classForSpeed(road.speed));
    const double usual = road.roadClass < RoadClass::Highway ? road.pavement : 0;
    road.pavement = std::clamp(std::max(edge.pavement, back ? back->pavement : std::nullopt).value_or(usual),
                               0.0, kWidest);
    return road;
}

/// Where roads do not all run to one point, as at junctions that netconvert has joined, each ends with its
/// lanes.
void cutAtWideJunctions(std::span<const Edge* const> sources, LaneNet& lanes) {
    constexpr double kShortest = 1;  // m
    std::vector<bool> wide;
    for (const std::vector<End>& ends : lanes.ends()) {
        wide.push_back(std::ranges::any_of(ends, [&](End end) {
            return glm::distance(Vec2(lanes.pointAt(end)), Vec2(lanes.pointAt(ends.front()))) > kSameEnd;
        }));
    }
    for (std::size_t index = 0; index < sources.size(); ++index) {
        Carriageway& each = lanes.carriageways[index];
        const Line& lane = sources[index]->lanes.back().shape;
        const double length = planLength(each.line);
        // Each half is searched alone, since a loop ends where it starts.
        const double from =
            wide[each.meetings[0]] ? footOn(partOf(each.line, 0, length / 2), Vec2(lane.front())).along : 0;
        const double to =
            wide[each.meetings[1]]
                ? length / 2 + footOn(partOf(each.line, length / 2, length), Vec2(lane.back())).along
                : length;
        const double lack = std::max(0.0, kShortest - (to - from)) / 2;
        each.line = partOf(each.line, from - lack, to + lack);
    }
}

}  // namespace

std::vector<End> addCarriageways(const Net& net, LaneNet& lanes, Omissions& omissions) {
    for (const NetJunction& junction : net.junctions) {
        lanes.meetings.push_back({junction.id});
    }
    const std::vector<std::optional<std::size_t>> halves = findHalves(net);
    std::vector<End> arrivals(net.edges.size());
    std::vector<const Edge*> sources;
    for (std::size_t index = 0; index < net.edges.size(); ++index) {
        const Edge& edge = net.edges[index];
        const Edge* back = halves[index] ? &net.edges[*halves[index]] : nullptr;
        // By custom the edge that runs against a road has a minus before its id.
        if (back && std::pair(back->id.starts_with('-'), back) < std::pair(edge.id.starts_with('-'), &edge)) {
            continue;
        }
        arrivals[index] = {sources.size(), true};
        if (back) {
            arrivals[*halves[index]] = {sources.size(), false};
        }
        sources.push_back(&edge);
        lanes.carriageways.push_back(
            {roadOf(edge, back, omissions), lineOf(edge, back), {edge.from, edge.to}});
    }
    cutAtWideJunctions(sources, lanes);
    return arrivals;
}

}  // namespace backlot::sumo
