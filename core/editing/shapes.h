#pragma once

#include "core/editing/items.h"
#include "core/map/mesh_surfaces.h"

// Where items lie, and how they are moved and reshaped.

namespace backlot::edit {

inline constexpr double kFurthestEdit = 8e5;  // m from the origin

/// Calls `visit` with each point that an item holds, a Vec2 or a Vec3. A road's ends belong to its nodes.
template <class Item, class Visit>
void forEachPoint(Item& item, Visit visit) {
    const auto each = [&](auto& points) { std::ranges::for_each(points, visit); };
    if constexpr (requires { item.via; }) {
        std::ranges::for_each(item.via, [&](auto& place) { visit(place.at); });
    } else if constexpr (requires { item.outline; }) {
        each(item.outline);
    } else if constexpr (requires { item.line; }) {
        each(item.line);
    } else if constexpr (requires { item.goal; }) {
        each(item.area);
    } else if constexpr (requires { item.bothWays; }) {
        visit(item.from);
        visit(item.to);
    } else if constexpr (requires { item.wanted; }) {
        if (item.at) {
            visit(item.at->at);
        }
    } else if constexpr (requires { item.at.at; }) {
        visit(item.at.at);
    } else {
        visit(item.at);
    }
}

/// A turn about a pivot, and then a shift.
struct Motion {
    Vec2 shift{0};
    double degrees = 0;  ///< Anticlockwise.
    Vec2 pivot{0};

    Vec2 operator()(Vec2 point) const;
};

/// A selected road takes its nodes with it, and one whose two nodes move takes its curve.
void moveItems(Scene& scene, const Selection& selection, const Motion& motion);

/// The points of one item that can be dragged by themselves: a road's curve, or the corners of an outline.
std::vector<Vec2> handlesOf(const Scene& scene, const ItemRef& ref);
void moveHandle(Scene& scene, const ItemRef& ref, std::size_t index, Vec2 to);
/// The new one has that index.
void insertHandle(Scene& scene, const ItemRef& ref, std::size_t index, Vec2 at);
/// Does nothing if too few would be left.
void removeHandle(Scene& scene, const ItemRef& ref, std::size_t index);

/// The fewest of a line's points that keep it within `tolerance` metres, its ends included.
std::vector<Vec3> simplified(std::span<const Vec3> line, double tolerance);

Outline circleAt(Vec2 centre, double radius, int corners = 32);

}  // namespace backlot::edit
