#include "core/peds/boarding/actions/enter.h"

#include "core/peds/boarding/actions/climb.h"
#include "core/peds/boarding/actions/close_door.h"
#include "core/peds/boarding/actions/door_approach.h"
#include "core/peds/boarding/actions/door_choice.h"
#include "core/peds/boarding/actions/door_room.h"
#include "core/peds/boarding/actions/force_out.h"
#include "core/peds/boarding/actions/grab_door.h"
#include "core/peds/boarding/actions/open_door.h"
#include "core/peds/boarding/doors.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/boarding/seat_authority.h"
#include "core/peds/boarding/step.h"
#include "core/peds/walking/stride.h"
#include "core/peds/walking/walk.h"

namespace backlot {
namespace {

constexpr Field kEnterFields[] = {
    FIELD(Enter, vehicleAt, Unit::Metres, "Where the vehicle stood when this attempt began"),
    FIELD(Enter, occupant, "Who sat in the seat when the task began; only for that one will it wait"),
    FIELD(Enter, stoodFor, Unit::Seconds, "For which it has seen the vehicle stand"),
    FIELD(Enter, movedFor, Unit::Seconds, "Of its patience with the vehicle's moving that is used up"),
    FIELD(Enter, seat, "The seat that this attempt is for"),
    FIELD(Enter, via, "The seat that it climbs into next"),
    FIELD(Enter, door, "The door that it has chosen"),
    FIELD(Enter, attempts, "How often it has begun"),
    FIELD(Enter, locked, "The doors that it has found locked, one bit each"),
    FIELD(Enter, unreached, "The doors that it has failed to reach"),
    FIELD(Enter, hasForced, "It has told the occupant to get out"),
    PADDING(Enter, padding),
};

constexpr Transition kEnterTransitions[] = {
    {EnterState::Start, EnterState::GoToVehicle},        {EnterState::Start, EnterState::GoToDoor},
    {EnterState::Start, EnterState::WaitForOccupant},    {EnterState::Start, EnterState::Shuffle},
    {EnterState::Start, EnterState::SetInSeat},          {EnterState::GoToVehicle, EnterState::GoToDoor},
    {EnterState::GoToVehicle, EnterState::Start},        {EnterState::GoToDoor, EnterState::OpenDoor},
    {EnterState::GoToDoor, EnterState::Start},           {EnterState::OpenDoor, EnterState::EnterSeat},
    {EnterState::OpenDoor, EnterState::WaitForOccupant}, {EnterState::OpenDoor, EnterState::GrabDoor},
    {EnterState::OpenDoor, EnterState::Start},           {EnterState::WaitForOccupant, EnterState::Start},
    {EnterState::EnterSeat, EnterState::SetInSeat},      {EnterState::EnterSeat, EnterState::GrabDoor},
    {EnterState::EnterSeat, EnterState::Start},          {EnterState::SetInSeat, EnterState::CloseDoor},
    {EnterState::CloseDoor, EnterState::Shuffle},        {EnterState::CloseDoor, EnterState::Start},
    {EnterState::Shuffle, EnterState::SetInSeat},        {EnterState::Shuffle, EnterState::Start},
    {EnterState::GrabDoor, EnterState::Start},
};

constexpr double kChoosesDoorWithin = 10;  // m
constexpr int kMostAttempts = 8;
constexpr double kPatienceWithMoving = 2.5;   // s
constexpr double kPatienceWithArriving = 30;  // s
constexpr double kPatienceWithOccupant = 10;  // s

/// One update of the task.
struct Entering {
    Enter& self;
    PedContext& ctx;
    Ped& ped = ctx.ped;
    Cabin& cabin = ctx.cabin();
    int seat = ped.intent.seat;

    Step giveUp(const Because& because) const {
        rejectAction(ctx.people, ped, because);
        return fail(because);
    }

    Step startAfresh(const Because& because) const {
        backOff(ctx.people.state, ped);
        releasePassing(ctx.people, cabin, ped);
        return go(EnterState::Start, because);
    }

    /// The body never refuses itself a seat. The resolver may yet find that only a stale record is in the
    /// way.
    Step askResolver() const {
        runStep(ctx.people, ped, ctx.slot, Arrival{seat, false});
        return ctx.slot.hasEnded() ? fail(ped.step.because) : stay();
    }

