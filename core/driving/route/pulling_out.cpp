#include "core/driving/route/pulling_out.h"

#include "core/driving/manoeuvres/course_finding.h"
#include "core/driving/manoeuvres/shunt.h"
#include "core/map/abreast.h"

namespace backlot {

bool pullOut(RouteOwner& self, DriveContext& ctx) {
    constexpr double kBeside = 1;    // m between it and the parked ones
    constexpr double kLongest = 60;  // s
    const bool isLastLeg = self.hindrance.reason == Why::LeavesSpace;
    if (self.hindrance.reason != Why::IsBoxedIn && !isLastLeg) {
        return false;
    }
    if (ctx.find<Shunt>() != nullptr) {
        ctx.child<Shunt>();
        return true;
    }
    const Lane& lane = ctx.map.lanes[self.goalLane];
    const Vec2 along = lane.directionAt(self.goalDistance);
    const Vec3 beside = lane.pointAt(self.goalDistance) +
                        Vec3(leftOf(along) * (innerSide(ctx.map) * (ctx.type.width + kBeside)), 0);
    const bool isOut = isLastLeg && ctx.childOutcome() == Outcome::Done;
    const std::optional<Course> course =
        isOut || ctx.secondsInState() > kLongest ? std::nullopt : findWayOut(ctx, {beside, along});
    if (!course || course->count == 0) {
        self.hindrance =
            isOut ? Because(Why::HasPulledOut) : Because(Why::TooNarrowToPass, self.hindrance.other);
        return false;
    }
    auto& shunt = ctx.child<Shunt>();
    shunt.origin = Vec2(ctx.vehicle.position);
    shunt.leg = course->firstLeg();
    shunt.speed = ctx.missionTuning().parkSpeed;
    self.hindrance.reason = shunt.leg.count == course->count ? Why::LeavesSpace : Why::IsBoxedIn;
    return true;
}

}  // namespace backlot
