#include "core/driving/route/path_follower.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/drive_context.h"
#include "core/map/level/level_navmesh.h"

namespace backlot {
namespace {

constexpr Field kPathFollowerFields[] = {
    FIELD(PathFollower, goal, Unit::Metres, "Where the path ends"),
    FIELD(PathFollower, corners, Unit::Metres, "The next few of its corners, from the goal"),
    FIELD(PathFollower, last, Unit::Metres, "And the one before them"),
    FIELD(PathFollower, limiter, "What sets the speed that it hands down"),
    FIELD(PathFollower, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(PathFollower, count, "Corners held"),
    FIELD(PathFollower, straight, "It makes straight for the goal, with no path"),
    FIELD(PathFollower, drivesOn, "It does not stop at the goal"),
    PADDING(PathFollower, padding),
};

const nav::NavMesh& navMeshOf(const DriveContext& ctx) {
    return ctx.around.rules.level.navMesh(
        ctx.type.size == SizeClass::Car ? NavProfile::Vehicle : NavProfile::Large, ctx.around.workers);
}

/// Each corner is moved out from the wall that it turns round: a walker's radius is too little for a body
/// whose rear cuts in.
void fillWindow(PathFollower& self, const DriveContext& ctx, const std::vector<Vec3>& points) {
    constexpr double kNoCorner = 0.05;  // m; the path also has points where only its height changes
    const double room = (ctx.type.wheelbase + ctx.type.towedLength) / 4;
    self.count = 0;
    self.last = Vec2f(points.front() - self.goal);
    for (std::size_t i = 1; i + 1 < points.size() && self.count < PathFollower::kWindow; ++i) {
        const Vec2 corner(points[i]);
        if (distanceToSegment(Vec2(points[i - 1]), Vec2(points[i + 1]), corner) > kNoCorner) {
            const Vec2 outwards =
                unitOr(unitOr(corner - Vec2(points[i - 1])) + unitOr(corner - Vec2(points[i + 1])));
            self.corners[self.count++] = corner + outwards * room - Vec2(self.goal);
        }
    }
    if (self.count < PathFollower::kWindow) {
        self.corners[self.count++] = Vec2f(0);
    }
}

bool endsInWindow(const PathFollower& self) {
    return self.count > 0 && self.corners[self.count - 1] == Vec2f(0);
}

void dropPassedCorners(PathFollower& self, Vec2f axle) {
    constexpr float kNear = 1;  // m
    while (self.count > 1 && (glm::dot(self.corners[0] - axle, self.corners[0] - self.last) < 0 ||
                              glm::distance(self.corners[0], axle) < kNear)) {
        self.last = self.corners[0];
        std::shift_left(self.corners.begin(), self.corners.end(), 1);
        self.corners[--self.count] = Vec2f(0);
    }
}

/// Slows so as to take each corner ahead at a speed that suits its angle. Returns the metres to the last.
float slowForCorners(const PathFollower& self, const DriveContext& ctx, Vec2f axle, SpeedCap& cap) {
    float metres = 0;
    Vec2f from = axle;
    for (std::size_t i = 0; i < self.count; from = self.corners[i++]) {
        metres += glm::distance(from, self.corners[i]);
        if (i + 1 < self.count) {
            const double angle = std::abs(
                angleBetween(Vec2(self.corners[i] - from), Vec2(self.corners[i + 1] - self.corners[i])));
            const auto there = static_cast<float>(std::max(2.5, 7 - 6 * angle));
            const float here = std::sqrt(square(there) + ctx.tuning.braking * metres);
            cap.lowerTo(ctx.driver().gently(here), {Why::SlowsForRoadAhead, {}, here});
        }
    }
    return metres;
}

Step update(PathFollower& self, DriveContext& ctx) {
    constexpr float kOffRoadSpeed = 8;  // m/s
    constexpr double kThere = 0.3;      // m
    if (ctx.childOutcome() == Outcome::Failed) {
        return fail(ctx.childEnded());
    }
    if (self.straight) {
        self.count = 1;
    } else if (self.count < 2 && !endsInWindow(self)) {
        const nav::Path path = vehiclePath(ctx, ctx.vehicle.position, {Vec2(self.goal), self.goal.z});
        if (path.status != nav::PathStatus::Complete) {
            return fail(
                {Why::TargetCutOff,
                 {},
                 glm::distance(path.points.empty() ? ctx.vehicle.position : path.points.back(), self.goal)});
        }
        fillWindow(self, ctx, path.points);
    }
    const Vec2f axle(frontAxleOf(ctx.vehicle, ctx.type) - self.goal);
    dropPassedCorners(self, axle);

    const float top = std::min(self.speed, kOffRoadSpeed * ctx.haste);
    SpeedCap cap{ctx.driver().gently(top), {Why::KeepsToOffRoadSpeed, {}, top}};
    auto& avoidance = ctx.child<Avoidance>();
    avoidance.reach = slowForCorners(self, ctx, axle, cap);
    avoidance.point = Vec2(self.goal) + Vec2(self.corners[0]);
    bool arrived = false;
    if (self.count == 1 && endsInWindow(self) && !self.drivesOn) {
        // It is the middle of the body that has to get there, so the last stretch is driven straight.
        const Vec2 local = ctx.vehicle.footprint(ctx.type).toLocal(Vec2(self.goal));
        const bool linedUp = glm::length(local) < ctx.type.axleAhead() + 2 && std::abs(local.y) < 1.2;
        const auto left = static_cast<float>(linedUp ? local.x : glm::length(local));
        avoidance.point = linedUp ? Vec2(ctx.vehicle.pointAhead(ctx.type.length)) : avoidance.point;
        avoidance.reach = left;
        cap.lowerTo(ctx.driver().toStopIn(linedUp ? left : std::max(left, 2.0F)),
                    {Why::NearsTarget, {}, left});
        arrived = ctx.speed() < kStanding &&
                  (left < kThere || (linedUp && avoidance.limiter.reason == Why::BrakesForObject));
    } else if (self.count > 1) {
        avoidance.reach = glm::distance(axle, self.corners[0]) + 1;
    }
    avoidance.speed = cap.speed;
    self.limiter = cap.because;
    return arrived ? done({Why::Arrived, {}, glm::distance(Vec2(ctx.vehicle.position), Vec2(self.goal))})
                   : stay();
}

}  // namespace

nav::Path vehiclePath(const DriveContext& ctx, Vec3 from, const Place& to) {
    return navMeshOf(ctx).path({Vec2(from), from.z}, {to.at, to.z}, {.takesLinks = false});
}

std::optional<Vec3> groundAt(const DriveContext& ctx, const Place& place) {
    return navMeshOf(ctx).nearest({place.at, place.z}, ctx.type.width / 2 + 0.5);
}

DESCRIBE_RECORD(PathFollower, kPathFollowerFields);

const TaskType PathFollower::kTask = describeTask<PathFollower, DriveContext, update>({});

}  // namespace backlot
