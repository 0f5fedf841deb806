#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

namespace backlot {

// Metres: x east, y north, z up. World positions are doubles, since a float resolves only 1 mm at 10 km;
// floats hold directions and offsets from a local origin.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec2f = glm::vec2;
using Vec3f = glm::vec3;

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Things this many metres apart in height pass over each other.
inline constexpr double kOtherFloor = 1.8;

/// A point as a user gives it. Without a height it lies on the lowest walkable surface.
struct Place {
    Vec2 at{0};
    std::optional<double> z;

    bool operator==(const Place&) const = default;
};

template <class T>
constexpr T square(T value) {
    return value * value;
}

constexpr double toRadians(double degrees) {
    return degrees * (kPi / 180);
}

constexpr double toDegrees(double radians) {
    return radians * (180 / kPi);
}

/// Positive when `b` points to the left of `a`.
template <class T>
T cross(glm::vec<2, T> a, glm::vec<2, T> b) {
    return a.x * b.y - a.y * b.x;
}

template <class T>
glm::vec<2, T> leftOf(glm::vec<2, T> direction) {
    return {-direction.y, direction.x};
}

/// The unit vector along `v`, or `fallback` if it has no length.
inline Vec2 unitOr(Vec2 v, Vec2 fallback = {1, 0}) {
    const double length = glm::length(v);
    return length > 1e-9 ? v / length : fallback;
}

/// Radians from `a` to `b`, positive anticlockwise.
inline double angleBetween(Vec2 a, Vec2 b) {
    return std::atan2(cross(a, b), glm::dot(a, b));
}

inline Vec2 directionOf(double headingDegrees) {
    return {std::cos(toRadians(headingDegrees)), std::sin(toRadians(headingDegrees))};
}

/// Degrees anticlockwise from east, in [0, 360).
inline double headingOf(Vec2 direction) {
    return std::fmod(toDegrees(std::atan2(direction.y, direction.x)) + 360, 360);
}

/// An axis-aligned rectangle; empty until a point is added.
struct Bounds {
    Vec2 min{kInfinity};
    Vec2 max{-kInfinity};

    bool empty() const { return min.x > max.x; }
    Vec2 centre() const { return empty() ? Vec2(0) : (min + max) / 2.0; }
    Vec2 size() const { return empty() ? Vec2(0) : max - min; }
    Bounds grown(double margin) const { return {min - margin, max + margin}; }
    bool contains(Vec2 p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
    bool overlaps(const Bounds& b) const {
        return min.x <= b.max.x && b.min.x <= max.x && min.y <= b.max.y && b.min.y <= max.y;
    }
    void add(Vec2 p) { add(Bounds{p, p}); }
    void add(const Bounds& b) {
        min = {std::min(min.x, b.min.x), std::min(min.y, b.min.y)};
        max = {std::max(max.x, b.max.x), std::max(max.y, b.max.y)};
    }
    bool operator==(const Bounds&) const = default;
};

}  // namespace backlot
