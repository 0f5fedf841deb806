#include "core/driving/route/go_to.h"

#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"

namespace backlot {
namespace {

constexpr Field kGoToFields[] = {
    FIELD(GoTo, target, Unit::Metres, "Where it is going"),
    FIELD(GoTo, follows, "The entity that is its target, if it is one"),
    FIELD(GoTo, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(GoTo, targetHasHeight, "The target names a floor"),
    FIELD(GoTo, wanders, "Where no road leads to its target, it wanders and does not drive straight there"),
    FIELD(GoTo, staysOnRoad, "It ends on the road nearest to its target"),
    FIELD(GoTo, knocks, "Collisions with the level since the order"),
};

Step update(GoTo& self, DriveContext& ctx) {
    // Each collision starts the layers beneath afresh, so they cannot count their setbacks.
    constexpr int kMostKnocks = 4;
    if (ctx.childOutcome() == Outcome::Done) {
        return done(ctx.childEnded());
    }
    if (ctx.childOutcome() == Outcome::Failed) {
        return fail(ctx.childEnded());
    }
    if (self.knocks >= kMostKnocks) {
        return fail(Why::PushesLevel);
    }
    // A unit takes a search to find.
    if (self.follows && (self.follows.kind() != EntityKind::Unit || ctx.isDue(kFramesPerSecond / 2))) {
        const std::optional<Vec3> found = ctx.around.senses.locate(self.follows);
        if (!found) {
            return fail(Why::TargetAbsent);
        }
        self.target = *found;
    }
    auto& owner = ctx.child<RouteOwner>();
    owner.errand = Errand::Reach;
    owner.target = self.target;
    owner.targetHasHeight = self.targetHasHeight;
    owner.speed = self.speed;
    owner.wanders = self.wanders;
    owner.staysOnRoad = self.staysOnRoad;
    owner.stopsShort = static_cast<bool>(self.follows);
    return stay();
}

}  // namespace

DESCRIBE_RECORD(GoTo, kGoToFields);
const TaskType GoTo::kTask = describeTask<GoTo, DriveContext, update>({});

}  // namespace backlot
