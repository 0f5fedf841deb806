#pragma once

#include "core/editing/property.h"
#include "core/editing/sketch.h"

namespace backlot::edit {

class Editor;

NAMED_ENUM(ToolKind,
           Inspect,  // None in hand: clicks go to the run.
           Select, Road, Roundabout, Building, Wall, Prop, SpeedZone, Vehicle, Ped, Traffic, Crowd, Goal,
           NavArea, NavLink, TestPath, WhyNoNavmesh)

/// The mouse, in the world.
struct Pointer {
    Vec2 at{0};           ///< Where its ray meets z = 0.
    Vec2 drift{0};        ///< How far the ray moves in plan for each metre up; nothing from straight above.
    double reach = 1;     ///< m that count as "on" something: a few pixels
    double gridStep = 1;  ///< m, to suit the zoom
    bool shift = false;
    bool control = false;
    /// The scene's vehicle or ped that the run shows here, which may be far from where it starts.
    std::optional<ItemRef> actor;

    Vec2 atHeight(double z) const { return at + drift * z; }
};

/// Turns gestures into edits. The editor tells a click from a drag, and a tool changes the scene only when a
/// gesture ends, in one step.
class Tool {
public:
    explicit Tool(Editor& editor) : editor_(editor) {}
    virtual ~Tool() = default;

    virtual void hover(const Pointer& /*pointer*/) {}
    virtual void click(const Pointer& /*pointer*/) {}
    /// It follows the click that began it.
    virtual void doubleClick(const Pointer& /*pointer*/) { finish(); }
    /// For a tool that has no use for drags, one is a click where it ends.
    virtual void drag(const Pointer& /*from*/, const Pointer& to) { hover(to); }
    virtual void drop(const Pointer& /*from*/, const Pointer& to) { click(to); }

    // These three return whether there was a gesture under way.
    virtual bool finish() { return false; }
    virtual bool cancel() { return false; }
    virtual bool takeBackPoint() { return false; }

    /// What it does next, for the status line.
    virtual std::string hint() const = 0;
    virtual void draw(Sketch& /*sketch*/) const {}
    virtual Properties options() { return {}; }

protected:
    Editor& editor_;
};

/// Null for Inspect.
std::unique_ptr<Tool> makeTool(ToolKind kind, Editor& editor);

}  // namespace backlot::edit
