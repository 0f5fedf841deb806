#pragma once

#include "core/editing/editor.h"

// Each tool is private to its file.

namespace backlot::edit {

std::unique_ptr<Tool> makeSelectTool(Editor& editor);
std::unique_ptr<Tool> makeRoadTool(Editor& editor);
std::unique_ptr<Tool> makeRoundaboutTool(Editor& editor);
/// For buildings, walls, speed zones and navmesh areas.
std::unique_ptr<Tool> makeOutlineTool(Editor& editor, ToolKind kind);
std::unique_ptr<Tool> makePropTool(Editor& editor);
std::unique_ptr<Tool> makeVehicleTool(Editor& editor);
std::unique_ptr<Tool> makePedTool(Editor& editor);
std::unique_ptr<Tool> makeTrafficBrush(Editor& editor);
std::unique_ptr<Tool> makeCrowdBrush(Editor& editor);
std::unique_ptr<Tool> makeGoalTool(Editor& editor);
std::unique_ptr<Tool> makeLinkTool(Editor& editor);
std::unique_ptr<Tool> makePathTool(Editor& editor);
std::unique_ptr<Tool> makeWhyTool(Editor& editor);

}  // namespace backlot::edit
