#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <vector>

// What a navmesh is baked from. Metres: x east, y north, z up.

namespace backlot::nav {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

/// Where two surfaces lie within a step of each other, the later area here wins.
enum class Area : std::uint8_t { Grass, Road, Pavement, Crossing, Blocked };
inline constexpr std::size_t kWalkableAreas = 4;

struct Box {
    Vec2 min{0};
    Vec2 max{0};
};

/// Walkable only on the side from which its corners run anticlockwise.
struct Triangle {
    std::array<Vec3, 3> corners{};
    Area area = Area::Grass;
};

/// An upright prism, convex or not. A Blocked one is solid: it has walls, and no navmesh inside or on top.
/// Any other paints its area on the walkable surfaces inside it.
struct Volume {
    std::vector<Vec2> outline;
    double bottom = 0;
    double top = 0;
    Area area = Area::Blocked;
};

/// A way between two points that is no surface: a ladder, a jump, a lift.
struct Link {
    Vec3 from{0};
    Vec3 to{0};
    bool bothWays = true;
    double reach = 1;  ///< m from each end within which it finds the navmesh
};

struct Geometry {
    std::vector<Triangle> triangles;
    std::vector<Volume> volumes;  ///< Later ones paint over earlier ones.
    std::vector<Link> links;
};

}  // namespace backlot::nav
