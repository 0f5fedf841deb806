#include "widgets/viewport/navmesh_overlay.h"

#include "core/map/level/level_navmesh.h"
#include "widgets/viewport/navmesh_stages.h"

#include <mutex>

namespace backlot::ui {
namespace {

constexpr Vec3 kOverlayLift{0, 0, 0.08};

Bounds wantedBy(const Camera& camera, double metres) {
    const Bounds reach = Bounds{Vec2(camera.target), Vec2(camera.target)}.grown(metres);
    Bounds seen;
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        seen.add(glm::clamp(Vec2(camera.groundAt(corner * camera.size)), reach.min, reach.max));
    }
    return seen;
}

void addTile(Mesh& mesh, const nav::Tile& tile) {
    const auto colourOf = [](nav::Area area) {
        return kAreaStyles.at(static_cast<std::size_t>(area)).colour;
    };
    for (const nav::Triangle& triangle : tile.triangles) {
        const auto& [a, b, c] = triangle.corners;
        mesh.add(Layer::Overlay, std::array{a + kOverlayLift, b + kOverlayLift, c + kOverlayLift},
                 withAlpha(colourOf(triangle.area), 0x68));
    }
    for (const nav::Polygon& polygon : tile.polygons) {
        for (std::size_t i = 0; i < polygon.cornerCount; ++i) {
            const bool wall = polygon.neighbours[i] == nav::kWall;
            mesh.addLine(Layer::OverlayEdges, polygon.corners[i] + kOverlayLift,
                         polygon.corners[(i + 1) % polygon.cornerCount] + kOverlayLift,
                         wall ? 0xE0FFFFFF : withAlpha(colourOf(polygon.area), 0x50));
        }
    }
}

}  // namespace

NavMeshOverlay::NavMeshOverlay(std::shared_ptr<const Assets> assets, const NavMeshView& view)
    : assets_(std::move(assets)), view_(view),
      radius_(assets_->setup.crowds.empty() ? UnitType().radius
                                            : assets_->setup.unitOf(assets_->setup.crowds.front()).radius) {
    if (view_.profile) {
        radius_ = assets_->map.authored.navmesh.of(*view_.profile).agentRadius;
    }
}

std::shared_ptr<const Mesh> NavMeshOverlay::bake(const Bounds& box) const {
    const Workers workers;
    const LevelNavMesh& level = *assets_->level;
    const nav::NavMesh& navMesh =
        view_.profile ? level.navMesh(*view_.profile, workers) : level.navMesh(radius_, workers);
    const std::vector<nav::TileKey> keys = navMesh.tilesIn({box.min, box.max});
    auto mesh = std::make_shared<Mesh>(box);
    std::mutex adding;
    std::size_t done = 0;
    workers.forEach(keys.size(), [&](std::size_t i) {
        if (progress_->cancelled()) {
            return;
        }
        try {
            const bool finished = view_.stage == NavStage::Polygons;
            const nav::Tile* tile = finished ? &navMesh.tile(keys[i]) : nullptr;
            const nav::Stages stages = finished ? nav::Stages() : navMesh.stages(keys[i]);
            const std::scoped_lock lock(adding);
            finished ? addTile(*mesh, *tile) : addStage(*mesh, stages, view_.stage);
            progress_->report("Baking the navmesh",
                              static_cast<double>(++done) / static_cast<double>(keys.size()));
        } catch (const std::runtime_error&) {
            // A tile that is too intricate stays bare. Baking the whole map, or asking about it, says why.
            const std::scoped_lock lock(adding);
            ++done;
        }
    });
    return mesh;
}

NavMeshOverlay::~NavMeshOverlay() {
    if (progress_) {
        progress_->cancel();
    }
}

void NavMeshOverlay::update(const Camera& camera, bool wait) {
    const auto collect = [&] {
        if (job_.valid() && (wait || job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
            mesh_ = job_.get();
        }
    };
    collect();
    const Bounds wanted = wantedBy(camera, reach());
    if (job_.valid() || (asked_.contains(wanted.min) && asked_.contains(wanted.max))) {
        return;
    }
    asked_ = wanted.grown(16);
    progress_ = std::make_unique<Progress>();
    job_ = std::async(std::launch::async, [this, box = asked_] { return bake(box); });
    collect();
}

}  // namespace backlot::ui
