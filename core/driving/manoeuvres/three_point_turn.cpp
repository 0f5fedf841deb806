#include "core/driving/manoeuvres/three_point_turn.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/control/pedals.h"

namespace backlot {
namespace {

constexpr Field kThreePointTurnFields[] = {
    FIELD(ThreePointTurn, point, Unit::Metres, "What it has to face"),
    FIELD(ThreePointTurn, side, "1 if it turns to the left, and -1 if to the right"),
    FIELD(ThreePointTurn, driven, Unit::Metres, "In this move"),
    FIELD(ThreePointTurn, stalledFor, Unit::Seconds, "Time for which it has tried to move and has not"),
    FIELD(ThreePointTurn, moves, "Changes of direction so far"),
    FIELD(ThreePointTurn, backsOff, "Something is in its way, so it must reverse at least once"),
    FIELD(ThreePointTurn, usesPavement, "Its wheels may leave the road"),
    FIELD(ThreePointTurn, idleMoves, "Moves in a row in which it found no room at all"),
};

constexpr Transition kThreePointTurnTransitions[] = {{TurnState::Forward, TurnState::Reverse},
                                                     {TurnState::Reverse, TurnState::Forward}};

constexpr double kGoodHeading = 20;  // degrees
constexpr double kLook = 3;          // m
constexpr double kBackOff = 3;       // m

/// One frame's view of a move.
struct Move {
    ThreePointTurn& self;
    DriveContext& ctx;
    const bool reverses = ctx.state<TurnState>() == TurnState::Reverse;
    const double error = headingErrorOf(ctx.vehicle, ctx.type, self.point);
    const Vicinity vicinity{ctx.around.rules, ctx.around.state,       ctx.around.vehicles,
                            ctx.vehicle,      4 * ctx.type.wheelbase, ctx.around.workers};

    double roomOf(const Probe& probe) const { return self.usesPavement ? probe.clear : probe.onRoad; }

    /// With a wall close beside it, either lock swings one of its ends into that.
    bool goesStraight() const { return self.idleMoves >= 2; }

    /// Reversing, the wheel goes the other way; but straight, if the heading is good or a trailer would fold.
    float steer() const {
        if (goesStraight()) {
            return 0;
        }
        if (reverses) {
            const bool wedged = self.backsOff && self.moves > 1;
            return ctx.type.trailer >= 0 || (error * self.side < kGoodHeading / 2 && !wedged) ? 0
                                                                                              : -self.side;
        }
        return self.side;
    }

    /// Less whatever a person takes of it.
    double roomFor(const Probe& probe) const {
        const Lookout& lookout = ctx.around.senses.lookout;
        const double sign = reverses ? -1 : 1;
        const auto seen = lookout ? lookout(ctx.vehicle.pointAhead(sign * ctx.type.length / 2),
                                            Vec2(ctx.vehicle.forward) * sign, kLook, ctx.type.width)
                                  : std::nullopt;
        return std::min(roomOf(probe), seen ? seen->distance - 0.5 : kLook);
    }

    bool canFinish() const {
        const double arc = toRadians(std::max(0.0, std::abs(error) - kGoodHeading / 2)) * ctx.type.wheelbase /
                           std::sin(toRadians(ctx.vehicle.handling.lock));
        return arc < 3 * ctx.type.wheelbase && !isInsideTurningCircle(ctx.vehicle, ctx.type, self.point) &&
               (!self.backsOff || self.driven > kBackOff) &&
               roomOf(vicinity.onArc(self.side, arc)) > arc - 0.01;
    }

    /// Why this move is over, if it is.
    Because endOf(const Probe& probe, double room) const {
        constexpr float kStalled = 2;              // s
        constexpr double kLongest = 15;            // s
        constexpr double kLongestWithTrailer = 4;  // m in reverse
        const bool mustBack =
            self.moves == 0 && (self.backsOff || isInsideTurningCircle(ctx.vehicle, ctx.type, self.point));
        const bool farEnough = (goesStraight() && self.driven > kBackOff) ||
                               (reverses && steer() == 0 &&
                                self.driven > (ctx.type.trailer >= 0 ? kLongestWithTrailer : 2 * kBackOff));
        const bool cramped = room < 0.2 && !probe.blockerMoves && ctx.secondsInState() > 0.5;
        if (mustBack || farEnough || cramped) {
            return {Why::OutOfRoom, probe.blocker, self.driven};
        }
        if (reverses && self.driven > 0.5 && canFinish()) {
            return Why::HasRoomToTurn;
        }
        if (self.stalledFor > kStalled) {
            return {Why::Stuck, {}, self.stalledFor};
        }
        return ctx.secondsInState() > kLongest ? Because(Why::LegTimedOut, {}, kLongest) : Because();
    }

