#include "core/map/level/headroom.h"

#include "core/base/polygon.h"
#include "core/map/sweep.h"

namespace backlot {
namespace {

constexpr double kLowest = 0.3;     // m above the lane
constexpr double kHeadroom = 3.95;  // m

/// Cuts a polygon down to where one coordinate, times `sign`, is at most `limit`.
void clip(std::vector<Vec3>& polygon, int axis, double sign, double limit) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 from = polygon[i];
        const Vec3 to = polygon[(i + 1) % polygon.size()];
        const double fromBeyond = from[axis] * sign - limit;
        const double toBeyond = to[axis] * sign - limit;
        if (fromBeyond <= 0) {
            kept.push_back(from);
        }
        if ((fromBeyond <= 0) != (toBeyond <= 0)) {
            kept.push_back(glm::mix(from, to, fromBeyond / (fromBeyond - toBeyond)));
        }
    }
    polygon = std::move(kept);
}

bool intrudes(const LevelTriangle& triangle, const Strip& strip) {
    // A car cuts the inside of a bend.
    const double halfWidth = std::min(1.3 + 5.0 * strip.curvature, 2.2);
    const Vec3 run = strip.end - strip.start;
    const double length = std::max(glm::length(Vec2(run)), 1e-3);
    const Vec2 along = Vec2(run) / length;
    const Vec3 low(0, -halfWidth, kLowest);
    const Vec3 high(length, halfWidth, kHeadroom);
    std::array<Vec3, 3> corners{};
    std::ranges::transform(triangle.corners, corners.begin(), [&](Vec3 corner) {
        const Vec3 offset = corner - strip.start;
        const double ahead = glm::dot(Vec2(offset), along);
        return Vec3(ahead, cross(along, Vec2(offset)), offset.z - run.z * ahead / length);
    });
    if (glm::any(glm::lessThan(glm::max(glm::max(corners[0], corners[1]), corners[2]), low)) ||
        glm::any(glm::greaterThan(glm::min(glm::min(corners[0], corners[1]), corners[2]), high))) {
        return false;
    }
    std::vector<Vec3> polygon(corners.begin(), corners.end());
    for (int axis = 0; axis < 3; ++axis) {
        clip(polygon, axis, 1, high[axis]);
        clip(polygon, axis, -1, -low[axis]);
    }
    return !polygon.empty();
}

}  // namespace

void keepLanesOpen(std::vector<LevelTriangle>& triangles, std::size_t first, const Map& map) {
    Bounds bounds;
    for (const LevelTriangle& triangle : std::span(triangles).subspan(first)) {
        std::ranges::for_each(triangle.corners, [&](Vec3 corner) { bounds.add(Vec2(corner)); });
    }
    if (bounds.empty()) {
        return;
    }
    std::vector<std::uint32_t> near = map.strips.near(bounds);
    std::erase_if(near, [&](std::uint32_t index) {
        const Strip& strip = map.strips.all()[index];
        return !boundsOf(std::array{Vec2(strip.start), Vec2(strip.end)})
                    .grown(chassisOf(SizeClass::Large).width)
                    .overlaps(bounds);
    });
    const auto blocks = [&](const LevelTriangle& triangle) {
        return std::ranges::any_of(
            near, [&](std::uint32_t index) { return intrudes(triangle, map.strips.all()[index]); });
    };
    triangles.erase(
        std::remove_if(triangles.begin() + static_cast<std::ptrdiff_t>(first), triangles.end(), blocks),
        triangles.end());
}

}  // namespace backlot
