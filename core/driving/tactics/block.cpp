#include "core/driving/tactics/block.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/avoidance/weaving.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"
#include "core/driving/tactics/back_and_forth.h"
#include "core/driving/tactics/brake_across.h"
#include "core/driving/tactics/cruise_in_front.h"

namespace backlot {
namespace {

constexpr Field kBlockFields[] = {
    FIELD(Block, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Block, roadWidth, Unit::Metres, "Of the carriageway where it is"),
    FIELD(Block, choice, "The state that it last chose"),
    FIELD(Block, sharesRoad, "It is on its quarry's road, ahead or behind"),
    PADDING(Block, padding),
};

constexpr auto kBlockTransitions = spokesUpTo<BlockState, BlockState::Hold>();

double roadWidthAt(const DriveContext& ctx) {
    constexpr double kOpenGround = 100;  // m
    const std::vector<LaneSpot> spots =
        ctx.map.strips.spotsNear({Vec2(ctx.vehicle.position), ctx.vehicle.position.z}, 3);
    if (spots.empty()) {
        return kOpenGround;
    }
    const Lane& found = ctx.map.lanes[spots[0].lane];
    const Lane& lane = found.isTurn() ? ctx.map.lanes[found.from] : found;
    return static_cast<double>(lane.width) * (lane.abreast + lane.oncoming);
}

/// One update of the selector.
struct Blocking {
    Block& self;
    DriveContext& ctx;
    const Quarry& quarry = *ctx.quarry;
    const Vec2 along = quarry.track.directionAt(quarry.own.along);
    const Footprint body = ctx.vehicle.footprint(ctx.type);
    const double gap =
        quarry.own.along - quarry.body.halfLength - body.reachAlong(along);  ///< m from its quarry's nose
    /// m by which its body reaches beyond its quarry's line, on the side where that is less.
    const double cover = body.reachAlong(leftOf(along)) - std::abs(quarry.own.aside);
    const bool isAcross = std::abs(quarry.facing) < 0.88 && ctx.speed() < 3;
    const bool faces = quarry.facing < 0;
    const Because notAhead = when(!self.sharesRoad || gap < -0.5, {Why::IsNotInFront, quarry.id});

    double slackFor(BlockState state) const { return self.choice == state ? 1 : 0; }

    Because objectionToHold() const {
        return firstOf({notAhead,
                        when(std::abs(quarry.speed) > 0.3 + slackFor(BlockState::Hold),
                             {Why::QuarryMoves, quarry.id, quarry.speed}),
                        when(gap > 18, {Why::IsTooFarAhead, quarry.id, gap}),
                        when(cover < 0.8 - 0.5 * slackFor(BlockState::Hold) - (isAcross ? 0 : 0.5),
                             {Why::LeavesAGap, quarry.id})});
    }

    Because objectionToShunting() const {
        return firstOf({notAhead, when(!isAcross || ctx.find<BrakeAcross>() != nullptr, Why::IsNotAcross),
                        when(gap > (quarry.stands() ? 25 : 90), {Why::IsTooFarAhead, quarry.id, gap})});
    }

    Because objectionToCutOff() const {
        if (self.choice == BlockState::BrakeAcross && ctx.childOutcome() == Outcome::Running) {
            return notAhead;
        }
        const double stopping =
            quarry.speed * (1 + quarry.speed / 8) + (faces ? 2.5 * ctx.speed() + square(ctx.speed()) / 6 : 0);
        const double fastest = ctx.missionTuning().cutOffBelow;
        const Vec2 swing = Vec2(ctx.vehicle.pointAhead(3 * ctx.type.length));
        return firstOf(
            {notAhead, when(isAcross || ctx.childOutcome() != Outcome::Running, Why::IsAcross),
             when(ctx.type.trailer >= 0, Why::HasTrailer),
             when(self.roadWidth < ctx.type.length + 1.5,
                  {Why::RoadIsTooNarrow, {}, self.roadWidth, ctx.type.length + 1.5}),
             when(!faces && self.roadWidth > 2.5 * ctx.type.length, {Why::RoadIsTooWide, {}, self.roadWidth}),
             when(quarry.stands(), {Why::IsBlocked, quarry.id}),
             when(!faces && ctx.speed() > fastest, {Why::IsTooFastToCutOff, {}, ctx.speed(), fastest}),
             when(!faces && (std::abs(quarry.own.aside) > 1 || ctx.speed() < 3),
                  {Why::LeavesAGap, quarry.id}),
             when(gap < (faces ? stopping : stopping / 2), {Why::CouldNotStop, quarry.id, gap}),
             when(gap > stopping + 30, {Why::IsTooFarAhead, quarry.id, gap}),
             when(isWallBetween(ctx.around.rules.level, ctx.around.workers, ctx.vehicle.position, swing,
                                ctx.type.length),
                  Why::HasNoRoomToSwing),
             faces ? Because() : obstacleBeside()});
    }

