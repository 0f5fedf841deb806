#include "core/driving/tactics/follow.h"

#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"

namespace backlot {
namespace {

constexpr Field kFollowFields[] = {
    FIELD(Follow, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Follow, distance, Unit::Metres, "That it leaves to its quarry; if negative, that of the tuning"),
    FIELD(Follow, height, Unit::Metres, "At which it flies or dives"),
    FIELD(Follow, hurries, "It breaks the speed limit, and runs red lights"),
    PADDING(Follow, padding),
};

constexpr Transition kFollowTransitions[] = {
    {FollowState::Dispatch, FollowState::Drive},
    {FollowState::Dispatch, FollowState::Fly},
    {FollowState::Dispatch, FollowState::Dive},
};

Step update(Follow& self, DriveContext& ctx) {
    constexpr double kOverQuarry = 10;  // m at the least, for a helicopter
    constexpr double kCraftKeeps = 3;   // times the distance of a car
    if (const Because end = reasonToGiveUp(ctx)) {
        return fail(end);
    }
    const Quarry& quarry = *ctx.quarry;
    const Craft craft = ctx.type.craft;
    const Because follows(Why::KeepsBehind, quarry.id, quarry.distance);
    const auto chosen = weigh<FollowState>(
        ctx, {{FollowState::Drive, follows, when(craft != Craft::Car, Why::HasNoWheels)},
              {FollowState::Fly, follows, when(craft != Craft::Helicopter, Why::CannotFly)},
              {FollowState::Dive, follows, when(craft != Craft::Submarine, Why::CannotDive)}});
    const double usual = ctx.missionTuning().followDistance * (craft == Craft::Car ? 1 : kCraftKeeps);
    const double distance = self.distance < 0 ? usual : self.distance;
    GoTo& goTo =
        keepNearQuarry(ctx, GoalKind::Trail, {quarry.clearBehind(ctx.type) - distance, 0}, self.speed);
    goTo.hurries = self.hurries;
    if (!ctx.type.hasWheels()) {
        const bool staysOver = craft == Craft::Helicopter && quarry.drives &&
                               quarry.body.centre.z + kOverQuarry / 2 > self.height;
        goTo.target.z = staysOver ? quarry.body.centre.z + kOverQuarry : self.height;
    }
    ctx.mission->resolve.role = self.hurries ? Role::Follows : Role::None;
    return ctx.state<FollowState>() == chosen.state ? stay() : go(chosen.state, chosen.because);
}

}  // namespace

DESCRIBE_RECORD(Follow, kFollowFields);
const TaskType Follow::kTask = describeTask<Follow, DriveContext, update>(kFollowTransitions);

}  // namespace backlot