    Because whyNot(int number) const {
        return refusalOf(judgeSeating(&cabin, &ped, number), cabin, ped, number);
    }

    bool seatIsLost() const {
        const SeatGate gate = judgeSeating(&cabin, &ped, seat);
        if (gate != SeatGate::SeatOccupied) {
            return gate != SeatGate::Passed && !ped.sitsIn(cabin.vehicle, seat);
        }
        const EntityId occupant = occupantOf(ctx, seat);
        return !ctx.slot.force && occupant != self.occupant && !isLeaving(ctx, occupant);
    }

    /// For a ped outside: nothing while the vehicle stands where it did.
    std::optional<Step> watchVehicle() const {
        const Vehicle& vehicle = ctx.vehicle();
        if (!ctx.vehicleStands()) {
            const bool arriving = self.stoodFor < 0.5F && glm::dot(Vec2(vehicle.forward * vehicle.speed),
                                                                   Vec2(ped.position - vehicle.position)) > 0;
            self.movedFor += static_cast<float>(kFrameSeconds *
                                                (arriving ? kPatienceWithMoving / kPatienceWithArriving : 1));
            ped.doing = ctx.about(Why::VehicleMoves, std::abs(vehicle.speed));
            return self.movedFor > kPatienceWithMoving
                       ? giveUp(ctx.about(Why::VehicleDroveOff, std::abs(vehicle.speed)))
                       : stay();
        }
        self.stoodFor += static_cast<float>(kFrameSeconds);
        self.movedFor = 0;
        const double moved = glm::distance(Vec2(vehicle.position), self.vehicleAt);
        if (ctx.state<EnterState>() == EnterState::Start || moved < kPedRadius) {
            return std::nullopt;
        }
        self.unreached = 0;
        return startAfresh(ctx.about(Why::VehicleHasMoved, moved));
    }

    /// What has spoilt the way that it chose, if anything.
    Because obstacle() const {
        const Because atDoor = roomAt(ctx, self.door).obstacle;
        return atDoor || self.via == seat || isPassable(ctx, self.via) ? atDoor : whyNot(self.via);
    }

    Step start() const {
        if (ped.posture.isClimbing()) {
            return stay();
        }
        if (const std::optional<Step> waits = ped.isSeated() ? std::nullopt : watchVehicle()) {
            return *waits;
        }
        if (++self.attempts > kMostAttempts) {
            return giveUp(ctx.about(Why::TooManyAttempts, kMostAttempts));
        }
        self.seat = self.via = static_cast<std::int8_t>(seat);
        self.door = DoorPlace::None;
        ped.path = {};
        self.vehicleAt = Vec2(ctx.vehicle().position);
        if (ped.isSeated()) {
            return startInside();
        }
        const double away = ctx.footprint().distanceTo(Vec2(ped.position));
        return away > kChoosesDoorWithin ? go(EnterState::GoToVehicle, ctx.about(Why::GoesToVehicle, away))
                                         : chooseDoor();
    }

    Step startInside() const {
        if (ped.posture.from == seat) {
            return go(EnterState::SetInSeat, ctx.about(Why::AlreadyInSeat).withSeat(seat));
        }
        if (!ctx.layout().linked(ped.posture.from, seat)) {
            return giveUp(ctx.about(Why::NoShuffleLink).withSeat(seat));
        }
        return occupantOf(ctx, seat) ? beginWaiting() : beginShuffle();
    }

    Step beginWaiting() const {
        self.hasForced = false;
        letGoOfDoors(cabin, ped.id);
        return go(EnterState::WaitForOccupant,
                  Because(Why::WaitsForOccupant, occupantOf(ctx, seat)).withSeat(seat));
    }

    Step beginShuffle() const {
        self.via = self.seat;
        return go(EnterState::Shuffle, ctx.about(Why::ShufflesAcross).withSeat(seat));
    }

    Step chooseDoor() const {
        const DoorChoice choice = chooseDoorIn(ctx, seat, self.locked, self.unreached);
        if (!choice) {
            return giveUp(ctx.about(Why::NoDoorToSeat).withSeat(seat));
        }
        self.door = choice.door;
        self.via = static_cast<std::int8_t>(choice.via);
        ctx.child<DoorApproach>() = {self.door, wayInIsReady()};  // At once, so as not to break its stride.
        return go(EnterState::GoToDoor, choice.because);
    }