    Because obstacleBeside() const {
        const double gapAside = ctx.missionTuning().alongsideGap;
        return obstacleOnLine(ctx, betterSide(ctx, gapAside) * (quarry.clearAside(ctx.type) + gapAside));
    }

    Candidate<BlockState> choose() const {
        const Because awry =
            when(!self.sharesRoad || quarry.facing < 0.5, {Why::IsOutOfReach, quarry.id, quarry.distance});
        const Because farAhead =
            when(gap > 20 + 1.5 * quarry.speed +
                           8 * (slackFor(BlockState::CruiseInFront) - slackFor(BlockState::FallBack)) -
                           (quarry.stands() ? 12 : 0),
                 {Why::IsTooFarAhead, quarry.id, gap});
        const bool isPast = gap > 2 - 2.5 * slackFor(BlockState::CruiseInFront) &&
                            std::abs(quarry.own.aside) < 1.5 + 2.5 * slackFor(BlockState::CruiseInFront);
        const Because farBehind = when(quarry.own.along < -35 - 15 * slackFor(BlockState::GetAhead),
                                       {Why::IsOutOfReach, quarry.id, quarry.distance});
        return weigh<BlockState>(
            ctx, {{BlockState::Hold, {Why::IsBlocked, quarry.id}, objectionToHold()},
                  {BlockState::BackAndForth, {Why::CoversItsLine, quarry.id}, objectionToShunting()},
                  {BlockState::BrakeAcross, {Why::BrakesAcross, quarry.id}, objectionToCutOff()},
                  {BlockState::CruiseInFront,
                   {Why::SlowsInFront, quarry.id, gap},
                   firstOf({awry, when(!isPast, {Why::IsNotInFront, quarry.id}), farAhead})},
                  {BlockState::FallBack, farAhead,
                   firstOf({awry, notAhead, when(!farAhead, {Why::IsNearEnough, quarry.id, gap})})},
                  {BlockState::GetAhead, {Why::GetsAhead, quarry.id}, firstOf({awry, farBehind})},
                  {BlockState::CatchUp, {Why::ClosesIn, quarry.id, quarry.distance}, {}}});
    }

    void act(const Candidate<BlockState>& chosen) const {
        switch (chosen.state) {
        case BlockState::Hold:
            ctx.manoeuvre = ctx.route.onRoad() ? Manoeuvre::None : Manoeuvre::OffRoad;
            ctx.child<Stop>().cause = chosen.because;
            break;
        case BlockState::BackAndForth:
            ctx.child<BackAndForth>();
            break;
        case BlockState::BrakeAcross:
            ctx.child<BrakeAcross>();
            break;
        case BlockState::CruiseInFront:
            ctx.child<CruiseInFront>().speed = self.speed;
            break;
        default:
            keepNearQuarry(ctx, GoalKind::Station,
                           {quarry.clearAhead(ctx.type) + 6 + 0.4 * std::abs(quarry.speed), 0}, self.speed);
        }
    }
};

Step update(Block& self, DriveContext& ctx) {
    if (const Because end = reasonToGiveUpOnWheels(ctx)) {
        return fail(end);
    }
    self.roadWidth = static_cast<float>(roadWidthAt(ctx));
    self.sharesRoad = ctx.quarry->sharesRoad(self.sharesRoad ? 11 : 8);
    ctx.mission->resolve.role = Role::Blocks;
    const Blocking blocking{self, ctx};
    const Candidate<BlockState> chosen = blocking.choose();
    self.choice = chosen.state;
    blocking.act(chosen);
    return throughHub(ctx, chosen);
}

}  // namespace

DESCRIBE_RECORD(Block, kBlockFields);
const TaskType Block::kTask = describeTask<Block, DriveContext, update>(kBlockTransitions);

}  // namespace backlot
