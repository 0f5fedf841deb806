#include "core/driving/tactics/brake_across.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/avoidance/weaving.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/manoeuvres/stop.h"

namespace backlot {
namespace {

constexpr Field kBrakeAcrossFields[] = {
    FIELD(BrakeAcross, side, "1 if it swings to the left of its quarry's track, and -1 if to the right"),
};

constexpr Transition kBrakeAcrossTransitions[] = {
    {BrakeAcrossState::TakePosition, BrakeAcrossState::Brake},
};

Step update(BrakeAcross& self, DriveContext& ctx) {
    constexpr double kSwing = 50;    // degrees from the track
    constexpr double kAcross = 0.8;  // cosine
    constexpr double kJustAcross = 0.86;
    constexpr float kSwingsAt = 3.2F;  // m/s
    constexpr float kBraking = 4.5F;   // m/s²
    constexpr float kWalkingIn = 2;    // m/s
    constexpr double kLongest = 8;     // s
    const Quarry& quarry = *ctx.quarry;
    const Vec2 along = quarry.track.directionAt(quarry.own.along);
    const bool isBeside = std::abs(quarry.own.aside) > 1.5;
    if (self.side == 0) {
        self.side = static_cast<float>(isBeside ? -std::copysign(1.0, quarry.own.aside)
                                                : betterSide(ctx, ctx.missionTuning().alongsideGap));
    }
    const Vec2 swung = along * std::copysign(std::cos(toRadians(kSwing)), quarry.facing) +
                       leftOf(along) * (self.side * std::sin(toRadians(kSwing)));
    ctx.mission->resolve.aimAt(quarry.track.pointAt({quarry.own.along, 0}), swung);
    if (ctx.state<BrakeAcrossState>() == BrakeAcrossState::TakePosition) {
        ctx.manoeuvre = ctx.route.onRoad() ? Manoeuvre::OnLane : Manoeuvre::OffRoad;
        ctx.child<Stop>().cause = {Why::BrakesAcross, quarry.id};
        return ctx.body && ctx.speed() <= std::max(ctx.missionTuning().cutOffBelow, kWalkingIn)
                   ? go(BrakeAcrossState::Brake, Why::IsInPosition)
                   : stay();
    }
    ctx.manoeuvre = Manoeuvre::OffRoad;
    ctx.route = {};
    const Vicinity vicinity(ctx.around.rules, ctx.around.state, ctx.around.vehicles, ctx.vehicle, 10,
                            ctx.around.workers);
    const Probe probe = vicinity.towards(swung, 8);
    // From its quarry's own line, a swing at speed would carry it clear of that line.
    const double beyond = quarry.own.aside * self.side;
    const bool swings = beyond < -1 || ctx.speed() < kSwingsAt;
    const bool isThere = (std::abs(quarry.facing) < (beyond > 1 ? kJustAcross : kAcross) && beyond > -1) ||
                         ctx.secondsInState() > kLongest;
    const float room =
        probe.blocked ? std::sqrt(2 * kBraking * static_cast<float>(std::max(probe.clear - 0.5, 0.0))) : 100;
    auto& writer = ctx.child<ControlWriter>();
    writer.point = Vec2(frontAxleOf(ctx.vehicle, ctx.type)) +
                   (swings ? swung : Vec2(ctx.vehicle.forward)) * ctx.type.length;
    writer.speed = isThere ? 0 : std::min(room, std::max(ctx.speed() - kBraking * ctx.slice, kWalkingIn));
    return writer.speed == 0 && ctx.speed() < kStanding ? done(Why::IsAcross) : stay();
}

}  // namespace

DESCRIBE_RECORD(BrakeAcross, kBrakeAcrossFields);
const TaskType BrakeAcross::kTask = describeTask<BrakeAcross, DriveContext, update>(kBrakeAcrossTransitions);

}  // namespace backlot
