#include "core/editing/limits.h"

#include "core/editing/shapes.h"
#include "core/map/mesh_limits.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

struct Reach {
    Bounds extent;
    double highest = 0;  ///< m above or below zero
};

Reach reachOf(const Scene& scene) {
    Reach reach;
    forEachList(
        [&](ItemKind, const auto& list) {
            for (const auto& item : list) {
                forEachPoint(item, [&](const auto& point) {
                    reach.extent.add(Vec2(point));
                    if constexpr (requires { point.z; }) {
                        reach.highest = std::max(reach.highest, std::abs(point.z));
                    }
                });
            }
        },
        scene);
    return reach;
}

}  // namespace

void keepGroundFitting(const Scene& before, Scene& after) {
    constexpr double kMargin = 50;  // m
    std::optional<Bounds>& ground = after.setup.map.ground;
    const auto hasTerrain = [](const Scene& scene) {
        return std::ranges::any_of(scene.setup.map.meshes, &PlacedMesh::ground);
    };
    const auto holds = [&](const Bounds& extent) {
        return extent.empty() || (ground->contains(extent.min) && ground->contains(extent.max));
    };
    if (hasTerrain(after) && !hasTerrain(before)) {
        ground.reset();
    } else if (ground && !holds(reachOf(after).extent) && holds(reachOf(before).extent)) {
        const Bounds wanted = reachOf(after).extent.grown(kMargin);
        ground->add(Bounds{glm::floor(wanted.min), glm::ceil(wanted.max)});
    }
}

Scene newScene() {
    return sceneOf({.ground = Bounds{Vec2(-250), Vec2(250)}});
}

Result<> checkLimits(const Scene& scene) {
    auto [extent, highest] = reachOf(scene);
    extent.add(scene.setup.map.ground.value_or(Bounds()));
    if (const double across = std::max(extent.size().x, extent.size().y); !(across <= kMaxExtent)) {
        return failure("", fmt::format("that would make the scene {:.0f} km across; the limit is {} km",
                                       across / 1000, kMaxExtent / 1000));
    }
    if (!extent.empty() && (glm::length(extent.centre()) > kFurthestEdit || highest > kMaxHeight)) {
        return failure("", "that would lie too far from the origin");
    }
    for (const PlacedMesh& mesh : scene.setup.map.meshes) {
        if (Result<> fitting = checkPlacing(mesh); !fitting) {
            return fitting;
        }
    }
    if (scene.setup.peds.size() > kMaxPeds) {
        return failure("", fmt::format("a scene holds at most {} peds; a crowd can hold more", kMaxPeds));
    }
    std::int64_t units = 0;
    for (const CrowdSetup& crowd : scene.setup.crowds) {
        units += crowd.total();
    }
    if (units > kMaxUnits || scene.setup.crowds.size() > kMaxCrowds) {
        return failure(
            "", fmt::format("a scene holds at most {} crowds, with {} units in all", kMaxCrowds, kMaxUnits));
    }
    return {};
}

}  // namespace backlot::edit
