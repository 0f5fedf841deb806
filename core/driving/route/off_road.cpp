#include "core/driving/route/off_road.h"

#include "core/driving/route/on_road.h"
#include "core/driving/route/path_follower.h"

namespace backlot {
namespace {

using State = RouteOwner::State;

/// The preview needs its lane, so the vehicle keeps that for the one frame until it has a body.
bool hasLeftLane(RouteOwner& self, DriveContext& ctx) {
    ctx.manoeuvre = Manoeuvre::OffRoad;
    if (!ctx.body) {
        halt(self, ctx);
        return false;
    }
    ctx.route = {};
    return true;
}

/// Steering round things can also go round in circles.
Because failureOf(const DriveContext& ctx) {
    constexpr double kLongest = 600;  // s
    if (ctx.childOutcome() == Outcome::Failed) {
        return ctx.childEnded();
    }
    return ctx.secondsInState() > kLongest ? Because(Why::Stuck, {}, kLongest) : Because();
}

}  // namespace

Step failedWith(RouteOwner& self, DriveContext& ctx, Setback setback, const Because& because) {
    self.hindrance = because;
    self.setback = setback;
    self.failures += self.failures < std::numeric_limits<std::uint8_t>::max() ? 1 : 0;
    halt(self, ctx);
    return go(State::WaitBeforeMovingAgain, because);
}

Because hasTargetMoved(const RouteOwner& self, const DriveContext& ctx) {
    constexpr double kLeast = 3;    // m
    constexpr double kShare = 0.1;  // of the way there
    Vec2 expected(self.plannedFor);
    if (const double slide = slideOfGoal(self, ctx); slide > 0) {
        const Lane& lane = ctx.map.lanes[self.goalLane];
        expected += Vec2(lane.pointAt(self.goalDistance + slide) - lane.pointAt(self.goalDistance));
    }
    const double moved = glm::distance(Vec2(self.target), expected);
    return moved > kLeast && moved > kShare * glm::distance(Vec2(self.target), Vec2(ctx.vehicle.position))
               ? Because(Why::TargetMoved, {}, moved)
               : Because();
}

Step driveToTarget(RouteOwner& self, DriveContext& ctx) {
    constexpr double kShortOf = 6;  // m from its nose to the middle of a target that is an entity
    if (const Because failure = failureOf(ctx)) {
        return failedWith(self, ctx, Setback::Stuck, failure);
    }
    const double left = glm::distance(Vec2(ctx.vehicle.position), Vec2(self.target));
    const bool nearEnough = self.stopsShort && left < kShortOf + ctx.type.length / 2 +
                                                          square(ctx.speed()) / (2 * ctx.tuning.braking);
    if (ctx.childOutcome() == Outcome::Done || (nearEnough && ctx.speed() < kStanding)) {
        return done({Why::Arrived, {}, left});
    }
    if (hasLeftLane(self, ctx)) {
        auto& follower = ctx.child<PathFollower>();
        follower.straight = ctx.state<State>() == State::GoToStraightLine;
        follower.count = follower.goal == self.plannedFor ? follower.count : 0;
        follower.goal = self.plannedFor;
        follower.speed = nearEnough ? 0 : self.speed;
        self.limiter = follower.limiter;
    }
    const Because moved = hasTargetMoved(self, ctx);
    return moved ? go(State::FindRoute, moved) : stay();
}

Step getToRoad(RouteOwner& self, DriveContext& ctx) {
    constexpr double kNear = 7;         // m from the lane, within which it aims along it
    constexpr double kInLane = 1;       // m
    constexpr double kLinedUp = 0.93;   // cosine
    constexpr float kJoiningSpeed = 4;  // m/s
    if (const Because failure = failureOf(ctx)) {
        return failedWith(self, ctx, Setback::Stuck, failure);
    }
    if (!hasLeftLane(self, ctx)) {
        return stay();
    }
    const Lane& lane = ctx.map.lanes[self.goalLane];
    const Vec3 axle = frontAxleOf(ctx.vehicle, ctx.type);
    const Vec2 along = lane.directionAt(self.goalDistance);
    const Vec2 fromGoal(axle - lane.pointAt(self.goalDistance));
    const double beyond = glm::dot(fromGoal, along);
    const double away = std::abs(cross(along, fromGoal));
    const double facing = glm::dot(along, Vec2(ctx.vehicle.forward));

    auto& follower = ctx.child<PathFollower>();
    follower.drivesOn = true;
    follower.straight = follower.straight || (away < kNear && std::abs(beyond) < 4 * ctx.type.length);
    if (follower.straight) {
        // The goal keeps ahead of it along the lane.
        self.goalDistance += static_cast<float>(std::max(beyond, 0.0));
        follower.corners = {};
    }
    follower.goal = lane.pointAt(self.goalDistance + (follower.straight ? 2 * ctx.type.wheelbase : 0));
    follower.speed = follower.straight ? std::min(self.speed, kJoiningSpeed) : self.speed;
    self.limiter = follower.limiter;
    if (follower.straight && away < kInLane && facing > kLinedUp && beyond > -ctx.type.length &&
        ctx.rollsBackAt() == 0) {
        ctx.manoeuvre = Manoeuvre::OnLane;
        self.setback = Setback::None;
        return go(State::FindRoute, Why::ReachedRoad);
    }
    return stay();
}

}  // namespace backlot
