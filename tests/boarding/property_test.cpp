#include "core/world/task_list.h"
#include "tests/boarding/yard.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <charconv>
#include <random>

namespace backlot::test {
namespace {

constexpr std::array kPeds{"ann", "bob", "cat", "dan", "eve", "fay", "car#driver"};
constexpr std::array kVehicles{"car", "coupe", "walled", "van", "bus"};

Play makeYard() {
    return Play(onStreet(R"(
        "buildings": [{"outline": [[-9, -17], [3, -17], [3, -11.2], [-9, -11.2]]},
                      {"outline": [[6, -9.5], [14, -9.5], [14, -9], [6, -9]]}],
        "peds": [{"id": "ann", "at": [-2, -4.5]}, {"id": "bob", "at": [3, -4.5]}, {"id": "cat", "at": [7, -8]},
                 {"id": "dan"}, {"id": "eve"}, {"id": "fay"}],
        "vehicles": [{"id": "car", "at": [5, -1.75]},
                     {"id": "coupe", "type": "coupe", "at": [-3, -1.75], "driver": "dan", "passengers": ["eve"]},
                     {"id": "walled", "type": "police", "at": [-3, -10], "passengers": ["fay"]},
                     {"id": "van", "type": "van", "at": [10, -12]},
                     {"id": "bus", "type": "bus", "at": [0, 1.75], "heading": 180}])"));
}

class Dice {
public:
    explicit Dice(std::uint32_t sequence) : engine_(sequence) {}

    int below(std::size_t count) { return static_cast<int>(engine_() % count); }

    Command order() {
        Command command{.actor = kPeds.at(below(kPeds.size()))};
        // Most go to two cars and their first seats, so that they contend.
        const char* vehicle = kVehicles.at(below(below(2) == 0 ? 2 : kVehicles.size()));
        const int seat = below(below(2) == 0 ? 2 : 4);
        const Place spot{Vec2(below(24) - 12, -4 - below(2))};
        constexpr std::array kOrders{Action::Enter, Action::Enter, Action::Enter,   Action::Enter,
                                     Action::Exit,  Action::Exit,  Action::Shuffle, Action::WalkTo};
        command.action = below(2) == 0 ? kOrders.at(below(kOrders.size())) : fault();
        command.priority = below(5) == 0 ? std::optional(below(3) * 60) : std::nullopt;
        command.seat =
            command.action == Action::Shuffle && below(2) == 0 ? std::nullopt : std::optional(seat);
        command.fallback = below(3) == 0;
        command.force = below(3) == 0;
        command.door = below(4) == 0 ? DoorPlace::None : static_cast<DoorPlace>(below(kDoorPlaces));
        command.record = static_cast<StaleRecord>(below(3));
        command.tier = static_cast<Tier>(below(3));
        command.vehicle = command.action == Action::Enter ? vehicle : "";
        command.target = below(4) == 0 ? Place{{7 + below(6), -7.5}} : spot;
        if (command.action == Action::GoTo) {
            command.actor = below(3) == 0 ? "bus" : kVehicles.at(below(2));
            command.target =
                command.actor == "bus" ? Place{{-5 - below(15), 1.75}} : Place{{8 + below(20), -1.75}};
            command.priority.reset();
        } else if (!isForPed(command.action) && command.action != Action::Teleport &&
                   (command.action != Action::Remove || below(2) == 0)) {
            command.actor = vehicle;
        }
        return command;
    }

private:
    Action fault() {
        constexpr std::array kCommon{
            Action::Cancel,      Action::Preempt, Action::Interrupt, Action::LateResult, Action::MakeStale,
            Action::Lock,        Action::Unlock,  Action::BlockDoor, Action::TakeSeat,   Action::SetTier,
            Action::UnblockDoor, Action::GoTo,    Action::GoTo,      Action::Stop};
        constexpr std::array kRare{Action::Remove,     Action::Complete,     Action::Reject,
                                   Action::Teleport,   Action::RemoveDriver, Action::DisableSeat,
                                   Action::EnableSeat, Action::BoundaryOn,   Action::BoundaryOff,
                                   Action::BoundaryOff};
        return below(5) == 0 ? kRare.at(below(kRare.size())) : kCommon.at(below(kCommon.size()));
    }

    std::mt19937 engine_;
};

Trial playSequence(Play& yard, std::uint32_t sequence) {
    Dice dice(sequence);
    Trial trial(yard.simulation, yard.world);
    for (int orders = 0; orders < 30; ++orders) {
        trial.step(std::vector{dice.order(), dice.order()});
        for (int frames = dice.below(30); frames > 0; --frames) {
            trial.step();
        }
    }
    // Every order must end by itself; but half of the runs are cut short, which tries cancelling from
    // anywhere.
    std::vector<Command> last{{.action = Action::BoundaryOff}};
    for (const Ped& ped : trial.world.people.peds) {
        if (sequence % 2 == 0) {
            last.push_back(told(yard.assets->nameOf(ped.id), Action::Cancel));
        }
    }
    trial.step(last);
    if (!trial.settles(sequence % 2 == 0 ? 30 : 400) && trial.wrong.empty()) {
        trial.wrong = "it never comes to rest";
        for (const PedSlot& slot : trial.world.people.slots) {
            trial.wrong += "; " + statusOf(*yard.assets, trial.world, slot.ped);
        }
    }
    return trial;
}

std::uint32_t fromEnvironment(const char* name, std::uint32_t number) {
    if (const char* text = std::getenv(name)) {
        std::from_chars(text, text + std::strlen(text), number);
    }
    return number;
}

TEST(RandomBoarding, KeepsEveryInvariantAndLeavesNothingOver) {
    const std::uint32_t first = fromEnvironment("BACKLOT_FIRST_SEQUENCE", 0);
    const std::uint32_t count = fromEnvironment("BACKLOT_SEQUENCES", 250);
    Play yard = makeYard();
    for (std::uint32_t sequence = first; sequence < first + count; ++sequence) {
        EXPECT_EQ(playSequence(yard, sequence).wrong, "") << "sequence " << sequence;
    }
}

/// Those that chance seldom brings about: a queue at the end of a navmesh path, and a fallback to the seat
/// that was only to be passed through.
Transitions rareTransitions() {
    Play fenced = besideCar(R"(, "type": "coupe")",
                            R"(, "buildings": [{"outline": [[-9, -6.5], [3, -6.5], [3, -6], [-9, -6]]}])");
    Trial queue(fenced.simulation, fenced.world);
    queue.step(std::array{sent("ann", Action::Teleport, {1, -8}), sent("bob", Action::Teleport, {0, -8}),
                          enter("ann", 1), enter("bob", 3)});
    EXPECT_TRUE(queue.settles(30));

    Play walled = besideWall();
    walled.order({.actor = "ann", .action = Action::Enter, .vehicle = "car", .seat = 3, .fallback = true});
    EXPECT_TRUE(walled.runUntil("ann.enter.state == enter_seat", 10));
    Trial fallback(walled.simulation, walled.world);
    while (!fallback.world.people.peds[0].isSeated() && fallback.world.frame < frameAt(20)) {
        fallback.step();
    }
    fallback.step(std::array{told("car", Action::TakeSeat, 3), told("car", Action::TakeSeat, 1)});
    EXPECT_TRUE(fallback.settles(10));
    queue.watch.transitions.merge(fallback.watch.transitions);
    return queue.watch.transitions;
}

TEST(RandomBoarding, ReachesEachDeclaredTransition) {
    Transitions declared;
    const auto walk =
        std::ranges::find(allTasks(), "Walk", [](const TaskType* type) { return type->record->name; });
    for (auto task = static_cast<std::uint8_t>(walk - allTasks().begin()); task < allTasks().size(); ++task) {
        for (const Transition& transition : allTasks()[task]->transitions) {
            declared.emplace(task, transition.from, transition.to);
        }
    }
    Play yard = makeYard();
    Transitions reached = rareTransitions();
    for (std::uint32_t sequence = 0; sequence < 500 && reached != declared; ++sequence) {
        reached.merge(playSequence(yard, sequence).watch.transitions);
        // Those of vehicles come before in the list, and have a test of their own.
        std::erase_if(reached, [&](const auto& one) { return std::get<0>(one) < walk - allTasks().begin(); });
    }
    for (const auto& [task, from, to] : declared) {
        EXPECT_TRUE(reached.contains({task, from, to}))
            << taskKey(task) << ": " << stateKey(task, from) << " to " << stateKey(task, to);
    }
    EXPECT_EQ(reached.size(), declared.size());
}

TEST(RandomBoarding, GivesTheSameWorldInAFreshSimulation) {
    Play used = makeYard();
    playSequence(used, 1);
    Play fresh = makeYard();
    EXPECT_EQ(hashOf(playSequence(used, 2).world), hashOf(playSequence(fresh, 2).world));
}

}  // namespace
}  // namespace backlot::test
