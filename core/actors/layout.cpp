#include "core/actors/layout.h"

namespace backlot {
namespace {

constexpr double kStandOff = 0.35;  // m from the body to the centre of a ped at a door

Passage passageIn(const Layout& layout, const DoorPlan& door, Vec2 seat) {
    if (layout.aisle) {
        return {{door.entryPoint(), {door.entryPoint().x, 0}, {seat.x, 0}, seat}, 4};
    }
    const double sill = std::clamp(seat.x, door.hinge.x - door.length + 0.25, door.hinge.x - 0.4);
    return {{door.entryPoint(), {sill, door.hinge.y + door.side() * 0.2}, seat}, 3};
}

}  // namespace

Vec2 DoorPlan::entryPoint() const {
    return hinge + Vec2(swing > 0 ? -length - 0.25 : -length / 2, side() * kStandOff);
}

Vec2 DoorPlan::edgeAt(double degrees) const {
    return hinge + length * Vec2(-std::cos(toRadians(degrees)), side() * std::sin(toRadians(degrees)));
}

double Passage::length() const {
    double total = 0;
    for (std::size_t i = 1; i < count; ++i) {
        total += glm::distance(points[i - 1], points[i]);
    }
    return total;
}

Vec2 Passage::pointAt(double along) const {
    for (std::size_t i = 1; i < count; ++i) {
        const double piece = glm::distance(points[i - 1], points[i]);
        if (along < piece) {
            return points[i - 1] + (points[i] - points[i - 1]) * (along > 0 ? along / piece : 0);
        }
        along -= piece;
    }
    return points[count - 1];
}

const DoorPlan* Layout::door(DoorPlace place) const {
    const auto found = std::ranges::find(doors, place, &DoorPlan::place);
    return found != doors.end() ? &*found : nullptr;
}

Passage Layout::passage(int from, int to, DoorPlace through) const {
    if (from == kNoSeat) {
        return passageIn(*this, *door(through), seats[to]);
    }
    if (to == kNoSeat) {
        Passage out = passageIn(*this, *door(through), seats[from]);
        std::reverse(out.points.begin(), out.points.begin() + static_cast<std::ptrdiff_t>(out.count));
        return out;
    }
    const Vec2 a = seats[from];
    const Vec2 b = seats[to];
    return a.x == b.x ? Passage{{a, b}, 2} : Passage{{a, {a.x, 0}, {b.x, 0}, b}, 4};
}

void Layout::mirror() {
    for (Vec2& seat : seats) {
        seat.y = -seat.y;
    }
    for (DoorPlan& plan : doors) {
        plan.hinge.y = -plan.hinge.y;
        plan.place = static_cast<DoorPlace>(indexOf(plan.place) ^ 1U);
    }
}

}  // namespace backlot
