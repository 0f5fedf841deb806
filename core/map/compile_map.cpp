#include "core/map/conflicts.h"
#include "core/map/connections.h"
#include "core/map/lane_fit.h"
#include "core/map/lane_geometry.h"
#include "core/map/lane_links.h"
#include "core/map/mesh_limits.h"
#include "core/map/right_of_way.h"
#include "core/map/turn_path.h"
#include "core/map/zips.h"

#include <fmt/core.h>

namespace backlot {
namespace {

constexpr double kGroundMargin = 50;  // m round the map's bounds

/// The first lane of each road. Its forward lanes come first, each direction from the kerb inwards.
std::vector<LaneIndex> addRoadLanes(Map& map, const Workers& workers) {
    std::vector<LaneIndex> firstLanes;
    LaneIndex count = 0;
    for (std::size_t i = 0; i < map.roads.size(); ++i) {
        firstLanes.push_back(count);
        count += map.roads[i].hasLanes() ? map.authored.roads[i].forward + map.authored.roads[i].backward : 0;
    }
    map.lanes.resize(count);
    workers.forEach(map.roads.size(), [&](std::size_t index) {
        const Road& road = map.authored.roads[index];
        const RoadShape& shape = map.roads[index];
        for (int i = 0; shape.hasLanes() && i < road.forward + road.backward; ++i) {
            const bool backward = i >= road.forward;
            const int fromKerb = backward ? i - road.forward : i;
            std::vector<Vec3> line;
            for (const Section& section : shape.between(shape.start, shape.end)) {
                line.push_back(section.beside(laneOffset(shape, map.authored.driveOn, backward, fromKerb)));
            }
            if (backward) {
                std::ranges::reverse(line);
            }
            Lane& lane = map.lanes[firstLanes[index] + i] =
                laneAlong(line, road.speed, map.authored.speedZones);
            lane.width = static_cast<float>(road.laneWidth);
            lane.road = static_cast<std::int32_t>(index);
            lane.backward = backward;
            lane.fromKerb = static_cast<std::uint8_t>(fromKerb);
            lane.abreast = static_cast<std::uint8_t>(backward ? road.backward : road.forward);
            lane.oncoming = static_cast<std::uint8_t>(backward ? road.forward : road.backward);
        }
    });
    return firstLanes;
}

Arm armAt(const RoadNetwork& network, RoadEnd end, LaneIndex firstLane) {
    Arm arm{end.road, end.atRoadEnd};
    const Road& road = network.roadOf(end);
    for (int i = 0; i < road.forward + road.backward; ++i) {
        ((i < road.forward) == end.atRoadEnd ? arm.in : arm.out).push_back(firstLane + i);
    }
    return arm;
}

/// The strictest control that any of the nodes asks for.
Control controlOf(const AuthoredMap& map, const Cluster& cluster) {
    for (const Control control :
         {Control::Signal, Control::AllWayStop, Control::Priority, Control::Uncontrolled}) {
        if (std::ranges::any_of(cluster.nodes,
                                [&](std::int32_t node) { return map.nodes[node].control == control; })) {
            return control;
        }
    }
    return Control::Priority;
}

bool touchesEdge(const RoadNetwork& network, const Cluster& cluster) {
    return std::ranges::any_of(cluster.nodes, [&](std::int32_t node) { return network.isEdge(node); });
}

Junction junctionOf(const RoadNetwork& network, const Map& map, const Cluster& cluster,
                    std::span<const LaneIndex> firstLanes) {
    Junction junction{.name = map.authored.nodes[cluster.nodes.front()].id,
                      .nodes = cluster.nodes,
                      .innerRoads = cluster.innerRoads};
    for (const std::int32_t node : cluster.nodes) {
        junction.at += map.authored.nodes[node].at / static_cast<double>(cluster.nodes.size());
    }
    for (const RoadEnd end : cluster.arms) {
        junction.arms.push_back(armAt(network, end, firstLanes[end.road]));
    }
    std::ranges::stable_sort(junction.arms, {}, [&](const Arm& arm) {
        const RoadShape& shape = map.roads[arm.road];
        return headingOf(Vec2(sectionFrom(shape, endOf(arm), trimAt(shape, endOf(arm))).at - junction.at));
    });
    if (junction.arms.size() < 2) {
        junction.kind = touchesEdge(network, cluster) ? JunctionKind::Edge : JunctionKind::Turnaround;
    } else {
        junction.kind = junction.arms.size() == 2 ? JunctionKind::Joint : JunctionKind::Crossing;
        junction.control = controlOf(map.authored, cluster);
    }
    return junction;
}

std::vector<Vec3> pathOf(const Map& map, const Junction& junction, const LaneLink& link) {
    const Movement& movement = *link.movement;
    const Lane& from = map.lanes[link.from];
    const Lane& to = map.lanes[link.to];
    const PathEnd start{from.pointAt(from.length), from.directionAt(from.length)};
    const PathEnd end{to.pointAt(0), to.directionAt(0)};
    if (const std::span<const Vec3> via = authoredPath(map, junction, from, to); !via.empty()) {
        return guidedPath(start, end, via);
    }
    const bool loopsBack = movement.fromArm == movement.toArm && movement.through.empty();
    return loopsBack ? turnaroundPath(start, end, junction.at)
                     : turnPath(start, end, guideFor(map, junction, movement, from, to));
}

std::vector<Lane> turnsOf(const RoadNetwork& network, const Map& map, Junction& junction) {
    const std::vector<Movement> movements = findMovements(network, map, junction);
    const std::vector<ArmRule> rules = ruleArms(map, junction);
    std::vector<Lane> turns;
    for (const LaneLink& link : linkLanes(map, junction, movements)) {
        const Movement& movement = *link.movement;
        const Lane& from = map.lanes[link.from];
        const Lane& to = map.lanes[link.to];
        Lane& turn = turns.emplace_back(laneAlong(
            pathOf(map, junction, link), std::max(from.speedLimit, to.speedLimit), map.authored.speedZones));
        turn.width = std::min(from.width, to.width);
        turn.from = link.from;
        turn.firstNext = link.to;
        turn.nextCount = 1;
        turn.direction = movement.direction;
        const bool crosses =
            turn.direction == farTurn(map.authored.driveOn) || turn.direction == TurnDirection::Back;
        const bool inTurn = junction.control == Control::AllWayStop;
        turn.rightOfWay = rules[movement.fromArm].rightOfWay + (inTurn || crosses ? 0 : 1);
        turn.signalGroup = rules[movement.fromArm].signalGroup;
    }

    return turns;
}

/// Appends a junction's turns to the lanes, and ties its arms' lanes to them or to the map's edge.
void addTurns(Map& map, std::int32_t index, std::vector<Lane> turns, bool atEdge) {
    Junction& junction = map.junctions[index];
    junction.firstTurn = static_cast<LaneIndex>(map.lanes.size());
    junction.turnCount = static_cast<std::int32_t>(turns.size());
    for (const Arm& arm : junction.arms) {
        for (const LaneIndex lane : arm.in) {
            map.lanes[lane].junction = index;
            map.lanes[lane].isExit = atEdge && std::ranges::count(turns, lane, &Lane::from) == 0;
        }
        for (const LaneIndex lane : arm.out) {
            map.lanes[lane].startJunction = index;
            map.lanes[lane].isEntry = atEdge && std::ranges::count(turns, lane, &Lane::firstNext) == 0;
        }
    }
    for (Lane& turn : turns) {
        if (Lane& from = map.lanes[turn.from]; from.nextCount++ == 0) {
            from.firstNext = static_cast<LaneIndex>(map.lanes.size());
        }
        turn.junction = index;
        map.lanes.push_back(std::move(turn));
    }
}

void addJunctions(Map& map, const RoadNetwork& network, const Workers& workers) {
    const std::vector<Cluster> clusters = layOutJunctions(network, map.roads, workers);
    const std::vector<LaneIndex> firstLanes = addRoadLanes(map, workers);
    map.junctions.resize(clusters.size());
    std::vector<std::vector<Lane>> turns(clusters.size());
    workers.forEach(clusters.size(), [&](std::size_t i) {
        map.junctions[i] = junctionOf(network, map, clusters[i], firstLanes);
        turns[i] = turnsOf(network, map, map.junctions[i]);
    });
    for (std::int32_t i = 0; i < std::ssize(clusters); ++i) {
        addTurns(map, i, std::move(turns[i]), touchesEdge(network, clusters[i]));
    }
}

/// Sweeps one turn for each size. It writes only to that turn, and reads only `fits` of other turns.
Sizes sweepForEachSize(Map& map, LaneIndex turn, std::vector<Sweep>& sweeps, std::vector<Clash>& clashes) {
    Lane& lane = map.lanes[turn];
    Junction& junction = map.junctions[lane.junction];
    const Lane& from = map.lanes[lane.from];
    const Lane& onto = map.lanes[lane.firstNext];
    lane.firstBorrowed = static_cast<std::int32_t>(junction.borrowed.size());
    Sizes fits;
    for (const SizeClass size : kSizes) {
        const bool reached = from.fits.has(size) && onto.fits.has(size);
        Sweep& sweep = sweeps.emplace_back(sweepTurn(map.lanes, turn, chassisOf(size)));
        if (!sweep.drivable || !from.passes.has(size) || !onto.passes.has(size)) {
            lane.passes.remove(size);
        }
        // A size that only squeezes through a joint must not make all others ask for it.
        if (!lane.passes.has(size) || (!reached && junction.kind == JunctionKind::Joint)) {
            sweep = {};
            continue;
        }
        if (reached) {
            fits.add(size);
        }
        std::ranges::copy(findClashes(map, turn, size, sweep, clashes),
                          std::back_inserter(junction.borrowed));
    }
    lane.borrowedCount = static_cast<std::int32_t>(junction.borrowed.size()) - lane.firstBorrowed;
    return fits;
}

/// Sweeps each turn, to learn who can drive it, what it conflicts with and what else it would strike.
void sweepJunctions(Map& map, const Workers& workers) {
    fitRoadLanes(map);
    std::vector<std::vector<Clash>> found(map.junctions.size());
    std::vector<Sizes> fits(map.lanes.size());
    workers.forEach(map.junctions.size(), [&](std::size_t index) {
        Junction& junction = map.junctions[index];
        std::vector<Sweep> sweeps;
        for (LaneIndex turn = junction.firstTurn; turn < junction.firstTurn + junction.turnCount; ++turn) {
            fits[turn] = sweepForEachSize(map, turn, sweeps, found[index]);
        }
        findConflicts(junction, map.lanes, sweeps);
        fitSignalsToTurns(map, junction);
        findZips(map, junction, sweeps);
    });
    // Written only now, since the loop above reads the lanes of other junctions.
    for (std::size_t i = 0; i < map.lanes.size(); ++i) {
        map.lanes[i].fits = map.lanes[i].isTurn() ? fits[i] : map.lanes[i].fits;
    }
    fitUnderBridges(map, workers);
    std::vector<Clash> clashes = findRoadClashes(map, workers);
    for (const std::vector<Clash>& some : found) {
        clashes.insert(clashes.end(), some.begin(), some.end());
    }
    settleClashes(map, clashes);
}

void measureBounds(Map& map) {
    for (const RoadShape& shape : map.roads) {
        for (const Section& section : shape.sections) {
            map.bounds.add(Vec2(section.beside(shape.leftEdge)));
            map.bounds.add(Vec2(section.beside(shape.rightEdge)));
        }
    }
    for (const Building& building : map.authored.buildings) {
        map.bounds.add(boundsOf(building.outline));
    }
    for (const WallLine& wall : map.authored.walls) {
        map.bounds.add(boundsOf(wall.line));
    }
    for (const Prop& prop : map.authored.props) {
        map.bounds.add(Vec2(prop.at));
    }
    map.bounds.add(map.meshes.bounds());
    const bool meshesAreGround = std::ranges::any_of(
        map.authored.meshes, [](const PlacedMesh& mesh) { return mesh.ground && mesh.geometry; });
    const Bounds content = map.bounds.empty() ? Bounds{Vec2(0), Vec2(0)}.grown(kGroundMargin) : map.bounds;
    map.ground = map.authored.ground.value_or(meshesAreGround ? Bounds() : content.grown(kGroundMargin));
    map.bounds = map.bounds.empty() ? map.ground : map.bounds;
}

}  // namespace

Result<Map> compileMap(AuthoredMap authored, const Workers& workers) {
    Map map{.authored = std::move(authored)};
    const Result<RoadNetwork> network = RoadNetwork::resolve(map.authored);
    if (!network) {
        return failure(network.error());
    }
    for (std::size_t i = 0; i < map.authored.meshes.size(); ++i) {
        if (const Result<> fitting = checkPlacing(map.authored.meshes[i]); !fitting) {
            return failure(fmt::format("meshes[{}]", i), fitting.error().cause);
        }
    }
    map.meshes = MeshSurfaces(map.authored.meshes);
    map.roads = shapeRoads(*network, workers);
    addJunctions(map, *network, workers);
    map.strips = LaneStrips(map.lanes);
    sweepJunctions(map, workers);
    measureBounds(map);
    return map;
}

}  // namespace backlot
