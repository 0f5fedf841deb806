#pragma once

#include "core/editing/editor.h"

// The rows of the Properties and Navmesh panels. Setting one is an undo step. They hold until the next edit.

namespace backlot::edit {

/// Of the selection, kind by kind; with nothing selected, of the scene.
Properties propertiesOf(Editor& editor);

/// The turns and the signal phases of the junction at a node.
void addJunctionRows(Properties& rows, Editor& editor, const std::string& node);

/// Who starts in a vehicle.
void addSeatRows(Properties& rows, Editor& editor, const std::string& id);
/// Whether a ped is the player, and what it starts in.
void addRoleRows(Properties& rows, Editor& editor, const std::string& id);
void addOrderRows(Properties& rows, Editor& editor, const std::string& actor);
std::string targetText(const Target& target);

/// Recast's settings for one profile, and the costs of the areas.
Properties navmeshProperties(Editor& editor, NavProfile profile);

/// How a mesh is scaled and turned.
void describeMesh(Sheet<PlacedMesh>& sheet);
/// "12 × 8 m, 3 m high"
std::string sizeText(const PlacedMesh& mesh);

}  // namespace backlot::edit
