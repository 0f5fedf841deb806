#include "core/editing/roads/junctions.h"

#include "core/editing/excerpt.h"
#include "core/editing/references.h"
#include "core/map/movements.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

std::string compassWord(Vec2 direction) {
    constexpr std::array kWords{"east", "north-east", "north", "north-west",
                                "west", "south-west", "south", "south-east"};
    return kWords.at(std::lround(headingOf(direction) / 45) % 8);
}

const char* turnWord(double radians) {
    const double degrees = toDegrees(radians);
    if (std::abs(degrees) > 150) {
        return "U-turn";
    }
    if (std::abs(degrees) < 40) {
        return "Straight on";
    }
    return degrees > 0 ? "Left" : "Right";
}

struct Branch {
    const Road* road;
    Vec2 outwards;
    bool in;
    bool out;
};

std::vector<Branch> branchesAt(const SceneIndex& index, const std::string& node) {
    constexpr double kLookAlong = 8;  // m
    std::vector<Branch> branches;
    for (const std::size_t at : index.roadsAt(node)) {
        const Road& road = index.map().roads[at];
        const bool atEnd =
            road.to == node && (road.from != node || (!branches.empty() && branches.back().road == &road));
        const RoadShape& shape = index.shapeOf(at);
        branches.push_back({&road, awayFrom(shape, {0, atEnd}, std::min(kLookAlong, shape.length())),
                            (atEnd ? road.forward : road.backward) > 0,
                            (atEnd ? road.backward : road.forward) > 0});
    }
    std::ranges::stable_sort(branches, {}, [](const Branch& branch) { return headingOf(branch.outwards); });
    return branches;
}

}  // namespace

Result<Map> compileAround(const SceneIndex& index, const Selection& selection) {
    const Selection roads = withAdjoiningRoads(index, withAdjoiningRoads(index, selection));
    return compileMap(excerptOf(index, roads).setup.map, Workers(1));
}

const Junction* junctionAt(const Map& map, std::string_view node) {
    const auto found = std::ranges::find_if(map.junctions, [&](const Junction& junction) {
        return std::ranges::any_of(junction.nodes,
                                   [&](std::int32_t own) { return map.authored.nodes[own].id == node; });
    });
    return found == map.junctions.end() ? nullptr : &*found;
}

std::string compassOf(const Map& map, const Arm& arm) {
    return compassWord(directionOf(map, arm));
}

std::vector<NodeTurn> turnsAt(const SceneIndex& index, const std::string& node) {
    const std::vector<Branch> branches = branchesAt(index, node);
    std::vector<NodeTurn> turns;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        const Branch& from = branches[i];
        // Clockwise from the arm, which is from the driver's left to right.
        for (std::size_t step = 1; from.in && step < branches.size(); ++step) {
            if (const Branch& to = branches[(i + branches.size() - step) % branches.size()]; to.out) {
                const TurnBan ban{from.road->id, node, to.road->id};
                turns.push_back(
                    {ban, "From the " + compassWord(from.outwards),
                     fmt::format("{}, to the {}", turnWord(angleBetween(-from.outwards, to.outwards)),
                                 compassWord(to.outwards)),
                     std::ranges::count(index.map().bans, ban) == 0});
            }
        }
    }
    return turns;
}

void allowTurn(Scene& scene, const TurnBan& turn, bool allowed) {
    if (allowed) {
        eraseBans(scene, [&](const TurnBan& ban) { return ban == turn; });
    } else if (std::ranges::count(scene.setup.map.bans, turn) == 0) {
        scene.setup.map.bans.push_back(turn);
        dropStaleReferences(scene);
    }
}

std::vector<SignalPhase> phasesOf(const Map& map, const Junction& junction) {
    std::vector<SignalPhase> phases;
    phases.reserve(junction.phases.size());
    for (const Phase& phase : junction.phases) {
        phases.push_back({{}, tidied(secondsOf(phase.green))});
    }
    for (const Arm& arm : junction.arms) {
        const auto turning =
            std::ranges::find_if(arm.in, [&](LaneIndex lane) { return map.lanes[lane].nextCount > 0; });
        if (turning != arm.in.end() && !phases.empty()) {
            const std::uint8_t group = map.after(map.lanes[*turning]).front().signalGroup;
            phases[group].roads.push_back(map.authored.roads[arm.road].id);
        }
    }
    for (const std::int32_t node : junction.nodes) {
        for (const SignalPhase& authored : map.authored.nodes[node].phases) {
            const auto same = std::ranges::find_if(phases, [&](const SignalPhase& phase) {
                return std::ranges::find_first_of(phase.roads, authored.roads) != phase.roads.end();
            });
            if (same != phases.end()) {
                same->allRed = authored.allRed;
            }
        }
    }
    return phases;
}

std::vector<std::string> nodesOf(const Map& map, const Junction& junction) {
    std::vector<std::string> ids;
    ids.reserve(junction.nodes.size());
    for (const std::int32_t node : junction.nodes) {
        ids.push_back(map.authored.nodes[node].id);
    }
    return ids;
}

void setPhases(Scene& scene, const std::vector<std::string>& nodes, std::vector<SignalPhase> phases) {
    for (const std::string& id : nodes) {
        if (Node* node = findById(scene.setup.map.nodes, id)) {
            node->phases = std::exchange(phases, {});
        }
    }
    dropStaleReferences(scene);
}

std::vector<SignalPhase> withRoadIn(std::vector<SignalPhase> phases, const std::string& road,
                                    std::size_t phase) {
    for (SignalPhase& each : phases) {
        std::erase(each.roads, road);
    }
    phases.resize(std::max(phases.size(), phase + 1));
    phases[phase].roads.push_back(road);
    return phases;
}

}  // namespace backlot::edit
