#include "core/driving/tactics/cruise_in_front.h"

#include "core/driving/route/go_to.h"

namespace backlot {
namespace {

constexpr Field kCruiseInFrontFields[] = {
    FIELD(CruiseInFront, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(CruiseInFront, pace, Unit::MetresPerSecond, "To which it has slowed"),
};

Step update(CruiseInFront& self, DriveContext& ctx) {
    constexpr double kInLine = 1;  // m
    constexpr float kCrawl = 2;    // m/s at which it still gets back in line
    if (ctx.childOutcome() == Outcome::Failed) {
        return fail(ctx.childEnded());
    }
    const Quarry& quarry = *ctx.quarry;
    const double gap = quarry.own.along - quarry.clearAhead(ctx.type);
    const auto theirs = static_cast<float>(std::max(quarry.speed, 0.0));
    // It slows only while its quarry has room to do likewise, and nowhere else to go.
    const bool hasIt =
        std::abs(quarry.own.aside) < kInLine && gap > 2 + 0.3 * theirs + std::max(0.0F, theirs - ctx.speed());
    const float slower = (self.pace < 0 ? std::min(ctx.speed(), theirs + 1) : self.pace) -
                         ctx.missionTuning().blockSlowing * ctx.slice;
    self.pace = hasIt ? std::max(slower, 0.0F) : std::max({slower, theirs + 0.5F, kCrawl});
    keepNearQuarry(ctx, GoalKind::Station, {quarry.own.along + ctx.type.length, 0},
                   std::min(self.speed, self.pace));
    return stay();
}

}  // namespace

DESCRIBE_RECORD(CruiseInFront, kCruiseInFrontFields);
const TaskType CruiseInFront::kTask = describeTask<CruiseInFront, DriveContext, update>({});

}  // namespace backlot
