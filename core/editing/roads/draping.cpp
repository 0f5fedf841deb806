#include "core/editing/roads/draping.h"

#include "core/editing/roads/reshaping.h"
#include "core/editing/scene_index.h"
#include "core/editing/shapes.h"

namespace backlot::edit {

std::optional<double> terrainAt(const MeshSurfaces& terrain, Vec2 point) {
    const std::vector<double> floors = terrain.floorsAt(point);
    return floors.empty() ? std::nullopt : std::optional(floors.back());
}

namespace {

/// Raises the front of a line out to `radius`, from where it comes back down.
void raiseEnd(std::vector<Vec3>& line, double rise, double radius) {
    constexpr double kRamp = 25;  // m
    // More than a floor up is a wall or a cliff, which the road must not climb.
    if (rise >= kOtherFloor) {
        return;
    }
    const Vec2 end(line.front());
    for (Vec3& point : line) {
        point.z += rise * std::clamp(1 - (glm::distance(Vec2(point), end) - radius) / kRamp, 0.0, 1.0);
    }
}

/// A dead end's turnaround lies level with its node. This raises the end of a line, which is its front, until
/// that clears the slope beside and beyond it.
void clearTurnaround(std::vector<Vec3>& line, const MeshSurfaces& terrain, double above) {
    constexpr double kRadius = 8;  // m
    const Vec3 end = line.front();
    const double outward = headingOf(Vec2(end - line[1]));
    double rise = 0;
    for (int degrees = -90; degrees <= 90; degrees += 30) {
        if (const auto height = terrainAt(terrain, Vec2(end) + directionOf(outward + degrees) * kRadius)) {
            rise = std::max(rise, *height + above - end.z);
        }
    }
    raiseEnd(line, rise, kRadius);
}

/// A junction's surface is spanned between its arms, so a summit would show through. This raises the end of
/// a line, which is its front, by as much as the terrain bulges there.
void clearJunction(std::vector<Vec3>& line, const MeshSurfaces& terrain) {
    constexpr double kRadius = 12;  // m
    const Vec2 centre(line.front());
    const std::optional<double> middle = terrainAt(terrain, centre);
    double bulge = 0;
    for (int degrees = 0; middle && degrees < 180; degrees += 30) {
        const std::optional<double> one = terrainAt(terrain, centre + directionOf(degrees) * kRadius);
        const std::optional<double> other = terrainAt(terrain, centre - directionOf(degrees) * kRadius);
        bulge = one && other ? std::max(bulge, *middle - (*one + *other) / 2) : bulge;
    }
    raiseEnd(line, bulge, kRadius);
}

bool liesOn(const MeshSurfaces& terrain, const AuthoredMap& map, const Road& road) {
    bool over = false;
    for (const Section& section : shapeIn(map, road).sections) {
        const std::optional<double> height = terrainAt(terrain, Vec2(section.at));
        if (height && std::abs(section.at.z - *height) >= kOtherFloor) {
            return false;
        }
        over = over || height;
    }
    return over;
}

/// The heights of the terrain under the lowest and the highest point.
std::optional<Vec2> footingOn(const MeshSurfaces& terrain, std::span<const Vec2> points) {
    std::optional<Vec2> span;
    for (const Vec2 point : points) {
        if (const std::optional<double> height = terrainAt(terrain, point)) {
            span = span ? Vec2(std::min(span->x, *height), std::max(span->y, *height)) : Vec2(*height);
        }
    }
    return span;
}

template <class Item>
std::vector<Vec2> planOf(const Item& item) {
    std::vector<Vec2> points;
    forEachPoint(item, [&](const auto& point) { points.emplace_back(point); });
    return points;
}

/// Null for an item that has no height, or takes it from the ground anyway.
template <class Item>
double* baseOf(Item& item) {
    if constexpr (std::is_same_v<Item, CrowdSetup>) {
        return item.floor ? &*item.floor : nullptr;
    } else if constexpr (requires { item.floor; }) {
        return &item.floor;
    } else if constexpr (std::is_same_v<Item, Prop>) {
        return &item.at.z;
    } else if constexpr (std::is_same_v<Item, VehicleSetup>) {
        return item.at.z ? &*item.at.z : nullptr;
    } else if constexpr (std::is_same_v<Item, PedSetup>) {
        return item.at && item.at->z ? &*item.at->z : nullptr;
    } else {
        return nullptr;
    }
}

template <class Item>
void keepOnTerrain(const Item& before, Item& after, const MeshSurfaces& terrain) {
    constexpr double kOnIt = 0.5;  // m, since a road lies a little above it
    double* base = baseOf(after);
    if (base == nullptr || before.id != after.id || before == after) {
        return;
    }
    const std::optional<Vec2> was = footingOn(terrain, planOf(before));
    const std::optional<Vec2> is = footingOn(terrain, planOf(after));
    if (!was || !is || std::abs(*base - was->x) > kOnIt) {
        return;
    }
    *base = tidied(*base + is->x - was->x);
    if constexpr (requires {
                      after.height;
                      after.floor;
                  }) {
        after.height = tidied(std::max(after.height - (was->y - was->x), kOnIt) + is->y - is->x);
    }
}

}  // namespace

void drapeRoad(Scene& scene, const std::string& road, const MeshSurfaces& terrain, double lift) {
    constexpr double kStep = 3;  // m between samples
    constexpr double kTolerance =
        0.1;  // m; the road lies this far up, so that the terrain never shows through
    AuthoredMap& map = scene.setup.map;
    Road* found = findById(map.roads, road);
    if (!found) {
        return;
    }
    const RoadShape shape = shapeIn(map, *found);
    const int steps = std::max(1, static_cast<int>(shape.length() / kStep));
    std::vector<Vec3> line;
    bool overTerrain = false;
    for (int step = 0; step <= steps; ++step) {
        const Section section = shape.sectionAt(shape.length() * step / steps);
        std::optional<double> highest;
        for (const double lanes : {shape.leftEdge, 0.0, shape.rightEdge}) {
            highest = std::max(highest, terrainAt(terrain, Vec2(section.beside(lanes))));
        }
        overTerrain = overTerrain || highest;
        line.emplace_back(Vec2(section.at), highest ? *highest + kTolerance + lift : section.at.z);
    }
    if (!overTerrain) {
        return;
    }
    const SceneIndex index(scene, SceneIndex::Scope::Roads);
    for (int end = 0; end < 2; ++end) {
        if (index.roadsNear(Vec2(line.front()), kStep).size() == 1) {
            clearTurnaround(line, terrain, kTolerance + lift);
        } else if (index.roadsAt(end == 0 ? found->from : found->to).size() > 2) {
            clearJunction(line, terrain);
        }
        std::ranges::reverse(line);
    }
    line = simplified(line, kTolerance);
    findById(map.nodes, found->from)->at.z = tidied(line.front().z);
    findById(map.nodes, found->to)->at.z = tidied(line.back().z);
    found->curve = Curve::Rounded;
    found->via.clear();
    for (const Vec3 point : std::span(line.begin() + (shape.stopsShort[0] ? 0 : 1),
                                      line.end() - (shape.stopsShort[1] ? 0 : 1))) {
        found->via.push_back({tidied(Vec2(point)), tidied(point.z)});
    }
}

void drapeRoundNodes(Scene& scene, const std::set<std::string>& nodes, const MeshSurfaces& terrain) {
    std::vector<std::string> lying;
    for (const Road& road : scene.setup.map.roads) {
        if ((nodes.contains(road.from) || nodes.contains(road.to)) &&
            liesOn(terrain, scene.setup.map, road)) {
            lying.push_back(road.id);
        }
    }
    for (const std::string& road : lying) {
        drapeRoad(scene, road, terrain);
    }
}

void followTerrain(const Scene& before, Scene& after, const MeshSurfaces& terrain) {
    // What moves with the meshes keeps its place on them.
    if (terrain.triangles().empty() || before.setup.map.meshes != after.setup.map.meshes) {
        return;
    }
    const AuthoredMap& was = before.setup.map;
    const AuthoredMap& is = after.setup.map;
    std::set<std::string> movedNodes;
    for (std::size_t i = 0; i < std::min(was.nodes.size(), is.nodes.size()); ++i) {
        if (was.nodes[i].at != is.nodes[i].at) {
            movedNodes.insert(is.nodes[i].id);
        }
    }
    for (std::size_t i = 0; i < std::min(was.roads.size(), is.roads.size()); ++i) {
        const Road& old = was.roads[i];
        const bool moved = old != is.roads[i] || movedNodes.contains(old.from) || movedNodes.contains(old.to);
        if (moved && liesOn(terrain, was, old)) {
            drapeRoad(after, old.id, terrain);
        }
    }
    forEachList(
        [&](ItemKind /*kind*/, const auto& olds, auto& items) {
            for (std::size_t i = 0; i < std::min(olds.size(), items.size()); ++i) {
                keepOnTerrain(olds[i], items[i], terrain);
            }
        },
        before, after);
}

}  // namespace backlot::edit
