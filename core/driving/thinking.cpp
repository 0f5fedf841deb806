#include "core/driving/thinking.h"

#include "core/driving/control/by_hand.h"
#include "core/driving/missions/mission_board.h"
#include "core/driving/route/sidestep.h"

namespace backlot {
namespace {

/// Records a refusal once, and not again while it lasts.
void offer(const TaskOwner& source, const Controls& controls, ControlAnswer& last, Cab& cab, Vehicle& vehicle,
           EventSink& events) {
    const ControlAnswer answer = cab.authority.offer(source, controls, vehicle.controls);
    if (std::exchange(last, answer) != answer && answer != ControlAnswer::Accepted) {
        events.emit(EventKind::Refusal, vehicle.id, cab.authority.refusal(answer, source));
    }
}

void settleControls(const DriveContext& ctx, Fleet fleet, EventSink& events) {
    Vehicle& vehicle = fleet.vehicles[ctx.slot];
    Cab& cab = fleet.state.cabs[ctx.slot];
    if (cab.authority.owner.tag != ctx.owner().tag) {
        cab.authority.clear();  // Their task was replaced or set aside.
    }
    if (ctx.offered()) {
        offer(ctx.owner(), *ctx.offered(), cab.answer, cab, vehicle, events);
    } else {
        cab.answer = ControlAnswer::NotOffered;
    }
    // Only a real vehicle can be driven by hand. Its slot may wait below one whose controls lapse for a
    // frame.
    const TaskStack* byHand =
        ctx.body ? findSlot<ByHand>(ctx.around.rules.tasks, fleet.tasks, vehicle.tasks) : nullptr;
    if (byHand && (byHand->lifecycle == Lifecycle::Running || cab.authority.owner)) {
        offer(byHand->owner, cab.byHand, cab.answerByHand, cab, vehicle, events);
    } else {
        cab.answerByHand = ControlAnswer::NotOffered;
    }
    if (cab.answer != ControlAnswer::Accepted && cab.answerByHand != ControlAnswer::Accepted) {
        dropControls(fleet, ctx.slot);
    }
}

/// Far vehicles that make for one junction think on the same frames, so that it rests on the others.
Frame nextThought(const DriveContext& ctx) {
    if (ctx.vehicle.tier != Tier::Far || !ctx.route.onRoad()) {
        return ctx.now() + 1;
    }
    const LaneIndex lane = ctx.thought.turn != kNoLane ? ctx.thought.turn : ctx.route.lanes[0];
    return ctx.now() + kFarSlice - (ctx.now() + ctx.map.lanes[lane].junction) % kFarSlice;
}

bool hasLeftMap(const DriveContext& ctx) {
    if (!ctx.route.onRoad() || !ctx.vehicle.isAmbient()) {
        return false;
    }
    const Lane& lane = ctx.map.lanes[ctx.route.lanes[0]];
    // The edge may lie in a junction, so its nose must not pass the end before its next thought.
    return lane.isExit && ctx.nose() + ctx.speed() * ctx.slice - ctx.route.laneStart >= lane.length;
}

/// The preview cannot stray, and a vehicle with an order may have been told to.
void watchCarriageway(DriveContext& ctx) {
    constexpr float kOnLine = 0.5F;  // m
    constexpr float kAstray = 1;     // m
    const float away = glm::length(Vec2f(ctx.route.offset));
    if (away < kOnLine || ctx.manoeuvre != Manoeuvre::None || ctx.presence != Presence::Traffic) {
        ctx.route.keptLane = away < kOnLine;
    } else if (ctx.route.keptLane && away > kAstray &&
               !ctx.map.strips.covers(ctx.map.lanes, ctx.vehicle.position, 0)) {
        ctx.route.keptLane = false;
        ctx.note(EventKind::Violation, {Why::LeftCarriageway, {}, away});
    }
}

/// Each thought starts its resolve afresh. An event's task that has pre-empted the mission leaves it be.
void brief(DriveContext& ctx, DrivingState& state) {
    const Mission* mission = missionOf(state, ctx.slot);
    if (mission != nullptr && mission->tag == ctx.owner().tag) {
        const auto index = static_cast<std::size_t>(mission - state.missions.data());
        const std::optional<Quarry>& quarry = ctx.around.briefings[index].quarry;
        ctx.mission = &state.missions[index];
        ctx.mission->resolve = {};
        ctx.quarry = quarry ? &*quarry : nullptr;
    }
}

/// Writes what others see of the vehicle.
void show(const DriveContext& ctx, Fleet fleet) {
    Vehicle& vehicle = fleet.vehicles[ctx.slot];
    const bool drivable =
        fleet.state.cabs[ctx.slot].authority.hasDriver && vehicle.handling.status() == HandlingStatus::Ready;
    vehicle.indicator = ctx.indicator;
    vehicle.horn = ctx.horn;
    vehicle.presence = drivable ? ctx.presence : Presence::Parked;
    vehicle.manoeuvre = ctx.manoeuvre;
}

}  // namespace

Afterthought think(const Surroundings& around, Fleet fleet, std::uint32_t slot, EventSink& events,
                   std::vector<SidestepPlan>& plans) {
    constexpr float kUnderWay = 0.2F;  // m/s
    DriveContext ctx(around, fleet, slot, events);
    Route& route = ctx.route;
    if (ctx.body && route.onRoad() && hasLostRoute(ctx.vehicle, route, ctx.map)) {
        ctx.restart({Why::LeftItsLane, {}, glm::length(route.offset)});
        route = {};
    }
    if (!around.briefings.empty()) {
        brief(ctx, fleet.state);
    }
    const Outcome outcome = ctx.run();
    if (outcome == Outcome::Failed && ctx.owner().source == TaskSource::Script) {
        fleet.state.cabs[slot].gaveUp = ctx.childEnded();
    }
    settleControls(ctx, fleet, events);
    show(ctx, fleet);
    if (route.onRoad()) {
        route.answer = {};
        route.runsLights = ctx.haste > 1;
        if (ctx.keepsToKerb || ctx.pullsOverBy != 0 || route.sidestep == Sidestep::Edge) {
            edgeOver(ctx);
        }
        if (ctx.body && ctx.vehicle.isAmbient()) {
            watchCarriageway(ctx);
        }
    }
    if (ctx.plan && outcome == Outcome::Running) {
        plans.push_back(*ctx.plan);
        ctx.thought.turn = kNoLane;
    }
    Thought& kept = fleet.state.thoughts[slot];
    kept = outcome == Outcome::Running ? ctx.thought : Thought();
    kept.at = ctx.now();
    if (outcome == Outcome::Running) {
        kept.movedAt = ctx.speed() > kUnderWay || ctx.thought.movedAt == 0 ? ctx.now() : ctx.thought.movedAt;
        kept.next = nextThought(ctx);
    }

    if (hasLeftMap(ctx)) {
        ctx.abort(Why::LeftAtEdge);
        ctx.note(EventKind::Removed, Why::LeftAtEdge);
        return Afterthought::Remove;
    }
    return outcome == Outcome::Running ? Afterthought::Nothing : Afterthought::NextTask;
}

void dropControls(Fleet fleet, std::uint32_t slot) {
    Vehicle& vehicle = fleet.vehicles[slot];
    fleet.state.cabs[slot].authority.clear();
    vehicle.controls = {
        .steer = vehicle.controls.steer, .brake = 1, .handbrake = std::abs(vehicle.speed) < kStanding};
    vehicle.indicator = Indicator::Off;
    if (vehicle.tasks < 0) {
        vehicle.horn = false;
        vehicle.presence = Presence::Parked;
        vehicle.manoeuvre = Manoeuvre::None;
    }
}

std::optional<JunctionRequest> requestOf(const RoadRules& rules, Fleet fleet, std::uint32_t slot) {
    const Thought& thought = fleet.state.thoughts[slot];
    const Route& route = fleet.state.routes[slot];
    if (thought.turn == kNoLane || !route.onRoad() || route.mayCross(thought.lineAt)) {
        return std::nullopt;
    }
    const Vehicle& vehicle = fleet.vehicles[slot];
    const auto toLine =
        static_cast<float>(thought.lineAt - vehicle.preview.distance - rules.types[vehicle.type].overhang);
    if (thought.lineAt > thought.blockedAt && toLine >= 0) {
        return std::nullopt;
    }
    return JunctionRequest{vehicle.id, thought.lineAt,        slot,           thought.turn,
                           toLine,     vehicle.preview.speed, thought.waited, toLine < thought.askWithin};
}

}  // namespace backlot
