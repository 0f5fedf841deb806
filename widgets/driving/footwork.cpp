#include "widgets/driving/footwork.h"

#include "core/peds/ped_slot.h"

namespace backlot::ui {
namespace {

constexpr double kRunningPace = 4.5;  // m/s
constexpr double kLeg = 4;            // s of walking that one order covers
constexpr double kRenewal = 1;        // s from the end of a leg at which the next is ordered
constexpr double kSameWay = 0.1;      // m/s; the camera may drift a little without a new order

double axis(bool positive, bool negative) {
    return (positive ? 1 : 0) - (negative ? 1 : 0);
}

}  // namespace

std::vector<Command> Footwork::advance(const DrivingKeys& keys, Vec2 up, const Ped& ped) {
    const Vec2 way = up * axis(keys.ahead, keys.back) + leftOf(up) * axis(keys.left, keys.right);
    const double pace = keys.hurry ? kRunningPace : kWalkingPace;
    const Vec2 wanted = way == Vec2(0) ? way : glm::normalize(way) * pace;
    const Vec2 at(ped.position);
    const bool nearsEnd = walks() && glm::distance(at, goal_) < pace * kRenewal;
    if (glm::distance(wanted, velocity_) < kSameWay && !nearsEnd) {
        return {};
    }
    std::vector<Command> orders;
    if (walks() || ped.tasks >= 0) {
        orders.push_back({.action = Action::Cancel});
    }
    velocity_ = wanted;
    if (walks()) {
        goal_ = glm::round((at + wanted * kLeg) * 100.0) / 100.0;
        orders.push_back({.action = Action::WalkTo, .target = Place{goal_, ped.position.z}, .speed = pace});
    }
    return orders;
}

}  // namespace backlot::ui
