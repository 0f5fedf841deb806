#include "core/driving/route/station.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/avoidance/weaving.h"
#include "core/driving/manoeuvres/shunt.h"

namespace backlot {
namespace {

constexpr double kLongestInReverse = 30;  // m

bool keepsToLanes(const GoTo& self, const DriveContext& ctx) {
    constexpr double kVerge = 3;  // m
    return self.goal == GoalKind::Trail &&
           ctx.map.strips.covers(ctx.map.lanes, ctx.quarry->body.centre, kVerge);
}

/// `slack` is 0 for taking a station, and 1 for keeping it.
Because objectionToStation(const GoTo& self, const DriveContext& ctx, double slack) {
    const Quarry& quarry = *ctx.quarry;
    const double reach = 110 + 15 * slack;
    const double behind = quarry.own.along - self.station.x;
    const bool tooFarAhead =
        quarry.own.along > 130 + 15 * slack || (quarry.stands() && behind > kLongestInReverse);
    if (!quarry.drives || quarry.own.along < -reach || tooFarAhead ||
        std::abs(quarry.own.aside) > 8 + 4 * slack ||
        std::abs(quarry.track.pointAt(quarry.own).z - ctx.vehicle.position.z) >
            kOtherFloor + (quarry.track.isOnRoad() ? 0 : quarry.distance / 8)) {
        return {Why::IsOutOfReach, quarry.id, quarry.distance};
    }
    return quarry.facing < 0.7 - 0.5 * slack
               ? Because(Why::FacesAway, {}, toDegrees(std::acos(std::max(quarry.facing, -1.0))))
               : Because();
}

/// Where to make for just now.
TrackSpot waypointOf(const GoTo& self, const DriveContext& ctx) {
    constexpr double kBeyond = 2;  // m from bumper to bumper
    const Quarry& quarry = *ctx.quarry;
    const TrackSpot own = quarry.own;
    const TrackSpot station{self.station.x, self.station.y};
    const double ahead = quarry.clearAhead(ctx.type) + kBeyond;
    const double behind = quarry.clearBehind(ctx.type) - kBeyond / 2;
    const double clear = quarry.clearAside(ctx.type);
    if (own.along > ahead && station.along > ahead && std::abs(own.aside - station.aside) > 0.6 &&
        quarry.stands()) {
        return {std::max(station.along, own.along + kBeyond),
                station.aside};  // It can move over only on the move.
    }
    if (self.goal == GoalKind::Contact || (own.along > ahead && station.along > ahead) ||
        (own.along < behind && station.along < behind)) {
        return station;
    }
    const double gap = ctx.missionTuning().alongsideGap;
    const bool isBeside = own.along >= behind && own.along <= ahead;
    if (std::abs(station.aside) > clear && isBeside && own.aside * station.aside < 0 &&
        std::abs(own.aside) > clear) {
        return {behind - kBeyond, own.aside};  // It is on the wrong side.
    }
    const double side =
        std::abs(own.aside) > clear / 2 ? std::copysign(1.0, own.aside) : betterSide(ctx, gap);
    const double aside = std::abs(station.aside) > clear ? station.aside : side * (clear + gap);
    // From ahead, it moves over before it drops back.
    const bool isInItsWay =
        own.along > ahead - kBeyond && own.aside * std::copysign(1.0, aside) < clear + 0.4;
    return {isInItsWay ? std::max(station.along, own.along + kBeyond) : station.along, aside};
}

}  // namespace

double closingSpeed(double metres, double most) {
    constexpr double kGain = 1.2;     // a second
    constexpr double kBraking = 1.6;  // m/s²
    return std::copysign(
        std::min({kGain * std::abs(metres), std::sqrt(2 * kBraking * std::abs(metres)), most}), metres);
}

float speedToTrail(const GoTo& self, const DriveContext& ctx) {
    constexpr double kAhead = 0.5;  // cosine
    const Quarry& quarry = *ctx.quarry;
    const Vec2 towards = unitOr(Vec2(quarry.body.centre - ctx.vehicle.position));
    const bool isBehind = quarry.isInLine() && quarry.own.along < 0;
    if (!isBehind && (quarry.track.isOnRoad() || glm::dot(towards, Vec2(ctx.vehicle.forward)) < kAhead)) {
        return self.speed;
    }
    const double surplus = self.station.x + (isBehind ? -quarry.own.along : quarry.distance);
    const double speed = quarry.speed * (isBehind ? 1 : glm::dot(towards, quarry.body.forward)) +
                         closingSpeed(surplus / 2, kInfinity);
    return speed < 2 * kStanding ? 0 : static_cast<float>(speed);
}

bool canTakeStation(const GoTo& self, const DriveContext& ctx) {
    if (keepsToLanes(self, ctx) || objectionToStation(self, ctx, 0)) {
        return false;
    }
    const Quarry& quarry = *ctx.quarry;
    const double ahead =
        quarry.track.isOnRoad() ? quarry.own.along + ctx.type.length : std::max(0.0, quarry.own.along);
    return !isWallBetween(ctx.around.rules.level, ctx.around.workers, ctx.vehicle.position,
                          Vec2(quarry.track.pointAt({ahead, 0})), ctx.type.width);
}

Because reasonToLeaveStation(const GoTo& self, const DriveContext& ctx) {
    constexpr double kPatience = 6;  // s behind a wall
    const auto* avoidance = ctx.find<Avoidance>();
    if (keepsToLanes(self, ctx)) {
        return Why::KeepsToLanes;
    }
    if (avoidance != nullptr && avoidance->limiter.reason == Why::BrakesForObject &&
        std::min(ctx.secondsInState(), secondsOf(ctx.now() - ctx.thought.movedAt)) > kPatience) {
        return avoidance->limiter;
    }
    return ctx.childOutcome() == Outcome::Failed ? ctx.childEnded() : objectionToStation(self, ctx, 1);
}

void keepStation(const GoTo& self, DriveContext& ctx) {
    constexpr double kSpan = 2;       // m
    constexpr double kAimsAhead = 8;  // m
    constexpr float kBackingSpeed = 1.2F;
    const Quarry& quarry = *ctx.quarry;
    const Track& track = quarry.track;
    const TrackSpot waypoint = waypointOf(self, ctx);
    const double lacks = waypoint.along - quarry.own.along;
    ctx.manoeuvre = Manoeuvre::OffRoad;
    if (ctx.body) {
        ctx.route = {};  // The preview needs its lane for the one frame until then.
    }
    const bool backsUp =
        ctx.find<Shunt>() != nullptr ? lacks < -0.1 : lacks < -1.5 && ctx.speed() < kStanding;
    if (quarry.stands() && backsUp && self.goal != GoalKind::Contact && self.speed > 0) {
        shuntStraight(ctx, std::max(lacks, -kLongestInReverse), kBackingSpeed);
        return;
    }
    // On a bend, the outer line is the longer.
    const auto stretchAt = [&](TrackSpot spot) {
        return glm::distance(track.pointAt({spot.along + kSpan, spot.aside}),
                             track.pointAt({spot.along - kSpan, spot.aside}));
    };
    const double closing =
        self.goal == GoalKind::Contact
            ? self.closing + closingSpeed(std::max(lacks + quarry.clearBehind(ctx.type), 0.0),
                                          ctx.missionTuning().closingSpeed) /
                                 2
            : closingSpeed(lacks, self.closing);
    const double speed = std::max(quarry.pace(), 0.0) * stretchAt(quarry.own) / stretchAt({}) + closing;
    auto& avoidance = ctx.child<Avoidance>();
    avoidance.weaves = true;
    avoidance.point =
        Vec2(track.pointAt({quarry.own.along + ctx.type.length / 2 + kAimsAhead, waypoint.aside}));
    avoidance.speed =
        speed < 2 * kStanding
            ? 0
            : std::min({static_cast<float>(speed), self.speed, static_cast<float>(ctx.type.topSpeed)});
    avoidance.speed = ctx.driver().gently(avoidance.speed, 2);
}

Quarry seenHeadOn(const Quarry& quarry, const Vehicle& vehicle) {
    constexpr double kMostLead = 1;  // s
    const double seconds = std::min(kMostLead, quarry.distance / std::max<double>(vehicle.speed, 5));
    const Vec2 velocity = quarry.body.forward * quarry.speed;
    const Vec2 sight = unitOr(Vec2(quarry.body.centre - vehicle.position));
    const Vec3 meeting = quarry.body.centre + Vec3(leftOf(sight) * (cross(sight, velocity) * seconds), 0);
    Quarry seen = quarry;
    seen.track = Track(meeting, unitOr(Vec2(meeting - vehicle.position)));
    seen.place(vehicle);
    return seen;
}

}  // namespace backlot
