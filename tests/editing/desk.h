#pragma once

#include "core/editing/editor.h"
#include "core/editing/problems/problems.h"

#include <gmock/gmock.h>

namespace backlot::edit {

/// An editor with a hand on its mouse, looking straight down at about five pixels a metre.
class Desk : public testing::Test {
protected:
    Desk();

    /// Opens a scene with these keys, and compiles it.
    void open(std::string_view keys);
    /// Lets the assets catch up, as the window does after each edit.
    void compile();

    static Pointer at(Vec2 point) { return {.at = point, .reach = 2}; }
    void click(const Pointer& pointer);
    void click(Vec2 point) { click(at(point)); }
    void drag(std::initializer_list<Vec2> points);
    /// Takes up a tool, clicks the points and presses Enter.
    void draw(ToolKind tool, std::initializer_list<Vec2> points);

    /// Of the tool, the selection or the ped's navmesh. It throws if there is none.
    Property property(std::string_view key);
    void set(std::string_view key, const PropertyValue& value);

    const AuthoredMap& map() const { return editor.scene().setup.map; }
    const Map& compiled();
    std::string text() const;
    /// Why the scene would not open again from its text; empty if it would.
    std::string faultOnReopening() const;
    /// Empty if none is within a metre.
    std::string nodeAt(Vec2 point) const;
    /// The number of arms of each junction that has three or more, in rising order.
    std::vector<std::size_t> crossings();
    std::vector<Problem> problems(std::string_view rule = {});

    Editor editor;
    std::string said;
};

}  // namespace backlot::edit
