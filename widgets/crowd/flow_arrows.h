#pragma once

#include "core/crowd/flow/flow_sample.h"
#include "widgets/viewport/canvas.h"
#include "widgets/viewport/legend.h"

namespace backlot::ui {

inline constexpr Colour kFlowColour = 0xFFE4EAF2;
inline constexpr Colour kArrivalColour = colours::kGreen;
inline constexpr Colour kCutOffColour = 0xFFFF7AE0;

/// One crowd's flow field, on a lattice.
struct FlowArrows {
    std::string crowd;   ///< Its id; empty if there is no crowd.
    double spacing = 1;  ///< m
    std::vector<FlowSample> samples;

    /// `pixelRatio` is device pixels for each pixel of a line's width.
    void paint(Canvas& canvas, const Projector& view, float pixelRatio) const;
    Legend legend() const;
};

}  // namespace backlot::ui
