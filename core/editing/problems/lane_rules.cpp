#include "core/editing/footing.h"
#include "core/editing/problems/rules.h"
#include "core/editing/references.h"
#include "core/editing/roads/crossings.h"
#include "core/editing/roads/junctions.h"
#include "core/map/lane_fit.h"
#include "core/map/movements.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

std::span<const Lane> turnsOf(const Map& map, const Junction& junction) {
    return std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount);
}

ItemRef roadOf(const Map& map, LaneIndex lane) {
    return {ItemKind::Road, map.authored.roads[map.lanes[lane].road].id};
}

Problem deadLane(const Map& map, const Junction& junction, LaneIndex lane, bool noWayOut) {
    const ItemRef road = roadOf(map, lane);
    Problem problem{noWayOut ? "no_way_out" : "no_way_in",
                    Severity::Warning,
                    map.lanes[lane].pointAt(noWayOut ? map.lanes[lane].length : 0),
                    fmt::format("{} has no way {} at node {}", describe(road), noWayOut ? "out" : "in",
                                inQuotes(junction.name)),
                    {road}};
    const auto isInTheWay = [nodes = nodesOf(map, junction), id = road.id, noWayOut](const TurnBan& ban) {
        return (noWayOut ? ban.from : ban.to) == id && std::ranges::count(nodes, ban.node) > 0;
    };
    if (std::ranges::any_of(map.authored.bans, isInTheWay)) {
        problem.fixName = "Lift Its Bans";
        problem.fix = [isInTheWay](Scene& scene) { eraseBans(scene, isInTheWay); };
    } else {
        problem.fixName = "Make It an Edge";
        problem.fix = [node = junction.name](Scene& scene) {
            if (Node* found = findById(scene.setup.map.nodes, node)) {
                found->edge = true;
            }
        };
    }
    return problem;
}

const char* wordFor(TurnDirection direction) {
    constexpr std::array kWords{"way straight on", "left turn", "right turn", "U-turn"};
    return kWords.at(static_cast<std::size_t>(direction));
}

/// A ban is possible where both roads meet at one node.
void offerBan(const Map& map, const Junction& junction, const Lane& turn, Problem& problem) {
    const TurnBan ban{roadOf(map, turn.from).id, junction.name, roadOf(map, turn.firstNext).id};
    if (junction.nodes.size() == 1 && junction.arms.size() > 2 && ban.from != ban.to) {
        problem.fixName = "Ban the Turn";
        problem.fix = [ban](Scene& scene) { allowTurn(scene, ban, false); };
    }
}

/// Two streams that go straight on, across each other, in one phase.
bool clash(const Map& map, const Junction& junction, LaneIndex a, LaneIndex b) {
    constexpr double kAcross = 0.8;  // cosine
    const Lane& one = map.lanes[a];
    const Lane& other = map.lanes[b];
    return one.signalGroup == other.signalGroup && map.lanes[one.from].road != map.lanes[other.from].road &&
           one.direction == TurnDirection::Straight && other.direction == TurnDirection::Straight &&
           std::abs(glm::dot(one.directionAt(0), other.directionAt(0))) < kAcross &&
           junction.clearAt(a, SizeClass::Car, b, SizeClass::Car) != Junction::kNoConflict;
}

