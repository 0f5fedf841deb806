#include "core/driving/tactics/pursue.h"

#include "core/driving/avoidance/hazards.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/route_owner.h"

namespace backlot {
namespace {

constexpr Field kPursueFields[] = {
    FIELD(Pursue, expectedAt, Unit::Metres, "Where its quarry was making for when it was last seen"),
    FIELD(Pursue, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Pursue, seenAt, Unit::Frame, "When that was; until the first time, it is guided there"),
    FIELD(Pursue, sees, "It has its quarry in sight itself"),
    FIELD(Pursue, hasLookedThere, "It has been to that place, and now roams"),
    PADDING(Pursue, padding),
};

constexpr Transition kPursueTransitions[] = {
    {PursueState::GetBehind, PursueState::Pursue}, {PursueState::GetBehind, PursueState::Search},
    {PursueState::Pursue, PursueState::GetBehind}, {PursueState::Pursue, PursueState::Search},
    {PursueState::Search, PursueState::GetBehind},
};

/// The other pursuers of its quarry.
struct Pack {
    int ahead = 0;  ///< Those nearer to it.
    bool sees = false;
};

Pack packOf(const DriveContext& ctx) {
    Pack pack;
    for (const Briefing& other : ctx.around.briefings) {
        if (other.who != ctx.vehicle.id && other.role == Role::Pursues && other.quarry &&
            other.quarry->id == ctx.quarry->id) {
            pack.ahead += other.quarry->distance < ctx.quarry->distance ? 1 : 0;
            pack.sees = pack.sees || other.seesQuarry;
        }
    }
    return pack;
}

void lookOut(Pursue& self, DriveContext& ctx, const Pack& pack) {
    constexpr Frame kLooksEvery = 5;
    constexpr double kForeseen = 3;  // s
    const Quarry& quarry = *ctx.quarry;
    if (ctx.isDue(kLooksEvery)) {
        self.sees = quarry.distance < ctx.missionTuning().sight && hasLineOfSight(ctx, quarry.body.centre);
    }
    if (self.sees || pack.sees) {
        self.seenAt = ctx.now();
        self.expectedAt = quarry.track.lanePointAt(kForeseen * quarry.speed);
        self.hasLookedThere = false;
    }
    ctx.mission->resolve.role = Role::Pursues;
    ctx.mission->resolve.seesQuarry = self.sees;
}

void search(Pursue& self, DriveContext& ctx) {
    const double near = 15 + stoppingDistance(ctx.speed(), ctx.tuning);
    self.hasLookedThere = self.hasLookedThere || ctx.childOutcome() != Outcome::Running ||
                          glm::distance(ctx.vehicle.position, self.expectedAt) < near;
    ctx.mission->resolve.aimAt(self.expectedAt);
    if (self.hasLookedThere) {
        ctx.haste = ctx.missionTuning().haste;
        ctx.child<RouteOwner>().speed = self.speed;
        return;
    }
    ctx.child<GoTo>() = {.target = self.expectedAt,
                         .speed = self.speed,
                         .staysOnRoad = true,
                         .takesAnyRoad = true,
                         .hurries = true};
}

Step update(Pursue& self, DriveContext& ctx) {
    constexpr double kDrift = 2.5;  // m from its quarry's line
    const auto state = ctx.state<PursueState>();
    if (const Because end = reasonToGiveUp(ctx);
        end &&
        (state != PursueState::Search || ctx.childOutcome() != Outcome::Failed || ctx.quarry == nullptr)) {
        return fail(end);
    }
    const Quarry& quarry = *ctx.quarry;
    const MissionTuning& tuning = ctx.missionTuning();
    const Pack pack = packOf(ctx);
    lookOut(self, ctx, pack);
    const double unseen = self.seenAt > 0 ? secondsOf(ctx.now() - self.seenAt) : 0;
    if (unseen > tuning.loseAfter + tuning.searchFor) {
        return fail({Why::GivesUpSearch, quarry.id, tuning.searchFor});
    }
    const double slack = state == PursueState::Pursue ? 2 : 1;
    const bool isBehind = quarry.own.along < quarry.clearBehind(ctx.type) && quarry.own.along > -50 * slack &&
                          quarry.facing > 0.8 / slack;
    const Because lost = when(unseen > tuning.loseAfter, {Why::HasLostSight, quarry.id, unseen});
    const Because astray =
        firstOf({when(!isBehind || state == PursueState::Search, {Why::IsNotBehind, quarry.id}),
                 when(std::abs(quarry.own.aside) > kDrift * slack,
                      {Why::Drifts, quarry.id, std::abs(quarry.own.aside)})});
    const auto chosen = weigh<PursueState>(
        ctx, {{PursueState::Pursue, {Why::IsOnItsTail, quarry.id, quarry.distance}, firstOf({lost, astray})},
              {PursueState::GetBehind, {Why::GetsBehind, quarry.id, quarry.distance}, lost},
              {PursueState::Search, lost,
               when(!lost, {self.sees ? Why::SeesQuarry : Why::IsToldWhere, quarry.id})}});
    if (chosen.state == PursueState::Search) {
        search(self, ctx);
    } else {
        const double gap = 4 + 0.6 * std::abs(quarry.speed);
        const double along = quarry.clearBehind(ctx.type) - gap - pack.ahead * (ctx.type.length + gap + 2);
        keepNearQuarry(ctx, quarry.drives ? GoalKind::Station : GoalKind::Trail, {along, 0}, self.speed)
            .hurries = true;
    }
    return chosen.state == state ? stay() : go(chosen.state, chosen.because);
}

}  // namespace

DESCRIBE_RECORD(Pursue, kPursueFields);
const TaskType Pursue::kTask = describeTask<Pursue, DriveContext, update>(kPursueTransitions);

}  // namespace backlot
