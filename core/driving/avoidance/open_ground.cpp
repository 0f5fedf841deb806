#include "core/driving/avoidance/outlook.h"
#include "core/driving/avoidance/steering.h"
#include "core/driving/manoeuvres/three_point_turn.h"

namespace backlot {

void steerInTheOpen(Avoidance& self, DriveContext& ctx, Outlook& outlook) {
    constexpr double kWorstError = 75;     // degrees
    constexpr float kTurningSpeed = 2.5F;  // m/s at full lock
    constexpr float kShortOf = 0.3F;       // m
    constexpr float kPatience = 4;         // s for a vehicle that stands in its way
    const Vec2 axle(frontAxleOf(ctx.vehicle, ctx.type));
    const double error = std::abs(headingErrorOf(ctx.vehicle, ctx.type, self.point));
    if (self.speed > 0 && (error > kWorstError || isInsideTurningCircle(ctx.vehicle, ctx.type, self.point))) {
        outlook.turnFor = {Why::FacesAway, {}, error};
        outlook.cap.lowerTo(ctx.driver().gently(0), outlook.turnFor);
    }

    const double look = lookOf(ctx.vehicle, self.reach);
    const Vicinity vicinity(ctx.around.rules, ctx.around.state, ctx.around.vehicles, ctx.vehicle, look,
                            ctx.around.workers);
    const std::vector<SteeringChoice> choices = scoreDirections(vicinity, self.point, look);
    // It waits for traffic that crosses its way, and steers only round what stands.
    const auto direct = std::ranges::max_element(choices, {}, [&](const SteeringChoice& choice) {
        return glm::dot(choice.direction, self.point - axle);
    });
    const SteeringChoice& best = direct->probe.blockerMoves ? *direct : choices.front();
    outlook.point = axle + best.direction * ctx.type.wheelbase;

    const double bend = std::abs(angleBetween(Vec2(ctx.vehicle.forward), best.direction));
    const auto onBend = static_cast<float>(
        kTurningSpeed * std::sqrt(toRadians(ctx.type.handling.lock) / std::max(bend, 0.01)));
    outlook.cap.lowerTo(ctx.driver().gently(std::max(onBend, kTurningSpeed)),
                        {Why::SlowsForRoadAhead, {}, onBend});
    if (const Probe& probe = best.probe; probe.blocked) {
        const auto clear = static_cast<float>(probe.clear);
        outlook.cap.lowerTo(ctx.driver().toStopIn(clear - kShortOf),
                            {probe.blocker ? Why::WaitsBehind : Why::BrakesForObject, probe.blocker, clear});
        const bool hemmedIn = clear < 1 && ctx.speed() < 1 && self.speed > 0 && !probe.blockerMoves;
        if (hemmedIn && (!probe.blocker || secondsOf(ctx.now() - ctx.thought.movedAt) > kPatience)) {
            outlook.turnFor = outlook.cap.because;
        }
    }
}

}  // namespace backlot
