#include "core/driving/manoeuvres/park.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/manoeuvres/course_finding.h"
#include "core/driving/manoeuvres/shunt.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/on_road.h"

namespace backlot {
namespace {

constexpr Field kParkFields[] = {
    FIELD(Park, space, Unit::Metres, "Where its centre is to be"),
    FIELD(Park, course, "What is left to drive, from there"),
    FIELD(Park, heading, Unit::Degrees, "That it is to face"),
    FIELD(Park, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Park, plans, "Courses that it has planned"),
    FIELD(Park, approaches, "Times that it has driven nearer, as it found no course"),
    PADDING(Park, padding),
};

constexpr Transition kParkTransitions[] = {
    {ParkState::Start, ParkState::Navigate},    {ParkState::Start, ParkState::Failed},
    {ParkState::Navigate, ParkState::Stop},     {ParkState::Navigate, ParkState::Failed},
    {ParkState::Stop, ParkState::Navigate},     {ParkState::Stop, ParkState::ForwardIn},
    {ParkState::Stop, ParkState::ReverseIn},    {ParkState::Stop, ParkState::BackOut},
    {ParkState::Stop, ParkState::PullForward},  {ParkState::Stop, ParkState::WaitForSpace},
    {ParkState::Stop, ParkState::Parked},       {ParkState::Stop, ParkState::Failed},
    {ParkState::ForwardIn, ParkState::Stop},    {ParkState::ReverseIn, ParkState::Stop},
    {ParkState::BackOut, ParkState::Stop},      {ParkState::PullForward, ParkState::Stop},
    {ParkState::WaitForSpace, ParkState::Stop}, {ParkState::WaitForSpace, ParkState::Failed},
};

/// One update of the task.
struct Parking {
    Park& self;
    DriveContext& ctx;
    const Footprint space{self.space, directionOf(self.heading), ctx.type.length / 2, ctx.type.width / 2};
    const double away = glm::distance(Vec2(ctx.vehicle.position), Vec2(self.space));
    const double askew = toDegrees(std::abs(angleBetween(Vec2(ctx.vehicle.forward), space.forward)));

    static Step failFor(const Because& because) { return go(ParkState::Failed, because); }

    /// It keeps off the lanes meanwhile, so that others go round it where it stands.
    void hold(const Because& because) const {
        noteOption(ctx, ctx.state<ParkState>(), because, true);
        ctx.manoeuvre = ctx.route.onRoad() ? ctx.manoeuvre : Manoeuvre::OffRoad;
        ctx.child<Stop>().cause = because;
    }

    /// Then to back up is quicker than to turn round twice.
    bool hasJustPassed() const {
        constexpr double kFurthestBack = 50;  // m
        constexpr double kAcrossRoad = 8;     // m
        const Vec2 local = space.toLocal(Vec2(ctx.vehicle.position));
        return self.approaches == 0 && askew < 45 && local.x > 0 && local.x < kFurthestBack &&
               std::abs(local.y) < kAcrossRoad;
    }

    /// It stops where it can see the space: near it, or wherever the road takes it no further.
    Step navigate() const {
        constexpr double kFurthest = 70;  // m from which it plans
        constexpr double kHeldUp = 1;     // s
        const double within =
            ctx.missionTuning().parkWithin * std::sqrt(ctx.type.length / 4.5) / (1 + self.approaches);
        const bool ended = ctx.childOutcome() != Outcome::Running;
        if (ended && (away > kFurthest || self.approaches > 2)) {
            return failFor(ctx.childOutcome() == Outcome::Failed ? ctx.childEnded()
                                                                 : Because(Why::FindsNoCourse, {}, away));
        }
        const auto* owner = ctx.find<RouteOwner>();
        const bool heldUp =
            away < kFurthest && owner != nullptr && owner->hindrance && ctx.speed() < kStanding &&
            std::min(ctx.secondsInState(), secondsOf(ctx.now() - ctx.thought.movedAt)) > kHeldUp;
        const bool near = (away < within || hasJustPassed()) &&
                          std::abs(ctx.vehicle.position.z - self.space.z) < kOtherFloor &&
                          (away < within / 2 || !isWallBetween(ctx.around.rules.level, ctx.around.workers,
                                                               ctx.vehicle.position, Vec2(self.space), 0.1));
        if (ended || heldUp || near) {
            hold({Why::NearsSpace, {}, away});
            return go(ParkState::Stop, {Why::NearsSpace, {}, away});
        }
        noteOption(ctx, ParkState::Navigate, {Why::DrivesToSpace, {}, away}, true);
        auto& goTo = ctx.child<GoTo>();
        goTo.target = self.space;
        goTo.targetHasHeight = true;
        goTo.speed =
            std::min(self.speed, static_cast<float>(2 + std::sqrt(3 * std::max(away - within, 0.0))));
        return stay();
    }

