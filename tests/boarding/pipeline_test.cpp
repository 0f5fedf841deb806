#include "core/peds/boarding/intent_bridge.h"
#include "core/peds/boarding/seat_authority.h"
#include "tests/boarding/yard.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::HasSubstr;

TEST(TaskSlot, CountsAsAVehicleTaskOnlyIfItsTypeAndCommandAgree) {
    TaskIdentity task = scriptTask(PedTask::Enter, 0);
    EXPECT_TRUE(task.isVehicleTask());
    task.command = ScriptCommand::Exit;
    EXPECT_FALSE(task.isVehicleTask());
    EXPECT_TRUE(eventTask(PedTask::Exit, 0, {}).isVehicleTask());
    EXPECT_FALSE(scriptTask(PedTask::WalkTo, 0).isVehicleTask());
}

TEST(TaskSlot, PairsWithAnIntentOnAllNineParts) {
    Play play = besideCar();
    play.order(enter("ann", 1));
    const BoardingIntent& intent = pedIn(play, "ann").intent;
    ASSERT_TRUE(intent.pairsWith(play.world.people.slots[0]));
    int parts = 0;
    for (const Field& field : TaskIdentity::kType.fields) {
        if (field.type != FieldType::Bytes) {
            PedSlot changed = play.world.people.slots[0];
            reinterpret_cast<std::byte*>(&changed.identity)[field.offset] ^= std::byte{1};
            EXPECT_FALSE(intent.pairsWith(changed)) << field.name;
            ++parts;
        }
    }
    EXPECT_EQ(parts, 9);
}

TEST(IntentBridge, RefusesAtEachOfItsFiveGates) {
    Play play = besideCar();
    play.order(enter("ann", 1));
    const Ped& ann = pedIn(play, "ann");
    const Cabin* cabin = play.world.people.cabins.data();
    const PedSlot own = play.world.people.slots[0];
    PedSlot ended = own;
    ended.lifecycle = Lifecycle::Aborted;
    EXPECT_EQ(judgeBridge(nullptr, own, cabin).status, BridgeStatus::InvalidPed);
    EXPECT_EQ(judgeBridge(&ann, ended, cabin).status, BridgeStatus::SlotNotOpen);
    EXPECT_EQ(judgeBridge(&ann, {ann.id, scriptTask(PedTask::WalkTo, 0)}, cabin).status,
              BridgeStatus::NotAVehicleTask);
    EXPECT_EQ(judgeBridge(&ann, {ann.id, eventTask(PedTask::Exit, 0, ann.id)}, cabin).status,
              BridgeStatus::Outranked);
    EXPECT_EQ(judgeBridge(&ann, {ann.id, eventTask(PedTask::Exit, 1, ann.id)}, cabin).status,
              BridgeStatus::Requested);
    EXPECT_EQ(judgeBridge(&ann, own, cabin).status, BridgeStatus::Reused);

    play.order(told("car", Action::Remove));
    EXPECT_TRUE(
        play.holds("ann.boarding.outcome == bridge_rejected and ann.gates.vehicle_is_current == failed and "
                   "ann.gates.not_outranked == not_reached and ann.intent.state == rejected"));
}

TEST(IntentBridge, KeepsAnUrgentIntentFromBeingForcedOut) {
    Play play = besideCar(R"(, "driver": "bob")");
    play.order({.actor = "ann", .action = Action::Enter, .vehicle = "car", .force = true});
    ASSERT_TRUE(play.runUntil("ann.open_door.state == pull", 10));
    play.order({.actor = "bob", .action = Action::Shuffle, .priority = 150, .seat = 3});
    EXPECT_TRUE(play.runUntil("ann.seat == 0 and bob.seat == 3", 10));
    EXPECT_TRUE(play.reported(Why::IntentOutranked));
}

