#include "widgets/viewport/unit_painter.h"

namespace backlot::ui {
namespace {

/// Pixels of radius from which a dot is a disc, and from which a figure has room for a bar.
constexpr float kDiscRadius = 0.9F;
constexpr float kBarRadius = 6;

/// The ends of a blade that swings, or with a long range of an arrow that flies: in radii ahead, left and up.
std::pair<Vec3, Vec3> weaponOf(const CrowdState& units, std::size_t row, Frame frame) {
    constexpr std::uint32_t kPeriod = 16;  // frames
    constexpr double kLongRange = 5;       // radii
    // Neighbours are out of step.
    const double phase =
        (units.serial[row] * 7 + static_cast<std::uint32_t>(frame)) % kPeriod / double{kPeriod};
    if (units.crowdAt(row).range > kLongRange * units.radiusAt(row)) {
        const Vec3 tail(0.3 + phase * kLongRange, 0, 2.5 + 2 * phase);
        return {tail, tail + Vec3(1.3, 0, 0.4)};
    }
    return {{0.3, 0, 2.1}, {directionOf(std::abs(phase - 0.5) * 160 - 40) * 1.8, 2.8}};
}

void paintHealthBar(Canvas& canvas, ScreenPoint left, float radius, float share) {
    left.x -= 0.8F * radius;
    const auto along = [&](float part) {
        ScreenPoint point = left;
        point.x += 1.6F * radius * part;
        return point;
    };
    const float width = std::max(0.22F * radius, 2.0F);
    canvas.line(left, along(1), width + 1.5F, colours::kInk);
    canvas.line(left, along(share), width, colours::ofHealth(share));
}

}  // namespace

void paintUnitDot(Canvas& canvas, const ScreenPoint& centre, float radius, Colour colour) {
    if (radius < kDiscRadius) {
        canvas.splat(centre, std::max(3.1F * square(radius), 0.4F), colour);
    } else {
        canvas.disc(centre, radius * 0.9F, colour);
    }
}

void paintUnitFigure(Canvas& canvas, const Projector& view, const CrowdState& units, std::size_t row,
                     Colour colour, Frame frame) {
    const double radius = units.radiusAt(row);
    const Vec2 facing(units.facingAt(row));
    const auto at = [&](double ahead, double left, double up) {
        return view.project(units.positionAt(row) +
                            Vec3(facing * ahead + leftOf(facing) * left, up) * radius);
    };
    const auto arrowhead = [&](double up, double size, Colour ink) {
        canvas.polygon(
            std::array{at(size, 0, up), at(-0.5 * size, 0.65 * size, up), at(-0.5 * size, -0.65 * size, up)},
            ink);
    };
    const ScreenPoint chest = at(0, 0, 2.1);
    const float pixels = static_cast<float>(radius) * chest.scale;
    if (view.perspective) {
        // A pawn, on an arrowhead that shows its facing.
        const ScreenPoint foot = at(0, 0, 0.4);
        arrowhead(0.1, 1.15, 0x70000000);
        canvas.disc(foot, pixels * 0.42F, shaded(colour, 0.62));
        canvas.line(foot, chest, pixels * 0.84F, shaded(colour, 0.62));
        canvas.disc(chest, pixels * 0.56F, shaded(colour, 0.86));
        canvas.disc(at(0.18, 0, 3.05), pixels * 0.36F, mixed(colour, 0xFFFFFFFF, 90));
    } else {
        canvas.disc(chest, pixels * 0.95F, colour);
        arrowhead(2.1, 0.72, shaded(colour, 0.3));
    }
    if (units.state[row] == UnitState::Fighting) {
        const auto [from, to] = weaponOf(units, row, frame);
        canvas.line(at(from.x, from.y, from.z), at(to.x, to.y, to.z), std::max(0.2F * pixels, 1.4F),
                    0xFFFFFFFF);
    }
    if (const float health = units.health[row] / units.crowdAt(row).health;
        health < 1 && pixels >= kBarRadius) {
        ScreenPoint above = view.perspective ? at(0, 0, 3.05) : chest;
        above.y -= 0.75F * pixels;
        paintHealthBar(canvas, above, pixels, health);
    }
}

}  // namespace backlot::ui
