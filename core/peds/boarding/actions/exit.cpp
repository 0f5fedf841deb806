#include "core/peds/boarding/actions/exit.h"

#include "core/driving/route/go_to.h"
#include "core/peds/boarding/actions/climb.h"
#include "core/peds/boarding/actions/close_door.h"
#include "core/peds/boarding/actions/door_choice.h"
#include "core/peds/boarding/actions/door_room.h"
#include "core/peds/boarding/doors.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/boarding/step.h"
#include "core/peds/walking/stride.h"
#include "core/tasks/task_slots.h"

namespace backlot {
namespace {

constexpr Field kExitFields[] = {
    FIELD(Exit, door, "The door that it has chosen"),
    FIELD(Exit, via, "The seat from which it will climb out"),
};

constexpr Transition kExitTransitions[] = {
    {ExitState::Start, ExitState::PickDoor},
    {ExitState::PickDoor, ExitState::ExitSeat},
    {ExitState::PickDoor, ExitState::Shuffle},
    {ExitState::PickDoor, ExitState::Start},
    {ExitState::Shuffle, ExitState::PickDoor},
    {ExitState::Shuffle, ExitState::Start},
    {ExitState::ExitSeat, ExitState::SetOutOfVehicle},
    {ExitState::ExitSeat, ExitState::Start},
    {ExitState::SetOutOfVehicle, ExitState::CloseDoor},
    {ExitState::SetOutOfVehicle, ExitState::Finish},
    {ExitState::CloseDoor, ExitState::Finish},
};

constexpr double kPatience = 20;  // s for which it waits for a seat on its way to be left

/// One update of the task.
struct Exiting {
    Exit& self;
    PedContext& ctx;
    Ped& ped = ctx.ped;
    Cabin& cabin = ctx.cabin();

    Because vehicleMoves() const { return ctx.about(Why::VehicleMoves, std::abs(ctx.vehicle().speed)); }

    Step startAfresh(const Because& because) const {
        backOff(ctx.people.state, ped);
        releasePassing(ctx.people, cabin, ped);
        return go(ExitState::Start, because);
    }

    /// A driver stops the vehicle to get out, unless it is on an errand that will end in a stop.
    void holdVehicle(ExitState state) const {
        const bool finishesErrand =
            state == ExitState::Start && ctx.slot.identity.isScript && !ctx.vehicleStands() &&
            findSlot<GoTo>(ctx.people.tasks, ctx.people.fleet.tasks, ctx.vehicle().tasks) && !cabin.holds;
        if ((ped.posture.from == kDriverSeat || ped.posture.to == kDriverSeat) && !finishesErrand) {
            cabin.heldBy = ped.id;
        }
    }

    Step start() const {
        if (!ctx.vehicleStands()) {
            ped.doing = vehicleMoves();
            return stay();
        }
        return ped.posture.isClimbing() ? stay() : go(ExitState::PickDoor, ctx.about(Why::VehicleHasStopped));
    }

    Step pickDoor() const {
        if (!ctx.vehicleStands()) {
            return startAfresh(vehicleMoves());
        }
        const DoorChoice choice = chooseDoorOut(ctx);
        if (!choice || ctx.secondsInState() > kPatience) {
            rejectAction(ctx.people, ped, ctx.about(Why::AllDoorsBlocked));
            return fail(ped.step.because);
        }
        self = {choice.door, static_cast<std::int8_t>(choice.via)};
        if (choice.via == ped.posture.from) {
            return go(ExitState::ExitSeat, choice.because);
        }
        return claimPassage(ctx, choice.via)
                   ? go(ExitState::Shuffle, ctx.about(Why::ShufflesAcross).withSeat(choice.via))
                   : stay();
    }

    Step shuffle() const {
        if (occupantOf(ctx, self.via) || !cabin.isUsable(self.via)) {
            return startAfresh(Why::ClimbsBack);
        }
        if (ctx.runs(Climb{self.via}) ||
            runStep(ctx.people, ped, ctx.slot, Arrival{self.via}) == StepOutcome::WouldRequireResolver) {
            return stay();
        }
        return ctx.slot.hasEnded() ? fail(ped.step.because) : go(ExitState::PickDoor, ped.step.because);
    }

    Step exitSeat() const {
        if (ctx.footprint().distanceTo(Vec2(ped.position)) < 0) {
            if (const Because spoilt =
                    ctx.vehicleStands() ? roomAt(ctx, self.door).obstacle : vehicleMoves()) {
                return startAfresh(spoilt);
            }
        }
        return ctx.runs(Climb{kNoSeat, self.door}) ? stay()
                                                   : go(ExitState::SetOutOfVehicle, ctx.childEnded());
    }

    Step setOut() const {
        if (runStep(ctx.people, ped, ctx.slot, Arrival{}) != StepOutcome::ExitedVehicle) {
            return stay();  // Boundary mode holds it here.
        }
        ped.givesWay = true;
        return go(ctx.layout().aisle ? ExitState::Finish : ExitState::CloseDoor, ped.step.because);
    }

    /// From a bus it steps clear for those behind.
    Step finish() const {
        constexpr double kStepsClearFor = 1.5;  // s
        letGoOfDoors(cabin, ped.id);
        if (!ctx.layout().aisle || ctx.secondsInState() > kStepsClearFor) {
            return done(ctx.slot.cause);
        }
        const double side = ctx.layout().door(self.door)->side();
        const double fan = std::sin(2.4 * ped.id.serial()) * 2;
        const Vec2 away = unitOr(leftOf(ctx.footprint().forward) * side + ctx.footprint().forward * fan);
        turnTowards(ped, away);
        stepTowards(ctx.street, ped, Vec2(ped.position) + away, kWalkingPace);
        return stay();
    }

    Step run() const {
        const auto state = ctx.state<ExitState>();
        holdVehicle(state);
        switch (state) {
        case ExitState::Start:
            return start();
        case ExitState::PickDoor:
            return pickDoor();
        case ExitState::Shuffle:
            return shuffle();
        case ExitState::ExitSeat:
            return exitSeat();
        case ExitState::SetOutOfVehicle:
            return setOut();
        case ExitState::CloseDoor:
            return ctx.runs(CloseDoor{self.door}) ? stay() : go(ExitState::Finish, ctx.childEnded());
        case ExitState::Finish:
            return finish();
        }
        return stay();
    }
};

Step update(Exit& self, PedContext& ctx) {
    return Exiting{self, ctx}.run();
}

}  // namespace

DESCRIBE_RECORD(Exit, kExitFields);
const TaskType Exit::kTask = describePedTask<Exit, update>(kExitTransitions);

}  // namespace backlot