TEST(Intent, OfAHigherPriorityDisplacesTheOldAndReleasesItsSeat) {
    Play play = besideCar();
    play.order(enter("ann", 1));
    Command urgent = enter("ann", 3);
    urgent.priority = 1;
    play.order(urgent);
    EXPECT_TRUE(
        play.holds("ann.intent.serial == 2 and ann.tasks.count == 1 and car.reservations.seats == 1 and "
                   "car.reservations.seat_3 == ann and ann.last_ended.reason == displaced"));
    EXPECT_EQ(pedIn(play, "ann").lastEnded.cleanUp, CleanUp::Cancel);
    EXPECT_TRUE(play.runUntil("ann.seat == 3", 10));
}

TEST(Intent, ThatIsRejectedMayBeRetriedAndOneThatIsAbortedNever) {
    Play play = besideCar();
    play.order(enter("ann", 1));
    play.order(told("ann", Action::Interrupt));
    EXPECT_TRUE(play.holds("ann.intent.state == rejected and ann.boarding.caller_has_work == true and "
                           "car.reservations.seats == 0"));
    ASSERT_TRUE(play.runUntil("ann.intent.serial == 2", 1));
    play.order(told("ann", Action::Preempt));
    EXPECT_TRUE(play.holds("ann.intent.state == aborted and ann.boarding.caller_has_work == false"));
    EXPECT_FALSE(play.runUntil("ann.intent.serial > 2", 10));
}

TEST(ReservationGate, TakesEachRungInTurn) {
    Play play = besideCar();
    play.order(enter("ann", 1));
    EXPECT_TRUE(play.holds("ann.gates.already_in_seat == skipped and ann.gates.reserve == passed"));
    play.step();
    EXPECT_TRUE(play.holds("ann.gates.reserve == skipped and ann.gates.confirm_own == passed"));
    play.order({.actor = "ann", .action = Action::MakeStale, .record = StaleRecord::Reservation});
    EXPECT_TRUE(play.holds("ann.gates.replace_stale == passed and ann.boarding.finding == mismatch"));
    ASSERT_TRUE(play.runUntil("ann.tasks.count == 0", 10));
    play.order(enter("ann", 1));
    EXPECT_TRUE(play.holds("ann.gates.already_in_seat == passed"));
    ASSERT_TRUE(play.runUntil("ann.tasks.count == 0", 1));
    play.order(told("ann", Action::Exit));
    EXPECT_TRUE(play.holds("ann.boarding.reservation_gate == skipped and car.reservations.seats == 0"));
}

TEST(ReservationGate, LetsExactlyOneOfTwoOrdersOnOneFrameWinAndBothBoardLater) {
    Play play = besideCar();
    play.step(std::array{enter("bob", 1), enter("ann", 1)});
    EXPECT_TRUE(play.holds("ann.intent.state == accepted and bob.boarding.outcome == resolver_rejected"));
    EXPECT_TRUE(play.holds(
        "bob.boarding.reservation_gate == failed and bob.boarding.seat_resolver == not_reached and "
        "bob.boarding.authority == not_reached and bob.boarding.lifecycle_bridge == not_reached"));
    EXPECT_EQ(play.status("bob"), "bob cannot have seat 1: ann has had it reserved since 0 s");
    ASSERT_TRUE(play.runUntil("ann.seat == 1", 10));
    play.step(std::array{told("ann", Action::Exit), enter("bob", 1)});
    ASSERT_TRUE(play.runUntil("bob.seat == 1", 15));
    play.order(enter("ann", 3));
    EXPECT_TRUE(play.runUntil("ann.seat == 3", 15));
}

TEST(ReservationGate, WaitsForOneWhoOnlyPassesThroughTheSeat) {
    Play play = besideWall();
    play.step(std::array{enter("ann", 1), enter("bob", 0)});
    EXPECT_TRUE(play.holds("bob.boarding.reservation_gate == waits and bob.boarding.finding == incomplete"));
    EXPECT_TRUE(play.runUntil("ann.seat == 1 and bob.seat == 0", 25));
}