std::optional<std::pair<LaneIndex, LaneIndex>> firstClash(const Map& map, const Junction& junction) {
    const LaneIndex end = junction.firstTurn + junction.turnCount;
    for (LaneIndex a = junction.firstTurn; a < end; ++a) {
        for (LaneIndex b = a + 1; b < end; ++b) {
            if (clash(map, junction, a, b)) {
                return std::pair(a, b);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Problems findDeadLanes(const Survey& survey) {
    const Map& map = survey.assets.map;
    Problems problems;
    for (const Junction& junction : map.junctions) {
        const auto isLeft = [&](LaneIndex lane) {
            return map.lanes[lane].nextCount > 0 || map.lanes[lane].isExit;
        };
        const auto isReached = [&](LaneIndex lane) {
            return map.lanes[lane].isEntry ||
                   std::ranges::count(turnsOf(map, junction), lane, &Lane::firstNext) > 0;
        };
        for (const Arm& arm : junction.arms) {
            if (const auto stuck = std::ranges::find_if_not(arm.in, isLeft); stuck != arm.in.end()) {
                problems.push_back(deadLane(map, junction, *stuck, true));
            }
            if (!arm.out.empty() && std::ranges::none_of(arm.out, isReached)) {
                problems.push_back(deadLane(map, junction, arm.out[0], false));
            }
        }
    }
    return problems;
}

Problems findOverlaps(const Survey& survey) {
    const Map& map = survey.assets.map;
    Problems problems;
    std::set<std::pair<std::size_t, std::size_t>> seen;
    for (const Clash& clash : findRoadClashes(map, Workers(1))) {
        const std::pair<std::size_t, std::size_t> roads(map.lanes[clash.lane].road,
                                                        map.lanes[clash.other].road);
        if (clash.size != SizeClass::Car || clash.otherSize != SizeClass::Car || !seen.insert(roads).second) {
            continue;
        }
        // Roads that cross have a rule of their own, with a fix.
        const auto isTheCause = [&](const Crossing& crossing) {
            return crossing.other == roads.second && crossing.isLevel();
        };
        if (std::ranges::none_of(crossingsOf(survey.index, roads.first), isTheCause)) {
            const ItemRef own = roadOf(map, clash.lane);
            const ItemRef other = roadOf(map, clash.other);
            problems.push_back({"overlapping_roads",
                                Severity::Warning,
                                {clash.at, map.lanes[clash.lane].origin.z},
                                fmt::format("{} lies on {}, so ambient traffic keeps off a lane there",
                                            describe(own), own == other ? "itself" : describe(other)),
                                {own, other}});
        }
    }
    return problems;
}

Problems findTightTurns(const Survey& survey) {
    const Map& map = survey.assets.map;
    Problems problems;
    for (const Junction& junction : map.junctions) {
        std::set<std::pair<std::int32_t, std::int32_t>> reported;
        for (const Lane& turn : turnsOf(map, junction)) {
            const std::pair roads(map.lanes[turn.from].road, map.lanes[turn.firstNext].road);
            const SizeClass size = turn.passes.has(SizeClass::Car) ? SizeClass::Large : SizeClass::Car;
            // Side streets and dead ends are not built for buses.
            const bool matters = size == SizeClass::Car ||
                                 (turn.direction != TurnDirection::Back && !turn.underLowBridge &&
                                  !map.lanes[turn.firstNext].underLowBridge &&
                                  std::min(map.authored.roads[roads.first].roadClass,
                                           map.authored.roads[roads.second].roadClass) >= RoadClass::Avenue);
            if (turn.passes.has(size) || !matters || !reported.insert(roads).second) {
                continue;
            }
            const auto isDrivable = [](const Lane& other) { return other.passes.has(SizeClass::Car); };
            const bool leavesNoWay = std::ranges::none_of(map.after(map.lanes[turn.from]), isDrivable);
            const ItemRef from = roadOf(map, turn.from);
            const ItemRef onto = roadOf(map, turn.firstNext);
            problems.push_back({"tight_turn",
                                leavesNoWay ? Severity::Warning : Severity::Note,
                                turn.pointAt(turn.length / 2),
                                fmt::format("the {} from {} onto {} is too tight for {}",
                                            wordFor(turn.direction), describe(from), describe(onto),
                                            size == SizeClass::Car ? "a car" : "a bus or a truck"),
                                {from, onto}});
            if (size == SizeClass::Car) {
                offerBan(map, junction, turn, problems.back());
            }
        }
    }
    return problems;
}

Problems findConflictingGreens(const Survey& survey) {
    const Map& map = survey.assets.map;
    Problems problems;
    for (const Junction& junction : map.junctions) {
        if (const auto turns = junction.phases.empty() ? std::nullopt : firstClash(map, junction)) {
            const ItemRef first = roadOf(map, map.lanes[turns->first].from);
            const ItemRef second = roadOf(map, map.lanes[turns->second].from);
            const std::vector<SignalPhase> phases = phasesOf(map, junction);
            problems.push_back(
                {"conflicting_greens",
                 Severity::Error,
                 junction.at,
                 fmt::format("{} and {} cross, and are both green in phase {}", describe(first),
                             describe(second), map.lanes[turns->first].signalGroup + 1),
                 {{ItemKind::Node, junction.name}},
                 "Part Them",
                 [nodes = nodesOf(map, junction), parted = withRoadIn(phases, second.id, phases.size())](
                     Scene& scene) { setPhases(scene, nodes, parted); }});
        }
    }
    return problems;
}

}  // namespace backlot::edit