    /// While the seat is occupied it leaves the one in between free, as the occupant may need it to get out.
    bool wayInIsReady() const {
        if (occupantOf(ctx, seat)) {
            releasePassing(ctx.people, cabin, ped);
            return true;
        }
        return self.via == seat || claimPassage(ctx, self.via);
    }

    Step goToVehicle() const {
        if (ped.path.reaches && ped.path.lengthFrom(Vec2(ped.position)) < kChoosesDoorWithin) {
            return chooseDoor();
        }
        if (ctx.runs(Walk{.goal = ctx.vehicle().position,
                          .pace = static_cast<float>(ctx.pace()),
                          .goalHasHeight = true})) {
            return stay();
        }
        const double away = ctx.footprint().distanceTo(Vec2(ped.position));
        return away < kChoosesDoorWithin ? chooseDoor() : giveUp(ctx.about(Why::VehicleOutOfReach, away));
    }

    Step goToDoor() const {
        if (const Because spoilt = obstacle()) {
            return startAfresh(spoilt);
        }
        if (ctx.runs(DoorApproach{self.door, wayInIsReady()})) {
            return stay();
        }
        return ctx.leafFailed() ? tryAnotherDoor() : go(EnterState::OpenDoor, ctx.childEnded());
    }

    Step tryAnotherDoor() const {
        const Because because = ctx.childEnded();
        (because.reason == Why::DoorIsLocked ? self.locked : self.unreached) |= only(self.door);
        ped.doors[indexOf(self.door)].because = because;
        // One handle tells it that a car is locked all round.
        const auto isLocked = [&](const DoorPlan& door) { return cabin.door(door.place).locked; };
        return because.reason == Why::DoorIsLocked && std::ranges::all_of(ctx.layout().doors, isLocked)
                   ? giveUp(ctx.about(Why::VehicleIsLocked))
                   : startAfresh(because);
    }

    Step grab() const {
        // The vehicle may have gone on while the ped waited for the resolver.
        constexpr double kReach = 1;  // m
        const double speed = std::abs(ctx.vehicle().speed);
        if (ped.isOnFoot() && glm::distance(ped.position, ctx.entryPointOf(self.door)) > kReach) {
            return giveUp(ctx.about(Why::LetsGo, speed).withDoor(self.door));
        }
        ctx.child<GrabDoor>() = {self.door, self.via};
        return go(EnterState::GrabDoor, ctx.about(Why::GrabsDoor, speed).withDoor(self.door));
    }

    Step openDoor() const {
        if (const Because spoilt = obstacle()) {
            return startAfresh(spoilt);
        }
        if (ctx.runs(OpenDoor{self.door})) {
            return stay();
        }
        if (ctx.leafFailed()) {
            return tryAnotherDoor();
        }
        if (occupantOf(ctx, seat)) {
            return beginWaiting();
        }
        return wayInIsReady() ? go(EnterState::EnterSeat,
                                   ctx.about(Why::ClimbsIn).withDoor(self.door).withSeat(self.via))
                              : startAfresh(ped.doing);
    }

    Step waitForOccupant() const {
        const Ped* occupant = ctx.people.state.find(occupantOf(ctx, seat));
        if (!occupant) {
            --self.attempts;  // The same one goes on.
            return startAfresh(ctx.about(Why::SeatIsFree).withSeat(seat));
        }
        const bool getsOut = occupant->intent.inFlight() && occupant->intent.kind == IntentKind::Exit;
        if (ctx.slot.force && !getsOut && !std::exchange(self.hasForced, true)) {
            forceOut(ctx, *occupant);
        }
        if (ped.isOnFoot()) {
            const DoorPlan& plan = *ctx.layout().door(self.door);
            askFor(cabin.door(self.door), ped.id, ctx.now());
            pullOpen(ctx, self.door);
            const Vec2 aside = plan.entryPoint() + Vec2(-0.8, plan.side() * 0.1);
            stepTowards(ctx.street, ped, ctx.footprint().toWorld(aside), kWalkingPace / 2);
        }
        return ctx.secondsInState() > kPatienceWithOccupant * (getsOut ? 2 : 1) ? askResolver() : stay();
    }

    Step enterSeat() const {
        const bool inside = ctx.footprint().distanceTo(Vec2(ped.position)) < 0;
        if (!inside && !ctx.vehicleStands()) {
            return grab();
        }
        const Because spoilt = inside ? Because() : roomAt(ctx, self.door).obstacle;
        return spoilt ? startAfresh(spoilt) : climbOn(self.door);
    }

