#include "widgets/viewport/ped_painter.h"

namespace backlot::ui {
namespace {

constexpr float kFigureScale = 7;  // Pixels per metre.
constexpr Colour kSkin = 0xFFF1D9BE;
constexpr Colour kTrousers = 0xFF8FA0B8;

}  // namespace

Colour colourOfPed(EntityId ped) {
    constexpr Colour kNamed[] = {0xFFFFB347, 0xFF5FD0A8, 0xFFF08FC0, 0xFFF0E45A,
                                 0xFF7DBBFF, 0xFFFF8A6A, 0xFFB9A6FF};
    return ped.source() == kNamedPeds ? kNamed[ped.serial() % std::size(kNamed)] : 0xFFB3BCC9;
}

void paintPed(Canvas& canvas, const Projector& view, const Ped& ped, Stature stature) {
    const Vec2 facing(ped.forward);
    const auto at = [&](double ahead, double left, double up) {
        return view.project(ped.position + Vec3(facing * ahead + leftOf(facing) * left, up));
    };
    const Colour colour = colourOfPed(ped.id);
    const double shoulders = stature.top - 0.36;
    const ScreenPoint neck = at(0, 0, shoulders);
    if (!neck.valid()) {
        return;
    }
    if (neck.scale < kFigureScale) {
        canvas.disc(neck, std::max(0.4F * neck.scale, 2.0F), colour);
        return;
    }
    const auto limb = [&](const ScreenPoint& from, const ScreenPoint& to, float metres, Colour ink) {
        canvas.line(from, to, metres * neck.scale, ink);
        canvas.disc(from, metres * neck.scale / 2, ink);
        canvas.disc(to, metres * neck.scale / 2, ink);
    };
    // The phase comes from where it is, so that any frame draws the same however it was reached.
    const double pace =
        ped.isSeated() && !ped.posture.isClimbing() ? 0 : std::min(ped.speed / kWalkingPace, 1.3);
    const double major = std::abs(facing.x) > std::abs(facing.y) ? ped.position.x : ped.position.y;
    const double swing = 0.3 * pace * std::sin(5 * major);
    const double hips = std::max(shoulders - 0.5, stature.hiddenBelow);
    const double nearSide = glm::dot(leftOf(facing), Vec2(view.towardsEye(ped.position))) > 0 ? 1 : -1;
    const auto arm = [&](double side) {
        limb(at(0, 0.22 * side, shoulders), at(0.05 - swing * side * 0.7, 0.26 * side, hips), 0.1F,
             shaded(colour, 0.72));
    };
    if (stature.hiddenBelow == 0) {
        for (const double side : {-nearSide, nearSide}) {
            limb(at(0, 0.09 * side, hips), at(swing * side, 0.1 * side, 0.08), 0.15F,
                 shaded(kTrousers, side == nearSide ? 1 : 0.8));
        }
    }
    arm(-nearSide);
    limb(at(0, 0, std::min(hips + 0.1, shoulders)), at(0, 0, shoulders - 0.06), 0.33F, shaded(colour, 0.9));
    limb(at(0, 0.15, shoulders), at(0, -0.15, shoulders), 0.2F, colour);
    arm(nearSide);
    canvas.disc(at(0.03, 0, stature.top - 0.12), 0.115F * neck.scale, kSkin);
}

}  // namespace backlot::ui
