#include "core/editing/footing.h"
#include "core/editing/problems/rules.h"
#include "core/editing/references.h"
#include "core/editing/roads/crossings.h"
#include "core/editing/roads/laying.h"
#include "core/editing/roads/reshaping.h"
#include "core/editing/sketch.h"
#include "core/map/lane_fit.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

constexpr double kNearMiss = 3;         // m between a road's end and another's carriageway
constexpr double kWidestHalfRoad = 20;  // m

ItemRef roadRef(const SceneIndex& index, std::size_t road) {
    return index.refOf({ItemKind::Road, road});
}

/// The nearest road of the same floor that a dead end all but touches. One that its own road has just left is
/// no such thing.
std::optional<RoadSpot> roadJustBeyond(const SceneIndex& index, const Node& end, std::size_t own) {
    const Road& road = index.map().roads[own];
    const std::span<const std::size_t> behind = index.roadsAt(road.from == end.id ? road.to : road.from);
    const bool isShort = index.shapeOf(own).length() < 2 * kWidestHalfRoad;
    for (const RoadSpot& spot : index.roadsNear(Vec2(end.at), kNearMiss + kWidestHalfRoad)) {
        if (spot.road != own && !(isShort && std::ranges::count(behind, spot.road) > 0) &&
            std::abs(spot.section.at.z - end.at.z) < kOtherFloor &&
            spot.away < kNearMiss + widthOf(index.map().roads[spot.road]) / 2) {
            return spot;
        }
    }
    return std::nullopt;
}

Problem nearMiss(const SceneIndex& index, const Node& end, std::size_t own, const RoadSpot& spot) {
    const bool endToEnd = !nodeNear(index, spot.road, spot.section.distance).empty();
    const double gap = spot.away - (endToEnd ? 0 : widthOf(index.map().roads[spot.road]) / 2);
    const std::string how = gap > 0.05 ? metresText(gap) + " short of" : "on";
    return {"near_miss",
            Severity::Warning,
            end.at,
            fmt::format("{} ends {} {}, and does not join it", describe(roadRef(index, own)), how,
                        describe(roadRef(index, spot.road))),
            {{ItemKind::Node, end.id}},
            "Join",
            [node = end.id, reach = spot.away + 0.01](Scene& scene) { connectNode(scene, node, reach); }};
}

}  // namespace

Problems findNearMisses(const Survey& survey) {
    const SceneIndex& index = survey.index;
    Problems problems;
    std::set<std::string> reported;
    for (const Node& node : index.map().nodes) {
        const std::span<const std::size_t> roads = index.roadsAt(node.id);
        const auto spot =
            roads.size() == 1 && !node.edge ? roadJustBeyond(index, node, roads[0]) : std::nullopt;
        // Two ends that miss each other are one problem.
        if (spot && !reported.contains(nodeNear(index, spot->road, spot->section.distance))) {
            reported.insert(node.id);
            problems.push_back(nearMiss(index, node, roads[0], *spot));
        }
    }
    return problems;
}

Problems findUnjoinedCrossings(const Survey& survey) {
    const SceneIndex& index = survey.index;
    Problems problems;
    for (std::size_t road = 0; road < index.map().roads.size() && !survey.progress.cancelled(); ++road) {
        for (const Crossing& crossing : crossingsOf(index, road)) {
            const ItemRef own = roadRef(index, road);
            const ItemRef other = roadRef(index, crossing.other);
            const std::string crosses =
                describe(own) + " crosses " + (own == other ? "itself" : describe(other));
            if (crossing.other < road || std::abs(crossing.rise) >= kLowestBridge) {
                continue;
            }
            if (crossing.isLevel()) {
                problems.push_back({"crossing_without_junction",
                                    Severity::Error,
                                    crossing.at,
                                    crosses + " with no junction",
                                    {own, other},
                                    "Make a Junction",
                                    [id = own.id](Scene& scene) { connectCrossings(scene, {id}); }});
            } else {
                problems.push_back(
                    {"low_bridge",
                     Severity::Warning,
                     crossing.at,
                     fmt::format(
                         "{} with {} between them, so trucks and buses, which need {}, go another way",
                         crosses, metresText(std::abs(crossing.rise)), metresText(kLowestBridge)),
                     {own, other}});
            }
        }
    }
    return problems;
}

Problems findSteepRoads(const Survey& survey) {
    constexpr double kSteepest = 0.35;  // About that of the steepest streets that are built.
    constexpr double kOver = 4;         // m, a car's length
    Problems problems;
    for (std::size_t i = 0; i < survey.assets.map.roads.size(); ++i) {
        const RoadShape& shape = survey.assets.map.roads[i];
        for (int step = 1; step * kOver <= shape.length(); ++step) {
            const Vec3 at = shape.sectionAt(step * kOver).at;
            const double grade = std::abs(at.z - shape.sectionAt((step - 1) * kOver).at.z) / kOver;
            if (grade > kSteepest) {
                const ItemRef road = roadRef(survey.index, i);
                problems.push_back(
                    {"steep_road",
                     Severity::Warning,
                     at,
                     fmt::format("{} has a slope of {:.0f}%, and over {:.0f}% a car may ground or stall",
                                 describe(road), 100 * grade, 100 * kSteepest),
                     {road}});
                break;
            }
        }
    }
    return problems;
}

Problems findDoubledRoads(const Survey& survey) {
    constexpr double kSame = 1;       // m between their middles
    constexpr double kShortest = 10;  // m; less lies within a junction
    const Map& map = survey.assets.map;
    const auto middleOf = [&](std::size_t i) { return map.roads[i].sectionAt(map.roads[i].length() / 2).at; };
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> byEnds;
    Problems problems;
    for (std::size_t i = 0; i < map.roads.size(); ++i) {
        const Road& road = map.authored.roads[i];
        std::vector<std::size_t>& earlier = byEnds[std::minmax<std::string_view>({road.from, road.to})];
        const auto twin = std::ranges::find_if(
            earlier, [&](std::size_t other) { return glm::distance(middleOf(i), middleOf(other)) < kSame; });
        if (twin != earlier.end() && map.roads[i].length() > kShortest) {
            const ItemRef own = roadRef(survey.index, i);
            const ItemRef other = roadRef(survey.index, *twin);
            problems.push_back({"doubled_road",
                                Severity::Warning,
                                middleOf(i),
                                describe(own) + " runs on top of " + describe(other) + " from end to end",
                                {own, other},
                                "Delete It",
                                [own](Scene& scene) { eraseItems(scene, {own}); }});
        }
        earlier.push_back(i);
    }
    return problems;
}

Problems findStubs(const Survey& survey) {
    constexpr double kNoLength = 0.1;  // m
    const SceneIndex& index = survey.index;
    Problems problems;
    for (std::size_t i = 0; i < index.map().roads.size(); ++i) {
        const Road& road = index.map().roads[i];
        if (survey.assets.map.roads[i].length() < kNoLength) {
            const auto fix = [road](Scene& scene) {
                mergeNodes(scene, road.to, road.from);
                eraseItems(scene, {{ItemKind::Road, road.id}});
            };
            problems.push_back({"no_length",
                                Severity::Warning,
                                index.node(road.from).at,
                                describe(roadRef(index, i)) + " has no length",
                                {roadRef(index, i)},
                                "Merge Its Ends",
                                fix});
        }
    }
    return problems;
}

}  // namespace backlot::edit
