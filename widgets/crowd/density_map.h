#pragma once

#include "core/crowd/crowd_state.h"
#include "widgets/viewport/canvas.h"
#include "widgets/viewport/legend.h"

namespace backlot::ui {

/// Units in a square metre, over a grid of squares. Each floor is counted by itself, and the densest shows.
class DensityMap {
public:
    DensityMap() = default;
    /// Squares are at least `side` metres across, and wide enough to hold several units.
    DensityMap(const CrowdState& units, const Bounds& bounds, double side);

    double side() const { return side_; }
    /// Zero outside its bounds.
    float at(Vec2 point) const;
    float peak() const;

    void paint(Canvas& canvas, const Projector& view) const;
    Legend legend() const;

private:
    struct Square {
        float density = 0;
        float z = 0;
    };

    void spread(std::vector<Square>& floor, Vec3 unit) const;
    Colour colourOf(float density) const;

    double side_ = 1;
    Vec2 corner_{0};
    glm::ivec2 size_{0};
    float step_ = 1;  ///< Units in a square metre between two keys of the legend.
    std::vector<Square> squares_;
};

}  // namespace backlot::ui
