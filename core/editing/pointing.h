#pragma once

#include "core/editing/editor.h"

// What is under the mouse, and where a click would land.

namespace backlot::edit {

/// The point of the ground or of a mesh that the pointer is on.
Vec3 surfaceUnder(const Editor& editor, const Pointer& pointer);
/// The same, but a bridge counts too.
Vec3 floorUnder(const Editor& editor, const Pointer& pointer);

/// The smallest thing under the pointer, of the layers that are shown and not locked.
std::optional<ItemRef> pick(const Editor& editor, const Pointer& pointer);
/// All that lies wholly inside a box.
Selection itemsIn(const Editor& editor, const Bounds& box);

enum class SnappedTo : std::uint8_t { Nothing, Grid, Angle, Road, Node };

struct Snap {
    Vec3 at{0};
    SnappedTo to = SnappedTo::Nothing;
};

struct SnapRules {
    std::optional<Vec3> previous;  ///< The point from which angles count.
    bool toRoads = false;
    double lift = 0;                     ///< m above the surface
    std::optional<double> height;        ///< In place of the surface's.
    const Selection* ignored = nullptr;  ///< Nodes and roads that are themselves moving.
};

/// To a node, a road, a multiple of 15° or the grid, in that order. Ctrl turns it off, and Shift forces the
/// angle.
Snap snap(const Editor& editor, const Pointer& pointer, const SnapRules& rules = {});

/// Shows where a click would land, and from a previous point, how far and which way that is.
void drawSnap(const Snap& snap, const std::optional<Vec3>& previous, Sketch& sketch);

}  // namespace backlot::edit
