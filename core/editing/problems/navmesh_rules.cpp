#include "core/editing/footing.h"
#include "core/editing/nav_probe.h"
#include "core/editing/problems/rules.h"
#include "core/editing/seating.h"
#include "core/map/level/level_navmesh.h"
#include "core/peds/ped.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

/// The tiles round what a designer can shut in by mistake. A town's courtyards are meant to be closed.
std::vector<nav::TileKey> tilesToSurvey(const Survey& survey, const nav::NavMesh& mesh) {
    constexpr std::size_t kMostTiles = 150;
    const SceneIndex& index = survey.index;
    std::set<nav::TileKey> keys;
    for (const SceneIndex::Entry entry : index.near(survey.assets.map.bounds)) {
        if (entry.kind != ItemKind::Wall && entry.kind != ItemKind::Mesh && entry.kind != ItemKind::NavArea) {
            continue;
        }
        const Bounds bounds = index.boundsOf({index.refOf(entry)}).grown(2);
        const Vec2 across = bounds.size() / mesh.settings().tileSize + 1.0;
        if (across.x * across.y + static_cast<double>(keys.size()) <= kMostTiles) {
            std::ranges::copy(mesh.tilesIn({bounds.min, bounds.max}), std::inserter(keys, keys.end()));
        }
    }
    return {keys.begin(), keys.end()};
}

/// Where a walker makes for, and how near to that counts as there.
struct Destination {
    nav::Spot spot;
    const Building* building = nullptr;
};

std::optional<Destination> destinationOf(const Scene& scene, const Target& goal) {
    if (const auto* place = std::get_if<Place>(&goal)) {
        return Destination{{place->at, place->z}};
    }
    const auto* id = std::get_if<std::string>(&goal);
    // A vehicle or another crowd may well have moved by the time that it matters.
    const Building* building = id ? findById(scene.setup.map.buildings, *id) : nullptr;
    return building ? std::optional(Destination{{boundsOf(building->outline).centre()}, building})
                    : std::nullopt;
}

struct Errand {
    ItemRef who;
    double radius = 0;  ///< m
    nav::Spot start;
    double spread = 0;  ///< m from `start` within which it finds ground
    Target goal;
    std::function<void(Scene&, const Place&)> retarget;
};

/// Where a later order starts from is known only once the scene runs.
std::optional<Errand> firstWalkOf(const Survey& survey, const PedSetup& ped) {
    constexpr double kSpread = 5;  // m
    const std::vector<Command>& script = survey.assets.setup.script;
    const auto order = std::ranges::find(script, ped.id, &Command::actor);
    if (order == script.end() || order->action != Action::WalkTo || !ped.at ||
        vehicleSeating(survey.index.scene(), ped.id)) {
        return std::nullopt;
    }
    const auto retarget = [walk = *order](Scene& edited, const Place& place) {
        if (const auto found = std::ranges::find(edited.setup.script, walk);
            found != edited.setup.script.end()) {
            found->target = place;
        }
    };
    return Errand{{ItemKind::Ped, ped.id}, kPedRadius, {ped.at->at, ped.at->z}, kSpread,
                  order->target,           retarget};
}

void checkErrand(const Survey& survey, const Errand& errand, Problems& problems) {
    constexpr double kNearEnough = 3;  // m, and a walker's own width
    const Scene& scene = survey.index.scene();
    const std::optional<Destination> goal = destinationOf(scene, errand.goal);
    if (!goal) {
        return;
    }
    const nav::NavMesh& mesh = survey.assets.level->navMesh(errand.radius, Workers(1));
    const std::optional<Vec3> start = mesh.nearest(errand.start, errand.spread);
    const auto path =
        start ? pathUnlessCancelled(mesh, {Vec2(*start), start->z}, goal->spot, scene.setup.map.navmesh,
                                    survey.progress, errand.who.kind == ItemKind::Ped)
              : std::nullopt;
    if (!path || path->status != nav::PathStatus::Partial) {
        return;
    }
    const Vec3 end = path->points.back();
    const double gap = goal->building ? distanceOutside(goal->building->outline, Vec2(end))
                                      : glm::distance(Vec2(end), goal->spot.at);
    if (gap > kNearEnough + 2 * errand.radius) {
        problems.push_back(
            {"unreachable_goal",
             Severity::Warning,
             end,
             fmt::format("{} can come no nearer than {} to its goal", describe(errand.who), metresText(gap)),
             {errand.who},
             "Send It There Instead",
             [retarget = errand.retarget, end](Scene& edited) {
                 retarget(edited, {tidied(Vec2(end)), tidied(end.z)});
             }});
    }
}

}  // namespace

Problems findIslands(const Survey& survey) {
    constexpr double kSmallest = 10;  // m²; less is the top of some crate
    constexpr std::size_t kMostListed = 10;
    const AuthoredMap& map = survey.index.map();
    if (map.walls.empty() && map.meshes.empty() && map.navAreas.empty()) {
        return {};
    }
    const nav::NavMesh& mesh = survey.assets.level->navMesh(NavProfile::Ped, Workers(1));
    const std::vector<nav::TileKey> keys = tilesToSurvey(survey, mesh);
    if (!mesh.bake(keys, {}, [&](double) { return !survey.progress.cancelled(); })) {
        return {};
    }
    Problems problems;
    for (const nav::Island& island : mesh.islands(keys)) {
        if (island.area >= kSmallest && problems.size() < kMostListed) {
            problems.push_back(
                {"navmesh_island", Severity::Note, island.at,
                 fmt::format("{:.0f} m² of the peds' navmesh has no way to the rest, at ({:.0f}, {:.0f}){}",
                             island.area, island.at.x, island.at.y,
                             island.at.z > 1 ? " and " + metresText(island.at.z) + " up" : "")});
        }
    }
    return problems;
}

Problems findUnreachableGoals(const Survey& survey) {
    const Scene& scene = survey.index.scene();
    const bool wallsMayOpen = !std::ranges::all_of(scene.setup.map.buildings, &Building::standing) ||
                              std::ranges::count(scene.setup.script, Action::Demolish, &Command::action) > 0;
    Problems problems;
    for (const CrowdSetup& crowd : scene.setup.crowds) {
        // The navmesh has every building on it, and a crowd may find one gone.
        if (crowd.area.empty() || crowd.count == 0 || wallsMayOpen) {
            continue;
        }
        const Bounds area = boundsOf(crowd.area);
        const auto retarget = [id = crowd.id](Scene& edited, const Place& place) {
            if (CrowdSetup* found = findById(edited.setup.crowds, id)) {
                found->goal = place;
            }
        };
        checkErrand(survey,
                    {{ItemKind::Crowd, crowd.id},
                     scene.setup.unitOf(crowd).radius,
                     {area.centre(), crowd.floor},
                     glm::length(area.size()) / 2,
                     crowd.goal,
                     retarget},
                    problems);
    }
    for (const PedSetup& ped : scene.setup.peds) {
        if (const std::optional<Errand> walk = firstWalkOf(survey, ped)) {
            checkErrand(survey, *walk, problems);
        }
    }
    return problems;
}

}  // namespace backlot::edit
