#include "core/peds/boarding/actions/enter.h"
#include "core/tasks/task_runner.h"
#include "core/world/task_list.h"
#include "tests/boarding/yard.h"

#include <gtest/gtest.h>

namespace backlot::test {
namespace {

struct Fault {
    const char* name;
    std::vector<Command> commands;
    double seconds = 5;  ///< Within which the ped is seated, free or on a new attempt.
};

std::vector<Fault> everyFault() {
    const auto stale = [](StaleRecord record) {
        return Command{.actor = "ann", .action = Action::MakeStale, .record = record};
    };
    return {
        {"cancel", {told("ann", Action::Cancel)}, 3},
        {"pre-empt", {{.actor = "ann", .action = Action::Preempt, .seconds = 0.5}}},
        {"lock", {told("car", Action::Lock)}},
        {"block the door", {{.actor = "car", .action = Action::BlockDoor, .door = DoorPlace::FrontRight}}},
        {"block every door", {told("car", Action::BlockDoor)}},
        {"take the seat", {told("car", Action::TakeSeat, 1), told("car", Action::TakeSeat, 3)}},
        {"disable the seat", {told("car", Action::DisableSeat, 1), told("car", Action::DisableSeat, 3)}},
        {"drive off", {sent("car", Action::GoTo, {22, -1.75})}},
        {"remove the ped", {told("ann", Action::Remove)}},
        {"remove the vehicle", {told("car", Action::Remove)}},
        {"interrupt", {told("ann", Action::Interrupt)}},
        {"change tier", {{.actor = "car", .action = Action::SetTier, .tier = Tier::Far}}},
        {"late result", {told("ann", Action::LateResult)}},
        {"stale ped", {stale(StaleRecord::Ped)}},
        {"stale seat", {stale(StaleRecord::Seat)}},
        {"stale reservation", {stale(StaleRecord::Reservation)}},
    };
}

std::pair<std::uint32_t, int> attemptOf(const World& world, const Ped& ped) {
    const Enter* task = ped.tasks >= 0 ? findTask<Enter>(allTasks(), world.tasks.stacks[ped.tasks]) : nullptr;
    return {ped.intent.serial, task ? task->attempts : 0};
}

/// What is wrong after a fault, if anything.
std::string aftermathOf(Play& play, const Fault& fault) {
    const EntityId id = pedIn(play, "ann").id;
    const auto before = attemptOf(play.world, pedIn(play, "ann"));
    Trial trial(play.simulation, play.world);
    trial.step(fault.commands);
    const auto hasRecovered = [&] {
        const Ped* ped = trial.world.people.find(id);
        const bool free = ped && ped->isOnFoot() && !ped->intent.inFlight();
        const bool seated = ped && ped->isSeated() && !ped->posture.isClimbing();
        return trial.world.people.breaches.empty() &&
               (!ped || free || seated || attemptOf(trial.world, *ped) > before);
    };
    while (!hasRecovered() && trial.world.frame < play.world.frame + frameAt(fault.seconds)) {
        trial.step();
    }
    if (!hasRecovered()) {
        return "it has not recovered: " + statusOf(*play.assets, trial.world, id);
    }
    return trial.settles(30) ? trial.wrong
                             : "something is left over: " + statusOf(*play.assets, trial.world, id);
}

using Phase = std::tuple<const char*, Action>;

class EachFaultOnEachFrame : public testing::TestWithParam<Phase> {};

TEST_P(EachFaultOnEachFrame, LeavesEveryInvariantTrue) {
    const auto [type, action] = GetParam();
    Play play = besideCar(std::string(R"(, "type": ")") + type + '"' +
                          (action == Action::Enter ? "" : R"(, "passengers": ["ann"])"));
    play.order(action == Action::Enter ? enter("ann", 1) : told("ann", action, 3));
    while (!isAtRest(play.world)) {
        for (const Fault& fault : everyFault()) {
            ASSERT_EQ(aftermathOf(play, fault), "") << fault.name << " at frame " << play.world.frame;
        }
        play.step();
    }
    EXPECT_GT(play.world.frame, 30);
    EXPECT_TRUE(play.holds("ann.intent.state == completed"));
}

INSTANTIATE_TEST_SUITE_P(Boarding, EachFaultOnEachFrame,
                         testing::Combine(testing::Values("coupe", "sedan"),
                                          testing::Values(Action::Enter, Action::Exit, Action::Shuffle)),
                         [](const auto& info) {
                             return std::get<0>(info.param) + ('_' + keyOf(std::get<1>(info.param)));
                         });

TEST(BoardingFaults, OnEachFrameOfEnteringThroughAnotherSeatLeaveNothingOver) {
    Play play = besideWall();
    play.order(sent("ann", Action::Teleport, {-1, -10}));
    play.order(enter("ann", 1));
    std::vector<Fault> faults = everyFault();
    std::erase_if(faults, [](const Fault& fault) { return fault.commands[0].action == Action::GoTo; });
    faults.push_back({"take the seat in between", {told("car", Action::TakeSeat, 0)}});
    while (!isAtRest(play.world)) {
        for (const Fault& fault : faults) {
            ASSERT_EQ(aftermathOf(play, fault), "") << fault.name << " at frame " << play.world.frame;
        }
        play.step();
    }
    EXPECT_TRUE(play.reported(Why::ReservesInPassing));
}

TEST(BoardingFaults, RemovingOneWhoForcesADriverOutOnAnyFrameLeavesTheRecordsAgreeing) {
    Play play = besideCar(R"(, "driver": "bob")");
    play.order({.actor = "ann", .action = Action::Enter, .vehicle = "car", .force = true});
    while (!isAtRest(play.world)) {
        Trial trial(play.simulation, play.world);
        trial.step(std::array{told("ann", Action::Remove)});
        ASSERT_TRUE(trial.settles(20)) << play.world.frame;
        ASSERT_EQ(trial.wrong, "") << play.world.frame;
        play.step();
    }
    EXPECT_TRUE(play.holds("ann.seat == 0 and not bob.seat >= 0"));
}

TEST(BoardingFaults, AnEntryFailsWithinFiveSecondsOfTheCarDrivingOff) {
    for (const double x : {-14.0, -5.0, 12.0}) {
        Play play = besideCar(R"(, "driver": "bob")");
        play.order(sent("ann", Action::Teleport, {x, -4.5}));
        play.order(enter("ann", 1));
        play.run(1);
        play.order(told("car", Action::Cruise));
        EXPECT_TRUE(play.runUntil("ann.intent.state == rejected", 5)) << x;
        EXPECT_TRUE(play.holds("ann.intent.reason == vehicle_drove_off and car.reservations.seats == 0"));
    }
}

TEST(BoardingInvariants, EachIsRecordedOnceWhenBrokenAndTheRunGoesOn) {
    const auto violationsAfter = [](void (*damage)(Play&, Cabin&)) {
        Play play = besideCar(R"(, "driver": "ann", "passengers": ["bob"])");
        damage(play, play.world.people.cabins.front());
        play.run(1);
        std::multiset<Why> found;
        for (const Event& event : play.events) {
            if (event.kind == EventKind::Violation) {
                found.insert(event.because.reason);
            }
        }
        return found;
    };
    EXPECT_EQ(violationsAfter([](Play& play, Cabin&) { pedIn(play, "bob").seat = 0; }).count(Why::SharesSeat),
              1);
    EXPECT_EQ(
        violationsAfter([](Play& play, Cabin& cabin) { cabin.seats[2].occupant = pedIn(play, "bob").id; }),
        std::multiset{Why::HasTwoSeats});
    EXPECT_EQ(violationsAfter([](Play&, Cabin& cabin) { cabin.seats[1].occupant = {}; }),
              std::multiset{Why::RecordsDisagree});
    EXPECT_EQ(violationsAfter([](Play& play, Cabin& cabin) {
                  cabin.seats[2].reservation.holder = pedIn(play, "bob").id;
              }),
              std::multiset{Why::OrphanReservation});
    EXPECT_EQ(
        violationsAfter([](Play& play, Cabin& cabin) { cabin.doors[0].holder = pedIn(play, "bob").id; }),
        std::multiset{Why::DoorHeldByNobody});
    EXPECT_EQ(violationsAfter([](Play& play, Cabin&) {
                  play.order(told("car", Action::Cruise));
                  pedIn(play, "ann").seat = 2;
              }).count(Why::ControlsWithoutDriver),
              1);
}

TEST(BoardingInvariants, InjectedStalenessIsExpectedAndCostsADriverItsControlsUntilItIsRepaired) {
    Play play = besideCar(R"(, "driver": "ann")");
    play.order(told("car", Action::Cruise));
    play.order({.actor = "ann", .action = Action::MakeStale, .record = StaleRecord::Ped});
    ASSERT_FALSE(play.world.people.breaches.empty());
    EXPECT_TRUE(play.world.people.breaches[0].expected);
    EXPECT_TRUE(play.holds("car.authority.answer == no_driver"));
    EXPECT_TRUE(play.runUntil("car.authority.answer == accepted", 5));
    EXPECT_TRUE(play.reported(Why::ExpectedStale) && play.reported(Why::RepairedPed));
    EXPECT_EQ(std::ranges::count(play.events, EventKind::Violation, &Event::kind), 0);
}

}  // namespace
}  // namespace backlot::test
