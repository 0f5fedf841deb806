#pragma once

#include "navmesh/navmesh.h"

#include <glm/geometric.hpp>

#include <thread>

namespace backlot::nav::test {

/// A rectangle that rises from `z` at its west side to `eastZ`.
inline void addRamp(Geometry& geometry, Box box, double z, double eastZ, Area area = Area::Grass) {
    const Vec3 a(box.min, z);
    const Vec3 b(box.max.x, box.min.y, eastZ);
    const Vec3 c(box.max, eastZ);
    const Vec3 d(box.min.x, box.max.y, z);
    geometry.triangles.push_back({{a, b, c}, area});
    geometry.triangles.push_back({{a, c, d}, area});
}

inline void addFloor(Geometry& geometry, Box box, double z = 0, Area area = Area::Grass) {
    addRamp(geometry, box, z, z, area);
}

inline void addBlock(Geometry& geometry, Box box, Area area = Area::Blocked) {
    geometry.volumes.push_back(
        {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 0, 3, area});
}

inline Geometry field(double halfWidth) {
    Geometry geometry;
    addFloor(geometry, {Vec2(-halfWidth), Vec2(halfWidth)});
    return geometry;
}

inline NavMesh meshOf(const Geometry& geometry, double radius = 0.5, std::filesystem::path cache = {}) {
    return {indexGeometry(geometry), walkerProfile(radius), std::move(cache)};
}

/// Odd indices on a second thread, and from the last to the first.
inline void onTwoThreads(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto half = [&](std::size_t parity) {
        for (std::size_t i = count; i-- > 0;) {
            if (i % 2 == parity) {
                work(i);
            }
        }
    };
    const std::jthread other(half, 1);
    half(0);
}

}  // namespace backlot::nav::test