    Step climbOn(DoorPlace through) const {
        if (const Because taken = whyNot(self.via)) {
            return startAfresh(taken);
        }
        return ctx.runs(Climb{self.via, through}) ? stay() : go(EnterState::SetInSeat, ctx.childEnded());
    }

    Step setInSeat() const {
        const bool cameThroughDoor = ped.posture.door != DoorPlace::None;
        const StepOutcome outcome = runStep(ctx.people, ped, ctx.slot, Arrival{self.via});
        if (outcome == StepOutcome::WouldRequireResolver) {
            return stay();
        }
        if (outcome == StepOutcome::ResolverRejected) {
            return fail(ped.step.because);
        }
        // A bus shuts its doors by itself.
        return cameThroughDoor && !ctx.layout().aisle ? go(EnterState::CloseDoor, ped.step.because)
                                                      : done(ped.step.because);
    }

    Step closeDoor() const {
        if (ctx.runs(CloseDoor{self.door})) {
            return stay();
        }
        letGoOfDoors(cabin, ped.id);
        if (ctx.slot.hasEnded()) {
            return done(ctx.slot.cause);
        }
        return ctx.layout().linked(ped.posture.from, seat) && ped.posture.from != seat
                   ? beginShuffle()
                   : startAfresh(ctx.childEnded());
    }

    Step grabDoor() const {
        if (ctx.runs(GrabDoor{self.door, self.via})) {
            return stay();
        }
        return ctx.leafFailed() ? giveUp(ctx.childEnded()) : startAfresh(ctx.childEnded());
    }

    /// Nothing while the seat is still worth making for.
    std::optional<Step> watchSeat(EnterState state) const {
        if (state == EnterState::SetInSeat || ctx.slot.hasEnded()) {
            return std::nullopt;
        }
        if (self.seat != seat && !ped.isSeated() && self.attempts == 0) {
            self.occupant = occupantOf(ctx, seat);
            self.seat = static_cast<std::int8_t>(seat);
        }
        if (self.seat != seat && state != EnterState::Start) {
            return startAfresh(ctx.about(Why::FallsBack).withSeat(seat));
        }
        if (!seatIsLost()) {
            return std::nullopt;
        }
        // With another seat to fall back on, it first climbs back, and the pipeline chooses again.
        if ((ctx.slot.fallback || ctx.slot.seat == kNoSeat) && ped.posture.isClimbing()) {
            return state == EnterState::Start ? stay() : startAfresh(whyNot(seat));
        }
        return askResolver();
    }

    Step outside(Step (Entering::*phase)() const) const {
        const std::optional<Step> waits = ped.isSeated() ? std::nullopt : watchVehicle();
        return waits ? *waits : (this->*phase)();
    }

    Step run() const {
        const auto state = ctx.state<EnterState>();
        if (self.door != DoorPlace::None &&
            (ped.posture.from == kDriverSeat || ped.posture.to == kDriverSeat)) {
            cabin.heldBy = ped.id;
        }
        if (const std::optional<Step> step = watchSeat(state)) {
            return *step;
        }
        switch (state) {
        case EnterState::Start:
            return start();
        case EnterState::GoToVehicle:
            return outside(&Entering::goToVehicle);
        case EnterState::GoToDoor:
            return outside(&Entering::goToDoor);
        case EnterState::OpenDoor:
            return ctx.vehicleStands() ? outside(&Entering::openDoor) : grab();
        case EnterState::WaitForOccupant:
            return outside(&Entering::waitForOccupant);
        case EnterState::EnterSeat:
            return ped.isOnFoot() && ctx.vehicleStands() ? outside(&Entering::enterSeat) : enterSeat();
        case EnterState::SetInSeat:
            return setInSeat();
        case EnterState::CloseDoor:
            return closeDoor();
        case EnterState::Shuffle:
            return climbOn(DoorPlace::None);
        case EnterState::GrabDoor:
            return grabDoor();
        }
        return stay();
    }
};

Step update(Enter& self, PedContext& ctx) {
    return Entering{self, ctx}.run();
}

}  // namespace

DESCRIBE_RECORD(Enter, kEnterFields);
const TaskType Enter::kTask = describePedTask<Enter, update>(kEnterTransitions);

}  // namespace backlot