    Step changeDirection(const Because& because) const {
        constexpr int kMovesOnRoad = 6;
        constexpr int kMostMoves = 16;
        constexpr float kNoMove = 0.1F;  // m
        self.backsOff = self.backsOff && !(reverses && self.driven > kBackOff / 2);
        self.idleMoves = self.driven < kNoMove ? self.idleMoves + 1 : 0;
        self.driven = self.stalledFor = 0;
        if (++self.moves > kMostMoves) {
            return fail({Why::CannotTurn, {}, kMostMoves});
        }
        if (self.moves >= kMovesOnRoad && !std::exchange(self.usesPavement, true)) {
            ctx.note(EventKind::Notice, {Why::UsesPavement, {}, kMovesOnRoad});
        }
        return go(reverses ? TurnState::Forward : TurnState::Reverse, because);
    }
};

}  // namespace

double headingErrorOf(const Vehicle& vehicle, const VehicleType& type, Vec2 point) {
    return toDegrees(angleBetween(Vec2(vehicle.forward), point - Vec2(frontAxleOf(vehicle, type))));
}

bool isInsideTurningCircle(const Vehicle& vehicle, const VehicleType& type, Vec2 point) {
    const double radius = type.wheelbase / std::tan(toRadians(type.handling.lock));
    const Vec2 rearAxle(vehicle.pointAhead(type.axleAhead() - type.wheelbase));
    const Vec2 forward(vehicle.forward);
    const Vec2 centre = rearAxle + leftOf(forward) * std::copysign(radius, cross(forward, point - rearAxle));
    return glm::distance(point, centre) < radius - 0.3;
}

Step ThreePointTurn::update(ThreePointTurn& self, DriveContext& ctx) {
    constexpr float kSteeringRate = 2.5F;  // shares of full lock a second
    constexpr float kTopSpeed = 2;         // m/s
    ctx.manoeuvre = std::max(ctx.manoeuvre, Manoeuvre::OnLane);
    ctx.presence = Presence::Traffic;
    const Move move{self, ctx};
    if (self.side == 0) {
        self.side = move.error < 0 ? -1 : 1;
        self.usesPavement = ctx.type.trailer >= 0 || move.vicinity.onArc(0, 0.01).onRoad == 0 ||
                            !move.vicinity.isOnRoad({self.point, ctx.vehicle.position.z});
    }
    const float now = ctx.vehicle.controls.steer;
    const float steer =
        std::clamp(move.steer(), now - kSteeringRate * ctx.slice, now + kSteeringRate * ctx.slice);
    const Probe probe = move.vicinity.onArc(move.steer(), move.reverses ? -kLook : kLook);
    const double room = move.roomFor(probe);
    const bool ready = ctx.body && std::abs(steer - move.steer()) < 0.3F && room >= 0.2;
    const float speed = ready ? std::min(kTopSpeed, std::sqrt(1.5F * static_cast<float>(room))) : 0;
    ctx.offer({}, pedalsFor(ctx, move.reverses ? -speed : speed, steer));
    ctx.indicator = self.side > 0 ? Indicator::Left : Indicator::Right;

    const float moving = move.reverses ? ctx.rollsBackAt() : ctx.speed();
    self.driven += moving * ctx.slice;
    self.stalledFor = ready && moving < kStanding ? self.stalledFor + ctx.slice : 0;
    const bool faces =
        std::abs(move.error) < kGoodHeading || (move.error * self.side < 0 && std::abs(move.error) < 90);
    const bool free = !self.backsOff || (self.moves > 0 && room > kLook - 0.1);
    if (!move.reverses && faces && free && ctx.rollsBackAt() < kStanding) {
        return done({Why::HeadingIsGood, {}, std::abs(move.error)});
    }
    const Because end = move.endOf(probe, room);
    return end ? move.changeDirection(end) : stay();
}

DESCRIBE_RECORD(ThreePointTurn, kThreePointTurnFields);

const TaskType ThreePointTurn::kTask =
    describeTask<ThreePointTurn, DriveContext, update>(kThreePointTurnTransitions);

}  // namespace backlot
