#include "widgets/crowd/flow_arrows.h"

#include "core/schema/snapshot.h"

namespace backlot::ui {
namespace {

/// Pixels between arrows below which they would only be noise, as they are towards the horizon.
constexpr float kLeastArrowPitch = 7;

Colour colourOfSample(const FlowSample& sample) {
    if (sample.cutOff) {
        return kCutOffColour;
    }
    return sample.gathering ? kArrivalColour : kFlowColour;
}

}  // namespace

void FlowArrows::paint(Canvas& canvas, const Projector& view, float pixelRatio) const {
    for (const FlowSample& sample : samples) {
        const ScreenPoint middle = view.project(sample.at);
        if (!view.onScreen(middle, spacing) || middle.scale * spacing < kLeastArrowPitch * pixelRatio) {
            continue;
        }
        // Those of a floor that the level hides show through it, as its units do.
        const bool hidden = canvas.hides(middle);
        const Vec2 way(sample.way);
        const auto at = [&](double ahead, double left) {
            ScreenPoint point = view.project(sample.at + Vec3(way * ahead + leftOf(way) * left, 0) * spacing);
            point.depth = 0;
            return point;
        };
        const std::array head{at(0.34, 0), at(0.08, 0.11), at(0.08, -0.11)};
        const ScreenPoint tail = at(-0.32, 0);
        const ScreenPoint neck = at(0.1, 0);
        if (!hidden) {
            canvas.line(tail, neck, 3 * pixelRatio, withAlpha(colours::kInk, 0x70));
            canvas.polygon(head, withAlpha(colours::kInk, 0x70), 0.9F * pixelRatio);
        }
        const Colour colour = withAlpha(colourOfSample(sample), hidden ? 0x50 : 0xE8);
        canvas.line(tail, neck, 1.3F * pixelRatio, colour);
        canvas.polygon(head, colour);
    }
}

Legend FlowArrows::legend() const {
    if (samples.empty()) {
        return {.title = crowd.empty() ? "Flow field" : "Flow field of " + crowd,
                .note = crowd.empty() ? "No crowd has a goal" : "It has no goal, or no way in view"};
    }
    return {"Flow field of " + crowd,
            {{Glyph::Triangle, kFlowColour, "The way to its goal"},
             {Glyph::Triangle, kArrivalColour, "Arrival area"},
             {Glyph::Triangle, kCutOffColour, "Cut off from its goal"}},
            "An arrow every " + formatNumber(spacing, Unit::Metres)};
}

}  // namespace backlot::ui
