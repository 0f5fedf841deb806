#pragma once

#include "core/editing/sketch.h"

namespace backlot::edit {

/// Shows what an edit would make of some items. It copies them and the roads round them once, and compiles
/// only that copy for each move of the mouse, so that a drag costs the same in a city as in a yard.
class DragPreview {
public:
    DragPreview(const SceneIndex& index, const Selection& items);

    /// The items, and the roads that move with them.
    const Selection& touched() const { return touched_; }

    Sketch after(const std::function<void(Scene&)>& change) const;

private:
    void drawRoads(const Scene& scene, Sketch& sketch) const;

    Selection items_;
    Selection touched_;
    Scene excerpt_;
    SceneIndex::Ground ground_;
    Sketch before_;
    Workers workers_{1};
};

}  // namespace backlot::edit
