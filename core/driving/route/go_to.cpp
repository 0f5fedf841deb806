#include "core/driving/route/go_to.h"

#include "core/driving/manoeuvres/stop.h"
#include "core/driving/route/flight.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/route/station.h"

namespace backlot {
namespace {

constexpr Field kGoToFields[] = {
    FIELD(GoTo, target, Unit::Metres, "Where it is going"),
    FIELD(GoTo, follows, "The entity that is its target, if it is one"),
    FIELD(GoTo, station, Unit::Metres, "Its goal, along its quarry's track and to the left of it"),
    FIELD(GoTo, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(GoTo, closing, Unit::MetresPerSecond, "The most by which it outruns its quarry"),
    FIELD(GoTo, goal, "What kind of goal it has"),
    FIELD(GoTo, endsAt, "The kerb that it pulls in to there"),
    FIELD(GoTo, targetHasHeight, "The target names a floor, or a height to fly at"),
    FIELD(GoTo, wanders, "Where no road leads to its target, it wanders and does not drive straight there"),
    FIELD(GoTo, staysOnRoad, "It ends on the road nearest to its target"),
    FIELD(GoTo, takesAnyRoad, "If no route leads to that road, the next will do"),
    FIELD(GoTo, hurries, "It breaks the speed limit, and runs red lights"),
    FIELD(GoTo, knocks, "Collisions with the level since the order"),
};

constexpr Transition kGoToTransitions[] = {
    {GoToState::Drive, GoToState::KeepStation}, {GoToState::KeepStation, GoToState::Drive},
    {GoToState::Drive, GoToState::Wait},        {GoToState::Wait, GoToState::Drive},
    {GoToState::Drive, GoToState::Fly},
};

RouteOwner& driveThere(const GoTo& self, DriveContext& ctx) {
    auto& owner = ctx.child<RouteOwner>();
    owner.errand = Errand::Reach;
    owner.target = self.target;
    owner.targetHasHeight = self.targetHasHeight;
    owner.speed = self.speed;
    owner.wanders = self.wanders;
    owner.staysOnRoad = self.staysOnRoad;
    owner.takesAnyRoad = self.takesAnyRoad;
    owner.endsAt = self.endsAt;
    owner.stopsShort = self.follows || self.goal != GoalKind::Place;
    return owner;
}

/// Its quarry is coming up behind it, so that to turn round would only lose it.
bool isOvertakenSoon(const DriveContext& ctx) {
    constexpr double kFurthest = 300;  // m
    const Quarry& quarry = *ctx.quarry;
    return quarry.drives && quarry.speed > 1 && quarry.isAligned() && quarry.own.along > 0 &&
           quarry.own.along < kFurthest && ctx.route.onRoad();
}

bool hasRoomToBePassed(const DriveContext& ctx) {
    constexpr double kRoom = 45;  // m
    return ctx.lane().abreast + ctx.lane().oncoming > 1 && !ctx.lane().isTurn() &&
           ctx.lane().length - ctx.along() > kRoom + square(ctx.speed()) / (2 * ctx.tuning.hardBraking) &&
           ctx.along() > kRoom / 2;
}

/// It stops at the kerb where it can be passed, and until then dawdles on along its quarry's way.
void waitForQuarry(GoTo& self, DriveContext& ctx) {
    constexpr double kOnwards = 60;  // m
    const Quarry& quarry = *ctx.quarry;
    if (hasRoomToBePassed(ctx)) {
        ctx.child<Stop>().cause = {Why::LetsItCome, quarry.id, quarry.distance};
        ctx.keepsToKerb = true;
        ctx.presence = Presence::Parked;
        return;
    }
    self.target = quarry.track.lanePointAt(quarry.own.along + kOnwards);
    self.targetHasHeight = self.staysOnRoad = self.takesAnyRoad = true;
    driveThere(self, ctx).speed =
        std::min(self.speed, std::max(0.7F * static_cast<float>(quarry.speed), 3.0F));
}

/// It is routed to where its quarry is going, so that it takes the same turns and does not brake for its
/// goal.
void driveAfterQuarry(GoTo& self, DriveContext& ctx) {
    constexpr double kSeesItComing = 250;  // m
    constexpr float kReadyToTurn = 7;      // m/s
    if (isOvertakenSoon(ctx)) {
        waitForQuarry(self, ctx);
        return;
    }
    const Quarry& quarry = *ctx.quarry;
    const auto fastest = static_cast<float>(std::max<double>(ctx.speed(), quarry.speed));
    const Vec2 towards = unitOr(Vec2(quarry.body.centre - ctx.vehicle.position));
    const bool meets = quarry.drives && quarry.distance < kSeesItComing &&
                       glm::dot(towards, Vec2(ctx.vehicle.forward)) > 0.7 &&
                       glm::dot(towards, quarry.body.forward) * quarry.speed < -3;
    const double lead = quarry.sharesRoad() && quarry.facing < 0 && quarry.own.along > 0
                            ? 0
                            : std::clamp<double>(4 * quarry.speed, 0, stoppingDistance(fastest, ctx.tuning));
    self.target = quarry.track.isOnRoad() ? quarry.track.lanePointAt(lead) : quarry.body.centre;
    self.targetHasHeight = quarry.drives;
    self.staysOnRoad = self.takesAnyRoad = quarry.track.isOnRoad() || !quarry.drives;
    RouteOwner& owner = driveThere(self, ctx);
    owner.speed = std::min(owner.speed, meets ? kReadyToTurn : owner.speed);
    if (self.goal == GoalKind::Trail) {
        ctx.trails = quarry.id;
        owner.speed = std::min(owner.speed, speedToTrail(self, ctx));
    }
}

Step keepUp(GoTo& self, DriveContext& ctx) {
    constexpr double kNear = 15;    // m
    constexpr double kMovedOn = 4;  // m
    constexpr double kPause = 4;    // s after it has got stuck in its station
    if (!ctx.quarry->track.isOnRoad() && !ctx.quarry->isInLine() && ctx.quarry->drives &&
        ctx.quarry->distance > kNear) {
        ctx.seeQuarryAs(seenHeadOn(*ctx.quarry, ctx.vehicle));
    }
    const Quarry& quarry = *ctx.quarry;
    const auto state = ctx.state<GoToState>();
    if (state == GoToState::KeepStation) {
        const Because lost = reasonToLeaveStation(self, ctx);
        if (!lost) {
            keepStation(self, ctx);
            return stay();
        }
        self.knocks = ctx.childOutcome() == Outcome::Failed ? 1 : 0;
        driveAfterQuarry(self, ctx);
        return go(GoToState::Drive, lost);
    }
    const bool inReach = (self.knocks == 0 || ctx.secondsInState() > kPause) && canTakeStation(self, ctx);
    if (state == GoToState::Wait) {
        const double moved = glm::distance(Vec2(quarry.body.centre), Vec2(self.target));
        ctx.child<Stop>().cause = {Why::IsAsNearAsItGets, quarry.id, quarry.distance};
        return inReach || moved > kMovedOn ? go(GoToState::Drive, {Why::TargetMoved, {}, moved}) : stay();
    }
    if (inReach) {
        keepStation(self, ctx);
        return go(GoToState::KeepStation, {Why::TakesStation, quarry.id, quarry.distance});
    }
    if (ctx.childOutcome() == Outcome::Done) {
        self.target = quarry.body.centre;
        return go(GoToState::Wait, {Why::IsAsNearAsItGets, quarry.id, quarry.distance});
    }
    if (ctx.childOutcome() == Outcome::Failed) {
        return fail(ctx.childEnded());
    }
    driveAfterQuarry(self, ctx);
    return stay();
}

Step update(GoTo& self, DriveContext& ctx) {
    // Each collision starts the layers beneath afresh, so they cannot count their setbacks.
    constexpr int kMostKnocks = 4;
    ctx.haste = self.hurries ? ctx.missionTuning().haste : 1;
    // A unit takes a search to find.
    if (self.follows && (self.follows.kind() != EntityKind::Unit || ctx.isDue(kFramesPerSecond / 2))) {
        const std::optional<Vec3> found = ctx.around.senses.locate(self.follows);
        if (!found) {
            return fail(Why::TargetAbsent);
        }
        self.target = ctx.type.hasWheels() ? *found : Vec3(Vec2(*found), self.target.z);
    }
    if (!ctx.type.hasWheels()) {
        const Step step = fly(self, ctx);
        return ctx.state<GoToState>() == GoToState::Fly
                   ? step
                   : go(GoToState::Fly, {Why::KeepsToHeight, {}, self.target.z});
    }
    if (self.goal != GoalKind::Place) {
        return keepUp(self, ctx);
    }
    if (ctx.state<GoToState>() != GoToState::Drive) {
        driveThere(self, ctx);
        return go(GoToState::Drive, Why::HasNewGoal);
    }
    if (ctx.childOutcome() != Outcome::Running) {
        return ctx.childOutcome() == Outcome::Done ? done(ctx.childEnded()) : fail(ctx.childEnded());
    }
    if (self.knocks >= kMostKnocks) {
        return fail(Why::PushesLevel);
    }
    driveThere(self, ctx);
    return stay();
}

}  // namespace

GoTo& keepNearQuarry(DriveContext& ctx, GoalKind goal, TrackSpot station, float speed) {
    const Track& track = ctx.quarry->track;
    ctx.mission->resolve.aimAt(track.pointAt(station), track.directionAt(station.along));
    ctx.mission->resolve.touches = goal == GoalKind::Contact;
    auto& goTo = ctx.child<GoTo>();
    goTo.goal = goal;
    goTo.station = {station.along, station.aside};
    goTo.speed = speed;
    goTo.closing = ctx.missionTuning().closingSpeed;
    goTo.hurries = goal != GoalKind::Trail;
    return goTo;
}

DESCRIBE_RECORD(GoTo, kGoToFields);
const TaskType GoTo::kTask = describeTask<GoTo, DriveContext, update>(kGoToTransitions);

}  // namespace backlot
