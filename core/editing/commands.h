#pragma once

#include "core/editing/editor.h"

// What the Edit menu does to the selection. Each is one undo step.

namespace backlot::edit {

void selectAll(Editor& editor);
/// A node between two like roads joins them; otherwise it takes its roads with it.
void deleteSelection(Editor& editor);
void rotateSelection(Editor& editor, double degrees);
void duplicateSelection(Editor& editor, Vec2 shift);

/// The text of a scene that holds only the selection.
std::string copyOfSelection(const Editor& editor);
/// Adds the items of a scene's text, with their middle on a point.
Result<> paste(Editor& editor, std::string_view text, Vec2 at);

/// Each at its point nearest to `near`; without that, or if that is an end, in the middle.
void splitSelectedRoads(Editor& editor, const std::optional<Vec2>& near);
/// The selected nodes, and those between two selected roads, at which roads can be joined.
std::vector<std::string> joinableNodes(const Editor& editor);
void joinSelectedRoads(Editor& editor);
void reverseSelectedRoads(Editor& editor);
void drapeSelectedRoads(Editor& editor);

void addMesh(Editor& editor, PlacedMesh mesh);
/// Takes up files that have been read again, and keeps where each mesh stands.
void replaceGeometry(Editor& editor, const std::vector<PlacedMesh>& meshes);

/// Adds to the script. An order to move the focus before the first step sets the scene's focus instead.
void addOrders(Editor& editor, std::span<const Command> orders);

}  // namespace backlot::edit
