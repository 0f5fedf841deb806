#include "widgets/viewport/cabin_painter.h"

#include "widgets/viewport/ped_painter.h"

namespace backlot::ui {
namespace {

constexpr Colour kInside = 0xFF161A20;
constexpr Colour kSeat = 0xFF454D59;
constexpr Colour kWindow = 0x905A7490;
constexpr double kSill = 0.3;  // m

struct Joiner {
    Canvas& canvas;
    const Projector& view;
    const VehicleLook& look;

    ScreenPoint at(Vec2 local, double up) const { return view.project(look.placement.point({local, up})); }

    void upright(Vec2 from, Vec2 to, double low, double high, Colour colour) const {
        canvas.polygon(std::array{at(from, low), at(to, low), at(to, high), at(from, high)}, colour);
    }
    void level(const Bounds& box, Colour colour) const {
        const double up = look.model.waist;
        canvas.polygon(std::array{at(box.min, up), at({box.max.x, box.min.y}, up), at(box.max, up),
                                  at({box.min.x, box.max.y}, up)},
                       colour);
    }

    void door(const DoorPlan& plan, const Door& own, bool nearSide) const {
        const double waist = look.model.waist;
        const double lintel = std::min(look.type.height - 0.1, waist + 1.3);
        const Vec2 shut = plan.edgeAt(0);
        if (nearSide) {
            upright(plan.hinge, shut, kSill, plan.swing > 0 ? waist : lintel, kInside);
        }
        const Vec2 slid = Vec2(-0.9 * plan.length * own.open, plan.side() * std::min(0.4 * own.open, 0.1));
        const Vec2 from = plan.swing > 0 ? plan.hinge : plan.hinge + slid;
        const Vec2 to = plan.swing > 0 ? plan.edgeAt(own.angle()) : shut + slid;
        upright(from, to, kSill, waist, shaded(look.paint, 0.78));
        upright(plan.swing > 0 ? glm::mix(from, to, 0.25) : from, to, waist, lintel, kWindow);
        canvas.line(at(from, waist), at(to, waist), std::max(0.1F * at(from, waist).scale, 1.2F), look.paint);
    }
};

}  // namespace

void paintDoors(Canvas& canvas, const Projector& view, const VehicleLook& look, bool nearSide) {
    const Vec3 toEye = view.towardsEye(look.placement.origin);
    const std::vector<DoorPlan>& doors = look.type.layout.doors;
    // They are listed from the front.
    for (std::size_t i = 0; look.cabin && i < doors.size(); ++i) {
        const DoorPlan& plan = doors[glm::dot(toEye, look.placement.ahead) > 0 ? doors.size() - 1 - i : i];
        const Door& door = look.cabin->door(plan.place);
        if (door.open > 0 && (glm::dot(toEye, look.placement.left) * plan.side() > -1e-6) == nearSide) {
            Joiner{canvas, view, look}.door(plan, door, nearSide);
        }
    }
}

void paintInterior(Canvas& canvas, const Projector& view, const VehicleLook& look) {
    const Joiner joiner{canvas, view, look};
    const Layout& layout = look.type.layout;
    Bounds floor;
    for (const Vec2 seat : layout.seats) {
        floor.add(seat);
    }
    joiner.level(
        {{floor.min.x - 0.45, 0.15 - look.type.width / 2}, {floor.max.x + 0.6, look.type.width / 2 - 0.15}},
        kInside);
    for (const Vec2 seat : layout.seats) {
        joiner.level(Bounds{seat, seat}.grown(layout.aisle ? 0.21 : 0.27), kSeat);
    }
    std::vector<const Ped*> peds(look.inside.begin(), look.inside.end());
    std::ranges::sort(peds, std::greater(),
                      [&](const Ped* ped) { return view.project(ped->position).depth; });
    const double seated = std::min(look.model.waist + 0.95, look.type.height - 0.08);
    for (const Ped* ped : peds) {
        const double depth = -look.vehicle.footprint(look.type).distanceTo(Vec2(ped->position));
        const double share = ped->posture.isClimbing() ? std::clamp(depth / 0.4, 0.0, 1.0) : 1;
        paintPed(canvas, view, *ped, {std::lerp(kPedHeight, seated, share), look.model.waist});
    }
}

}  // namespace backlot::ui
