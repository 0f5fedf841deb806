#include "core/base/random.h"
#include "tests/driving/moves.h"
#include "tests/missions/sweep.h"

namespace backlot::test {
namespace {

/// Cars that cannot park: with a trailer, in a space that no road leads to, and in a sealed yard. One whose
/// space comes free, and one that is at the kerb already.
const std::string kMishaps = kStraight + R"("ground": [[-350, -100], [350, 300]],
    "walls": [{"line": [[95, 15], [105, 15], [105, 25], [95, 25], [95, 15]]}, {"line": [[195, 195], [205, 195], [205, 205], [195, 205], [195, 195]]}],
    "vehicles": [{"id": "rig", "type": "semi", "at": [-100, 60]}, {"id": "far", "at": [200, 60]}, {"id": "shut", "at": [80, 20]},
                 {"id": "patient", "at": [0, 60]}, {"id": "leaver", "at": [12, 60]}, {"id": "there", "at": [-250, -2.45]}],
    "script": [{"actor": "rig", "do": "park", "target": [-80, 70]}, {"actor": "far", "do": "park", "target": [200, 200]},
               {"actor": "shut", "do": "park", "target": [100, 20]}, {"actor": "patient", "do": "park", "target": [12, 60]},
               {"time": 5, "actor": "leaver", "do": "remove"}, {"actor": "there", "do": "pull_over"}])";

/// One that pulls over is kept from the kerb lane by a bus, and another finds a car put in its way. A
/// pursuer's sight fails, and an escort's target jumps away.
const std::string kSetbacks =
    R"("nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [900, 0]}, {"id": "p", "at": [-300, 50]}, {"id": "q", "at": [900, 50]},
        {"id": "r", "at": [-300, 100]}, {"id": "s", "at": [900, 100]}],
    "roads": [{"from": "w", "to": "e", "forward": 2, "backward": 2}, {"from": "p", "to": "q"}, {"from": "r", "to": "s", "forward": 3, "backward": 0}],
    "vehicles": [{"id": "outer", "at": [-200, -1.75], "speed": 8}, {"id": "bus", "type": "bus", "at": [-250, -5.25]},
                 {"id": "baulked", "at": [-200, 48.25], "speed": 8}, {"id": "thief", "at": [-200, 70]},
                 {"id": "quarry", "at": [-200, 100], "speed": 12}, {"id": "hunter", "at": [-220, 100], "speed": 12}, {"id": "escort", "at": [-200, 96.5], "speed": 12}],
    "script": [{"actor": "outer", "do": "pull_over"}, {"time": 0.3, "actor": "bus", "do": "teleport", "target": [-138, -5.25]}, {"actor": "baulked", "do": "pull_over"},
               {"time": 0.6, "actor": "thief", "do": "teleport", "target": [-183, 48.25]},
               {"actor": "quarry", "do": "cruise", "speed": 12}, {"actor": "hunter", "do": "pursue", "target": "quarry"},
               {"actor": "escort", "do": "pull_alongside", "target": "quarry", "offset": [0, -3.5]},
               {"time": 8, "do": "tune", "term": "sight", "value": 10}, {"time": 15, "actor": "quarry", "do": "teleport", "target": [400, 100]}])";

/// Four vehicles in a small town, which are given a new order every few seconds.
Setup randomMissions(std::uint64_t seed) {
    constexpr std::array kActions{
        Action::Cruise, Action::Cruise, Action::PullOver, Action::Pursue,        Action::Pursue,
        Action::Ram,    Action::Block,  Action::Block,    Action::PullAlongside, Action::PullAlongside,
        Action::Police, Action::Follow, Action::Teleport};
    Setup setup = setupWith(crossroads("auto") + R"("peds": [{"id": "thief"}], "traffic": {"count": 6},
        "buildings": [{"outline": [[9, 9], [200, 9], [200, 200], [9, 200]]}, {"outline": [[-9, -9], [-200, -9], [-200, -200], [-9, -200]]}],
        "vehicles": [{"id": "0", "at": [-100, -1.75], "driver": "thief"}, {"id": "1", "type": "police", "at": [-130, -1.75]},
                     {"id": "2", "type": "van", "at": [-60, 1.75], "heading": 180}, {"id": "3", "type": "police", "at": [-40, -1.75]}],
        "script": [{"actor": "0", "do": "cruise", "speed": 10}])");
    Random random(seed, {}, 0, "missions");
    for (Frame frame = 0; frame < 80 * kFramesPerSecond; frame += 4 * kFramesPerSecond) {
        const Action action = kActions[random.below(kActions.size())];
        Command order{
            .frame = frame, .actor = std::to_string(1 + random.below(3)), .action = action, .target = "0"};
        order.offset = random.below(2) == 0 ? std::optional(Vec2(12, 0)) : std::nullopt;
        if (action == Action::Teleport) {
            order.actor = "0";
            order.target = Place{{random.between(-1, 1) * 250, 5.5}};
        }
        setup.script.push_back(order);
        setup.script.push_back({.frame = frame,
                                .actor = "thief",
                                .action = Action::SetWanted,
                                .value = static_cast<double>(random.below(4))});
    }
    setup.seed = seed;
    return setup;
}

TEST(Missions, TheSamplesReachEveryStateAndMishapsEveryTransition) {
    Moves inSamples;
    for (const char* name : {"parking-parallel", "parking-bays", "taxi", "dispatch", "escort", "roadblock",
                             "search", "pursuit"}) {
        addMoves(Play(setupOf(sourceDir() / "samples" / (std::string(name) + ".scene.json"))), 150,
                 inSamples);
    }
    Moves all = inSamples;
    addMoves(Play(kMishaps), 60, all);
    addMoves(Play(kSetbacks), 60, all);
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        addMoves(Play(randomMissions(seed)), 80, all);
    }
    expectReached("shunt", "walk", inSamples, all);
}

TEST(Missions, RandomOrdersBreakNoInvariantAndGiveOneHashOnAnyThreads) {
    for (std::uint64_t seed = 31; seed <= 45; ++seed) {
        const std::shared_ptr<const Assets> assets = compiled(randomMissions(seed));
        Play one(assets);
        Play two(assets, {.threads = 2});
        one.run(80);
        two.run(80);
        EXPECT_EQ(hashOf(one.world), hashOf(two.world)) << seed;
        EXPECT_EQ(std::ranges::count(one.events, EventKind::Violation, &Event::kind), 0) << seed;
    }
}

}  // namespace
}  // namespace backlot::test
