#include "core/editing/tools/tools.h"

namespace backlot::edit {

std::unique_ptr<Tool> makeTool(ToolKind kind, Editor& editor) {
    switch (kind) {
    case ToolKind::Inspect:
        break;
    case ToolKind::Select:
        return makeSelectTool(editor);
    case ToolKind::Road:
        return makeRoadTool(editor);
    case ToolKind::Roundabout:
        return makeRoundaboutTool(editor);
    case ToolKind::Building:
    case ToolKind::Wall:
    case ToolKind::SpeedZone:
    case ToolKind::NavArea:
        return makeOutlineTool(editor, kind);
    case ToolKind::Prop:
        return makePropTool(editor);
    case ToolKind::Vehicle:
        return makeVehicleTool(editor);
    case ToolKind::Ped:
        return makePedTool(editor);
    case ToolKind::Traffic:
        return makeTrafficBrush(editor);
    case ToolKind::Crowd:
        return makeCrowdBrush(editor);
    case ToolKind::Goal:
        return makeGoalTool(editor);
    case ToolKind::NavLink:
        return makeLinkTool(editor);
    case ToolKind::TestPath:
        return makePathTool(editor);
    case ToolKind::WhyNoNavmesh:
        return makeWhyTool(editor);
    }
    return nullptr;
}

}  // namespace backlot::edit
