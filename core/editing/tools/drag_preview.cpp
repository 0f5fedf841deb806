#include "core/editing/tools/drag_preview.h"

#include "core/editing/excerpt.h"

namespace backlot::edit {
namespace {

/// More than these would not compile between two moves of the mouse, and are only outlined.
constexpr std::size_t kMostCompiledRoads = 80;

}  // namespace

DragPreview::DragPreview(const SceneIndex& index, const Selection& items)
    : items_(items), touched_(withAdjoiningRoads(index, items)),
      excerpt_(excerptOf(index, withAdjoiningRoads(index, touched_))), ground_(index.ground()) {
    for (const ItemRef& ref : touched_) {
        if (const auto entry = index.find(ref); entry && ref.kind == ItemKind::Road) {
            const Figure old = index.figureOf(*entry);
            const double pavements = 2 * index.map().roads[entry->index].pavement;
            before_.fills.push_back({bandAlong(old.points, old.width + pavements + 0.5), Ink::Erased});
        }
    }
}

Sketch DragPreview::after(const std::function<void(Scene&)>& change) const {
    Scene scene = excerpt_;
    change(scene);
    Sketch sketch = before_;
    const bool compiles = scene.setup.map.roads.size() <= kMostCompiledRoads;
    if (compiles && hasKind(touched_, ItemKind::Road)) {
        drawRoads(scene, sketch);
    }
    const SceneIndex index(scene, SceneIndex::Scope::Everything, ground_);
    for (const ItemRef& ref : compiles ? items_ : touched_) {
        if (const auto entry = index.find(ref); entry && !(compiles && ref.kind == ItemKind::Road)) {
            sketch.addFigure(index.figureOf(*entry), Ink::Selected);
        }
    }
    return sketch;
}

void DragPreview::drawRoads(const Scene& scene, Sketch& sketch) const {
    const Result<Map> map = compileMap({.driveOn = scene.setup.map.driveOn,
                                        .nodes = scene.setup.map.nodes,
                                        .roads = scene.setup.map.roads,
                                        .bans = scene.setup.map.bans},
                                       workers_);
    if (!map) {
        return;
    }
    const auto isTouched = [&](std::size_t road) {
        return touched_.contains({ItemKind::Road, map->authored.roads[road].id});
    };
    for (std::size_t road = 0; road < map->roads.size(); ++road) {
        if (const RoadShape& shape = map->roads[road]; isTouched(road) && shape.hasLanes()) {
            sketch.addRoad(shape, shape.start, shape.end);
        }
    }
    for (const Junction& junction : map->junctions) {
        if (std::ranges::any_of(junction.arms, isTouched, &Arm::road)) {
            sketch.addJunction(*map, junction);
        }
    }
}

}  // namespace backlot::edit
