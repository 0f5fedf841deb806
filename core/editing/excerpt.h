#pragma once

#include "core/editing/scene_index.h"

// Parts of a scene as scenes of their own: for the clipboard, and for compiling only what an edit touches.

namespace backlot::edit {

/// The items, with the nodes of their roads, the types of their crowds, and the bans and orders that concern
/// nothing else.
Scene excerptOf(const SceneIndex& index, const Selection& chosen);

/// With every road that meets a selected node, or an end of a selected road.
Selection withAdjoiningRoads(const SceneIndex& index, Selection selection);

/// Adds an excerpt's items under fresh ids, shifted, and returns them.
Selection insertExcerpt(Scene& scene, Scene excerpt, Vec2 shift);

}  // namespace backlot::edit
