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
/// The script's orders to an actor, or those that raise and demolish a building.
void addOrderRows(Properties& rows, Editor& editor, const ItemRef& ref);
/// The script's orders that tune the crowd, which belong to no item.
void addTuningOrderRows(Properties& rows, Editor& editor);
std::string targetText(const Target& target);

/// The type, what overrides it, and the team.
void describeUnits(Sheet<CrowdSetup>& sheet, const Setup& setup);
void describeCrowd(Sheet<CrowdSetup>& sheet, const Setup& setup);
/// Of the selected crowds.
void addGoalRows(Properties& rows, Editor& editor);

/// Recast's settings for one profile, and the costs of the areas.
Properties navmeshProperties(Editor& editor, NavProfile profile);

/// How a mesh is scaled and turned.
void describeMesh(Sheet<PlacedMesh>& sheet);
/// "12 × 8 m, 3 m high"
std::string sizeText(const PlacedMesh& mesh);

}  // namespace backlot::edit