TEST(SeatAuthority, RefusesAtEachOfItsSevenGatesAndThenWritesNeitherSide) {
    Play play(onStreet(
        R"("peds": [{"id": "ann", "at": [0, -5]}, {"id": "bob"}, {"id": "cat", "at": [3, -5]}, {"id": "dan"}],
        "vehicles": [{"id": "car", "at": [0, -1.75], "driver": "bob"}, {"id": "van", "at": [20, -1.75], "driver": "dan"}])"));
    play.step(std::array{enter("cat", 1), told("car", Action::DisableSeat, 2)});
    EventSink events;
    const People people = peopleOf(*play.assets, play.world, events);
    Cabin& cabin = play.world.people.cabins[0];
    Ped& ann = pedIn(play, "ann");
    const Hash before = hashOf(play.world);
    EXPECT_EQ(judgeSeating(nullptr, &ann, 3), SeatGate::InvalidVehicle);
    EXPECT_EQ(judgeSeating(&cabin, nullptr, 3), SeatGate::InvalidPed);
    EXPECT_EQ(seatPed(people, cabin, ann, 4, Arrives::ByIntent), SeatGate::NoSuchSeat);
    EXPECT_EQ(seatPed(people, cabin, ann, 2, Arrives::ByIntent), SeatGate::SeatUnusable);
    EXPECT_EQ(seatPed(people, cabin, ann, 0, Arrives::ByIntent), SeatGate::SeatOccupied);
    EXPECT_EQ(seatPed(people, cabin, ann, 1, Arrives::ByIntent), SeatGate::SeatReserved);
    EXPECT_EQ(seatPed(people, cabin, pedIn(play, "dan"), 3, Arrives::ByIntent), SeatGate::SitsElsewhere);
    EXPECT_EQ(hashOf(play.world), before);
    EXPECT_EQ(seatPed(people, cabin, ann, 3, Arrives::ByIntent), SeatGate::Passed);
    EXPECT_TRUE(play.holds("ann.occupancy.seat == 3 and car.seats.seat_3 == ann"));
}

TEST(SeatAuthority, RefusesOneWhoCannotGetOutOfAnotherVehicle) {
    Play play(onStreet(R"("peds": [{"id": "ann"}], "vehicles": [{"id": "car", "at": [0, -1.75]},
        {"id": "van", "at": [20, -1.75], "driver": "ann"}])"));
    play.step(std::array{told("van", Action::BlockDoor), enter("ann", 1)});
    ASSERT_TRUE(play.runUntil("ann.tasks.count == 0", 1));
    EXPECT_TRUE(play.holds(
        "ann.gates.sits_nowhere_else == failed and ann.vehicle == van and ann.boarding.origin == authority"));
}

TEST(SeatResolver, RefusesASeatThatIsTakenOnTheWayOrFallsBackIfItMay) {
    for (const bool fallback : {false, true}) {
        // The last is the frame between the end of the climb and the change of relation.
        for (const char* moment : {"go_to_door", "enter_seat", "set_in_seat"}) {
            Play play = besideCar();
            play.order(
                {.actor = "ann", .action = Action::Enter, .vehicle = "car", .seat = 1, .fallback = fallback});
            ASSERT_TRUE(play.runUntil(std::string("ann.enter.state == ") + moment, 10));
            play.run(moment == std::string("enter_seat") ? 0.3 : 0);
            play.order(told("car", Action::TakeSeat, 1));
            ASSERT_TRUE(play.runUntil("ann.tasks.count == 0", 20));
            EXPECT_TRUE(play.holds(fallback ? "ann.seat > 1"
                                            : "ann.gates.seat_is_free == failed and not ann.seat >= 0"))
                << moment << ": " << play.status("ann");
            EXPECT_EQ(play.reported(Why::FallsBack), fallback);
        }
    }
}

TEST(SeatResolver, RepairsAStaleRecordThatItMeets) {
    Play play = besideCar(R"(, "driver": "bob")");
    play.order({.actor = "bob", .action = Action::MakeStale, .record = StaleRecord::Seat});
    ASSERT_TRUE(play.holds("car.seats.seat_1 == bob"));
    play.order({.actor = "ann", .action = Action::Enter, .vehicle = "car", .seat = 1, .fallback = true});
    EXPECT_TRUE(play.holds("ann.boarding.finding == mismatch and ann.boarding.origin == seat_resolver and "
                           "ann.intent.seat == 1"));
    EXPECT_TRUE(play.world.people.breaches.empty());
}

TEST(LifecycleBridge, DropsALateResultAtEachOfItsSixGates) {
    Play play = besideCar();
    const auto lateStatus = [&](std::vector<Command> first = {}) {
        first.push_back(told("ann", Action::LateResult));
        play.step(first);
        EXPECT_TRUE(
            play.holds("ann.boarding.finding == mismatch and ann.boarding.origin == lifecycle_bridge"));
        return pedIn(play, "ann").step.lifecycle.status;
    };
    EXPECT_EQ(lateStatus(), LifecycleStatus::NoCurrentIntent);
    EXPECT_EQ(lateStatus({enter("ann", 1)}), LifecycleStatus::StaleResolverResult);
    EXPECT_EQ(lateStatus({told("ann", Action::Interrupt)}), LifecycleStatus::SourceTaskMismatch);
    ASSERT_TRUE(play.runUntil("ann.seat == 1", 10));
    EXPECT_TRUE(play.holds("ann.boarding.lifecycle_bridge_result == 'Completed task: running to completed'"));
    EXPECT_EQ(lateStatus(), LifecycleStatus::TaskAlreadyTerminal);
    ASSERT_TRUE(play.runUntil("ann.tasks.count == 0", 2));
    EXPECT_EQ(lateStatus(), LifecycleStatus::SourceTaskNotFound);
    EXPECT_EQ(lateStatus({told("ann", Action::Exit)}), LifecycleStatus::RequestSerialMismatch);
    EXPECT_TRUE(play.runUntil("ann.boarding.outcome == exited_vehicle", 5));
}

TEST(Driver, ChainsToTheSameOwnersNextTaskInTheFrameInWhichOneEnds) {
    Play play = besideCar();
    play.step(std::array{enter("ann", 1), told("ann", Action::Shuffle, 0), told("ann", Action::Exit)});
    EXPECT_EQ(pedIn(play, "ann").step.driver, DriverAction::Picked);
    play.step();
    EXPECT_EQ(pedIn(play, "ann").step.driver, DriverAction::Continued);
    for (const auto& [seat, serial] : {std::pair(1, 2U), {0, 3U}}) {
        ASSERT_TRUE(play.runUntil("ann.seat == " + std::to_string(seat), 10));
        EXPECT_EQ(pedIn(play, "ann").step.driver, DriverAction::Chained);
        EXPECT_EQ(pedIn(play, "ann").intent.serial, serial);
        EXPECT_EQ(pedIn(play, "ann").lastEnded.cleanUp, CleanUp::Complete);
    }
}

TEST(BoundaryMode, StopsAfterIntentAndReservationAndKeepsBoth) {
    Play play = besideCar();
    const Vec3 before = play.pose("ann")->position;
    play.step(std::array{Command{.action = Action::BoundaryOn}, enter("ann", 1)});
    play.run(3);
    EXPECT_TRUE(
        play.holds("ann.boarding.outcome == would_require_resolver and ann.intent.state == requested and "
                   "car.reservations.seat_1 == ann and ann.boarding.finding == boundary and "
                   "ann.boarding.caller_has_work == true and ann.intent.serial == 1"));
    EXPECT_EQ(play.pose("ann")->position, before);
    play.order({.action = Action::BoundaryOff});
    EXPECT_TRUE(play.runUntil("ann.boarding.outcome == entered_vehicle", 10));
}

TEST(Facade, FoldsAnEntryIntoItsFindings) {
    Play play = besideWall();
    EXPECT_TRUE(play.holds("ann.boarding.finding == not_applicable"));
    play.order(enter("ann", 1));
    EXPECT_TRUE(
        play.holds("ann.boarding.finding == mutation_observed and ann.boarding.changed_reservation == true"));
    play.order(enter("bob", 1));
    EXPECT_TRUE(play.holds("ann.boarding.finding == ready and ann.boarding.outcome == intent_requested"));
    EXPECT_TRUE(play.holds("bob.boarding.finding == blocked and bob.boarding.origin == reservation_gate"));
    ASSERT_TRUE(play.runUntil("ann.seat == 0", 10));
    EXPECT_TRUE(play.holds("ann.boarding.finding == incomplete and ann.boarding.changed_controls == true"));
    ASSERT_TRUE(play.runUntil("ann.seat == 1", 10));
    EXPECT_TRUE(
        play.holds("ann.boarding.finding == mutation_observed and ann.boarding.origin == authority and "
                   "ann.boarding.changed_task == true and car.reservations.seats == 0"));
}

TEST(Shuffle, TellsMovingFromAlreadyBeingThereAndTakesTheControlsFromADriver) {
    Play play = besideCar(R"(, "driver": "ann")");
    play.step(std::array{told("car", Action::Cruise), told("ann", Action::Shuffle, 0)});
    ASSERT_TRUE(play.runUntil("ann.tasks.count == 0", 1));
    EXPECT_EQ(pedIn(play, "ann").step.resolver.resolution, Resolution::AlreadyInSeat);
    const double serial = play.number("car.authority.serial");
    play.order(told("ann", Action::Shuffle));
    ASSERT_TRUE(play.runUntil("ann.seat == 1", 2));
    EXPECT_EQ(pedIn(play, "ann").step.resolver.resolution, Resolution::MovedSeat);
    EXPECT_EQ(play.number("car.authority.serial"), serial + 1);
    EXPECT_TRUE(play.runUntil("car.speed < 0.05 and car.authority.answer == no_driver", 3));
}

TEST(Shuffle, IsRefusedInAFullVehicleAndAcrossACage) {
    Play full = besideCar(R"(, "type": "truck", "driver": "ann", "passengers": ["bob"])");
    full.order(told("ann", Action::Shuffle));
    EXPECT_TRUE(full.holds("ann.intent.reason == no_free_seat and ann.boarding.origin == seat_resolver"));
    full.order(told("ann", Action::Shuffle, 1));
    EXPECT_TRUE(full.holds("ann.intent.reason == seat_is_occupied and ann.seat == 0"));
    Play caged = besideCar(R"(, "type": "police", "driver": "ann")");
    caged.order(told("ann", Action::Shuffle, 2));
    EXPECT_TRUE(caged.holds("ann.intent.reason == no_shuffle_link and ann.boarding.origin == action"));
}

TEST(Shuffle, ByOneWhoIsNotInsideIsRefusedAndClearsWhatSaidThatItWas) {
    for (const StaleRecord record : {StaleRecord::Ped, StaleRecord::Seat}) {
        Play play = besideCar();
        play.step(std::array{told("car", Action::Lock), enter("ann", 0)});
        play.step(std::array{Command{.actor = "ann", .action = Action::MakeStale, .record = record},
                             told("ann", Action::Cancel)});
        ASSERT_FALSE(play.world.people.breaches.empty());
        play.order(told("ann", Action::Shuffle));
        EXPECT_TRUE(play.holds("ann.intent.reason == not_inside and car.seats.driver == empty"));
        EXPECT_TRUE(isAtRest(play.world));
    }
    Play play = besideCar();
    play.order(told("ann", Action::Exit));
    EXPECT_THAT(play.status("ann"), HasSubstr("it is in no vehicle"));
}

}  // namespace
}  // namespace backlot::test
