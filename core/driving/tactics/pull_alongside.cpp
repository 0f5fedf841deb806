#include "core/driving/tactics/pull_alongside.h"

#include "core/driving/avoidance/weaving.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"

namespace backlot {
namespace {

constexpr Field kPullAlongsideFields[] = {
    FIELD(PullAlongside, offset, Unit::Metres, "Ahead of its quarry's centre, and to the left"),
    FIELD(PullAlongside, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(PullAlongside, choice, "The state that it last chose"),
    FIELD(PullAlongside, hasOffset, "Its order gives the offset"),
    PADDING(PullAlongside, padding),
};

constexpr auto kPullAlongsideTransitions = spokesUpTo<PullAlongsideState, PullAlongsideState::HoldFront>();

Because objectionToSide(const PullAlongside& self, const DriveContext& ctx, double side,
                        PullAlongsideState holds) {
    const Quarry& quarry = *ctx.quarry;
    const double clear = quarry.clearAside(ctx.type);
    if (self.hasOffset) {
        return when(self.offset.y * side <= clear, Why::OffsetIsElsewhere);
    }
    const double gap = ctx.missionTuning().alongsideGap;
    const bool holdsOther = self.choice != holds && (self.choice == PullAlongsideState::HoldLeft ||
                                                     self.choice == PullAlongsideState::HoldRight);
    const double better = holdsOther ? -side : (self.choice == holds ? side : betterSide(ctx, gap));
    return firstOf(
        {obstacleOnLine(ctx, side * (clear + gap)),
         when(better != side && !obstacleOnLine(ctx, -side * (clear + gap)), Why::OtherSideIsBetter)});
}

Step update(PullAlongside& self, DriveContext& ctx) {
    using State = PullAlongsideState;
    constexpr double kBehind = 8;  // m, while it has no side
    if (const Because end = reasonToGiveUpOnWheels(ctx)) {
        return fail(end);
    }
    const Quarry& quarry = *ctx.quarry;
    const double clear = quarry.clearAside(ctx.type);
    const double slack = self.choice > State::CatchUp ? 1.3 : 1;
    const Because far =
        when(!quarry.sharesRoad(8 * slack) || quarry.facing < 0.7 / slack || quarry.own.along < -60 * slack,
             {Why::IsOutOfReach, quarry.id, quarry.distance});
    const Because notFront =
        firstOf({when(!self.hasOffset || std::abs(self.offset.y) > clear || self.offset.x < 0,
                      Why::OffsetIsElsewhere),
                 far});
    const double error = glm::length(Vec2(quarry.own.along, quarry.own.aside) - Vec2(self.offset));
    const Because holds(Why::KeepsOffset, quarry.id, error);
    const bool inFront =
        quarry.own.along > quarry.clearAhead(ctx.type) && std::abs(quarry.own.aside - self.offset.y) < slack;
    const auto chosen = weigh<State>(
        ctx, {{State::HoldLeft, holds, far ? far : objectionToSide(self, ctx, 1, State::HoldLeft)},
              {State::HoldRight, holds, far ? far : objectionToSide(self, ctx, -1, State::HoldRight)},
              {State::HoldFront, holds, firstOf({notFront, when(!inFront, {Why::IsNotInFront, quarry.id})})},
              {State::CutIn, {Why::CutsIn, quarry.id}, notFront},
              {State::CatchUp, {Why::ClosesIn, quarry.id, quarry.distance}, {}}});
    self.choice = chosen.state;
    if (!self.hasOffset) {
        const double side = chosen.state == State::HoldLeft ? 1 : -1;
        self.offset = chosen.state == State::CatchUp
                          ? Vec2(quarry.clearBehind(ctx.type) - kBehind, 0)
                          : Vec2(0, side * (clear + ctx.missionTuning().alongsideGap));
    }
    keepNearQuarry(ctx, GoalKind::Station, {self.offset.x, self.offset.y}, self.speed);
    return throughHub(ctx, chosen);
}

}  // namespace

DESCRIBE_RECORD(PullAlongside, kPullAlongsideFields);
const TaskType PullAlongside::kTask =
    describeTask<PullAlongside, DriveContext, update>(kPullAlongsideTransitions);

}  // namespace backlot
