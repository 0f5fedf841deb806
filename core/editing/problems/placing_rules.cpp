#include "core/editing/footing.h"
#include "core/editing/problems/rules.h"
#include "core/editing/references.h"
#include "core/editing/seating.h"
#include "core/editing/shapes.h"
#include "core/editing/sketch.h"
#include "core/map/level/region.h"
#include "core/map/solids.h"
#include "core/map/sweep.h"

namespace backlot::edit {
namespace {

/// The pieces of lane on which a car would strike an upright prism.
std::vector<const Strip*> stripsThrough(const Map& map, const Outline& outline, double bottom, double top) {
    std::vector<const Strip*> struck;
    for (const std::uint32_t index : map.strips.near(boundsOf(outline))) {
        const Strip& strip = map.strips.all()[index];
        const Vec3 middle = (strip.start + strip.end) / 2.0;
        if (middle.z < top && middle.z + kOtherFloor > bottom &&
            overlaps(rectangleAt(Vec2(middle), unitOr(Vec2(strip.end - strip.start)), strip.to - strip.from,
                                 chassisOf(SizeClass::Car).width),
                     outline)) {
            struck.push_back(&strip);
        }
    }
    return struck;
}

std::vector<const Strip*> stripsThrough(const Map& map, const Building& building) {
    return stripsThrough(map, building.outline, building.floor, building.floor + building.height);
}

Vec3 pointNearest(const Strip& strip, const Outline& outline) {
    return glm::mix(strip.start, strip.end,
                    nearestShare(Vec2(strip.start), Vec2(strip.end), boundsOf(outline).centre()));
}

/// The roads near a building, with their pavements, and the turns between them.
std::vector<Shape> pavedRound(const Survey& survey, const Building& building) {
    const Map& map = survey.assets.map;
    std::vector<Shape> paved;
    const auto add = [&](const std::vector<Vec3>& band) {
        std::ranges::copy(regionOf({band.begin(), band.end()}), std::back_inserter(paved));
    };
    std::set<std::size_t> roads;
    std::set<LaneIndex> turns;
    for (const Strip* strip : stripsThrough(map, building)) {
        const Lane& lane = map.lanes[strip->lane];
        roads.insert(map.lanes[lane.isTurn() ? lane.from : strip->lane].road);
        if (lane.isTurn()) {
            turns.insert(strip->lane);
        }
    }
    for (const std::size_t road : roads) {
        const Figure figure = survey.index.figureOf({ItemKind::Road, road});
        add(bandAlong(figure.points, figure.width + 2 * map.authored.roads[road].pavement));
    }
    for (const LaneIndex turn : turns) {
        add(bandAlong(pointsOf(map.lanes[turn]), map.lanes[turn].width + 1));
    }
    return paved;
}

void replaceBuilding(Scene& scene, const std::string& id, Region parts) {
    constexpr double kSmallest = 4;  // m²
    std::erase_if(parts, [](const Shape& part) { return areaOf(part) < kSmallest || !part.holes.empty(); });
    const Building* found = findById(scene.setup.map.buildings, id);
    if (!found || parts.empty()) {
        eraseItems(scene, {{ItemKind::Building, id}});
        return;
    }
    IdMaker ids(scene);
    Building piece = *found;
    for (const Shape& part : parts) {
        piece.outline = part.outline;
        std::ranges::transform(piece.outline, piece.outline.begin(),
                               [](Vec2 corner) { return tidied(corner); });
        if (&part == &parts.front()) {
            *findById(scene.setup.map.buildings, id) = piece;
        } else {
            piece.id = ids.next(id);
            scene.setup.map.buildings.push_back(piece);
        }
    }
}

/// The least shift that frees an outline, on a widening spiral.
std::optional<Vec2> shiftToFree(const SceneIndex& index, const Outline& outline, double z,
                                const ItemRef& self) {
    constexpr int kRings = 60;
    for (int ring = 1; ring <= kRings; ++ring) {
        for (const Vec2 shift : circleAt(Vec2(0), ring * 0.5, 16)) {
            Outline moved = outline;
            std::ranges::for_each(moved, [&](Vec2& corner) { corner += shift; });
            if (!obstacleAt(index, moved, z, self)) {
                return shift;
            }
        }
    }
    return std::nullopt;
}

void checkSpawn(const SceneIndex& index, const ItemRef& ref, const Outline& outline, double z,
                Problems& problems) {
    const std::optional<ItemRef> obstacle = obstacleAt(index, outline, z, ref);
    // Of two that stand in each other, one is enough to move.
    if (!obstacle || (obstacle->kind == ref.kind && ref < *obstacle)) {
        return;
    }
    // A run moves a ped to the nearest walkable ground.
    Problem& problem =
        problems.emplace_back(Problem{"spawn_inside_geometry",
                                      ref.kind == ItemKind::Ped ? Severity::Warning : Severity::Error,
                                      {boundsOf(outline).centre(), z},
                                      describe(ref) + " starts inside " + describe(*obstacle),
                                      {ref}});
    if (const std::optional<Vec2> shift = shiftToFree(index, outline, z, ref)) {
        problem.fixName = "Move It Clear";
        problem.fix = [ref, shift](Scene& scene) { moveItems(scene, {ref}, {*shift}); };
    }
}

}  // namespace

Problems findWallsOnRoads(const Survey& survey) {
    const Map& map = survey.assets.map;
    Problems problems;
    for (const WallLine& wall : map.authored.walls) {
        for (const Solid& solid : solidsOf(wall)) {
            const std::vector<const Strip*> struck =
                stripsThrough(map, solid.outline, solid.bottom, solid.top);
            if (!struck.empty()) {
                const ItemRef ref{ItemKind::Wall, wall.id};
                const Strip& strip = *struck[0];
                problems.push_back({"wall_on_road",
                                    Severity::Warning,
                                    pointNearest(strip, solid.outline),
                                    describe(ref) + " bars " + describeLane(map, strip.lane),
                                    {ref}});
                break;
            }
        }
    }
    return problems;
}

Problems findBuildingsOnRoads(const Survey& survey) {
    const Map& map = survey.assets.map;
    Problems problems;
    for (const Building& building : map.authored.buildings) {
        const std::vector<const Strip*> struck = stripsThrough(map, building);
        if (struck.empty()) {
            continue;
        }
        const ItemRef ref{ItemKind::Building, building.id};
        const Region left = subtract(regionOf(building.outline), pavedRound(survey, building));
        const Strip& strip = *struck[0];
        problems.push_back({"building_on_road",
                            Severity::Error,
                            pointNearest(strip, building.outline),
                            describe(ref) + " stands on the road: " + describeLane(map, strip.lane),
                            {ref},
                            "Cut It Back",
                            [id = building.id, left](Scene& scene) { replaceBuilding(scene, id, left); }});
    }
    return problems;
}

Problems findBuriedSpawns(const Survey& survey) {
    const Scene& scene = survey.index.scene();
    Problems problems;
    for (const VehicleSetup& vehicle : scene.setup.vehicles) {
        checkSpawn(survey.index, {ItemKind::Vehicle, vehicle.id}, outlineOf(scene, vehicle),
                   vehicle.at.z.value_or(0), problems);
    }
    for (const PedSetup& ped : scene.setup.peds) {
        if (ped.at && !vehicleSeating(scene, ped.id)) {
            checkSpawn(survey.index, {ItemKind::Ped, ped.id}, outlineOfPedAt(ped.at->at),
                       ped.at->z.value_or(0), problems);
        }
    }
    for (const CrowdSetup& crowd : scene.setup.crowds) {
        for (const SceneIndex::Entry entry : survey.index.near(boundsOf(crowd.area))) {
            const Building* building =
                entry.kind == ItemKind::Building ? &scene.setup.map.buildings[entry.index] : nullptr;
            if (building && building->standing &&
                std::abs(building->floor - crowd.floor.value_or(0)) < kOtherFloor &&
                subtract(regionOf(crowd.area), regionOf(building->outline)).empty()) {
                const ItemRef ref{ItemKind::Crowd, crowd.id};
                problems.push_back({"spawn_inside_geometry",
                                    Severity::Warning,
                                    {boundsOf(crowd.area).centre(), 0},
                                    describe(ref) + " lies wholly inside " +
                                        describe(survey.index.refOf(entry)) + ", so its units start round it",
                                    {ref}});
            }
        }
    }
    return problems;
}

}  // namespace backlot::edit