    Step takeNextLeg() const {
        const Course leg = self.course.firstLeg();
        const bool enters =
            glm::length(leg.poseAt(leg.length()).body(ctx.type, 0).centre) < ctx.type.length / 3 &&
            away > ctx.type.length / 3;
        const ParkState next = leg.reverses() ? (enters ? ParkState::ReverseIn : ParkState::BackOut)
                                              : (enters ? ParkState::ForwardIn : ParkState::PullForward);
        return go(next, {leg.reverses() ? Why::ParksInReverse : Why::ParksForwards, {}, leg.length()});
    }

    Step check() const {
        constexpr int kMostPlans = 10;
        const double slack = self.plans > 2 ? 1.8 : 1;
        if (self.course.count == 0 && away < 0.15 * slack && askew < 2.5 * slack) {
            return go(ParkState::Parked, {Why::HasParked, {}, away});
        }
        if (self.course.count > 0) {
            return takeNextLeg();
        }
        if (const Because occupier = occupierOf(ctx, space)) {
            return go(ParkState::WaitForSpace, occupier);
        }
        if (++self.plans > kMostPlans) {
            return failFor({Why::GivesUpParking, {}, kMostPlans});
        }
        if (const std::optional<Course> course = findCourse(ctx, space); course && course->count > 0) {
            self.course = *course;
            return takeNextLeg();
        }
        const Because none(Why::FindsNoCourse, {}, away);
        return ++self.approaches > 2 ? failFor(none) : go(ParkState::Navigate, none);
    }

    Step driveLeg() const {
        if (const Outcome outcome = ctx.childOutcome(); outcome != Outcome::Running) {
            self.course = outcome == Outcome::Done ? self.course.afterFirstLeg() : Course();
            hold(ctx.childEnded());
            return go(ParkState::Stop, ctx.childEnded());
        }
        auto& shunt = ctx.child<Shunt>();
        shunt.origin = Vec2(self.space);
        shunt.leg = self.course.firstLeg();
        shunt.speed = std::min(self.speed, ctx.missionTuning().parkSpeed);
        noteOption(ctx, ParkState::Parked, {Why::IsOffSpace, {}, away}, false);
        noteOption(ctx, ctx.state<ParkState>(),
                   {shunt.leg.reverses() ? Why::ParksInReverse : Why::ParksForwards,
                    {},
                    shunt.leg.length() - shunt.driven},
                   true);
        ctx.indicator = ctx.vehicle.footprint(ctx.type).toLocal(Vec2(self.space)).y > 0 ? Indicator::Left
                                                                                        : Indicator::Right;
        ctx.presence = Presence::Stopping;
        return stay();
    }

    Step waitForSpace() const {
        const Because occupier = occupierOf(ctx, space);
        hold(firstOf({occupier, Why::SpaceIsFree}));
        if (!occupier) {
            return go(ParkState::Stop, Why::SpaceIsFree);
        }
        return ctx.secondsInState() > ctx.missionTuning().parkPatience
                   ? failFor({Why::SpaceStaysBlocked, occupier.other})
                   : stay();
    }

    Step run() const {
        constexpr double kPause = 0.3;  // s
        constexpr double kLingers = 1;  // s
        const Because parked(Why::HasParked, {}, away);
        ctx.mission->resolve.aimAt(self.space, space.forward);
        switch (ctx.state<ParkState>()) {
        case ParkState::Start:
            self.course = {};
            hold({Why::DrivesToSpace, {}, away});
            return ctx.type.trailer >= 0 ? failFor(Why::CannotParkTrailer)
                                         : go(ParkState::Navigate, ctx.mission->resolve.doing);
        case ParkState::Navigate:
            return navigate();
        case ParkState::Stop:
            hold({Why::ChecksItsPlace, {}, away});
            return ctx.speed() + ctx.rollsBackAt() < 0.05F && ctx.secondsInState() > kPause ? check()
                                                                                            : stay();
        case ParkState::WaitForSpace:
            return waitForSpace();
        case ParkState::Parked:
            hold(parked);
            return ctx.secondsInState() > kLingers ? done(parked) : stay();
        case ParkState::Failed:
            hold(Why::HasFailedToPark);
            return ctx.secondsInState() > kLingers && ctx.speed() < kStanding ? fail(Why::HasFailedToPark)
                                                                              : stay();
        default:
            return driveLeg();
        }
    }
};

Step update(Park& self, DriveContext& ctx) {
    return Parking{self, ctx}.run();
}

}  // namespace

DESCRIBE_RECORD(Park, kParkFields);
const TaskType Park::kTask = describeTask<Park, DriveContext, update>(kParkTransitions);

}  // namespace backlot
