// Whether traffic drives like people. Each test prints the figure that the manual gives.

#include "core/scene/grid.h"
#include "core/scene/scene.h"
#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

class Flow : public testing::TestWithParam<const char*> {
protected:
    static std::string tier() { return fmt::format(R"("lod": {{"tier": "{}"}}, )", GetParam()); }

    static double perHour(std::span<const std::pair<double, EntityId>> times) {
        return 3600 * static_cast<double>(times.size() - 1) / (times.back().first - times.front().first);
    }
};

TEST_P(Flow, AQueueLeavesASignalAtTheRateThatPeopleDo) {
    Play play(tier() + R"(
        "nodes": [{"id": "c", "at": [0, 0], "control": "signal", "phases": [{"roads": ["west"], "green": 60}, {"roads": ["south"], "green": 30}]},
                  {"id": "w", "at": [-300, 0]}, {"id": "e", "at": [900, 0]}, {"id": "s", "at": [0, -99]}],
        "roads": [{"id": "west", "from": "w", "to": "c"}, {"from": "c", "to": "e"}, {"id": "south", "from": "s", "to": "c"}],
        "vehicles": [)" +
              column("car", 20, {-12, -1.75}, {-6.5, 0}, 0) + "]");
    ASSERT_TRUE(play.runUntil("c.signals.group_1 == red", 100));
    orderAll(play, goTo("", {850, -1.75}));
    ASSERT_TRUE(play.runUntil("c.signals.group_1 == green", 100));
    const auto times = crossings(play, -7, 50);
    ASSERT_EQ(times.size(), 20);
    const double rate = perHour(std::span(times).subspan(3));
    fmt::print("{:.0f} cars an hour from the fifth on\n", rate);
    EXPECT_THAT(rate, testing::AllOf(testing::Ge(1600), testing::Le(2100)));
    expectOrderly(play);
}

TEST_P(Flow, AMotorwayLaneCarriesWhatARealOneDoes) {
    Play play(tier() + R"("traffic": {"count": 60},
        "nodes": [{"id": "w", "at": [-700, 0], "edge": true}, {"id": "e", "at": [700, 0], "edge": true}],
        "roads": [{"from": "w", "to": "e", "backward": 0, "speed": 30, "class": "motorway"}])");
    play.run(120);
    const double rate = perHour(crossings(play, 500, 180));
    fmt::print("{:.0f} vehicles an hour\n", rate);
    EXPECT_THAT(rate, testing::AllOf(testing::Ge(1900), testing::Le(2500)));
    expectOrderly(play);
}

TEST_P(Flow, StopsAndBendsAreComfortable) {
    backlot::Setup setup = sceneOf(generateGrid({.size = 3, .spacing = 150, .lanes = 2}).value()).setup;
    setup.trafficCount = 40;
    setup.tier = enumFromKey<TierChoice>(GetParam()).value();
    Play play(std::move(setup));
    play.run(150);
    fmt::print("{:.2f} m/s² of braking and {:.2f} sideways\n", play.watch.hardestBraking,
               play.watch.hardestSideways);
    EXPECT_LT(play.watch.hardestSideways, 3);
    expectOrderly(play);
}

INSTANTIATE_TEST_SUITE_P(EachTier, Flow, testing::Values("real", "dummy", "far"),
                         [](const auto& info) { return info.param; });

TEST(Tiers, AgreeOnTheTimeOfATrip) {
    std::vector<double> times;
    for (const TierChoice tier : {TierChoice::Real, TierChoice::Dummy, TierChoice::Far}) {
        backlot::Setup setup = sceneOf(generateGrid({.size = 4, .spacing = 150, .lanes = 2}).value()).setup;
        for (Node& node : setup.map.nodes) {
            node.control =
                static_cast<int>(node.at.x + node.at.y) % 300 == 0 ? Control::AllWayStop : Control::Priority;
        }
        const Vec2 first(setup.map.nodes.front().at);
        const Vec2 last(setup.map.nodes.back().at);
        setup.vehicles.push_back({.id = "car", .at = {first + Vec2(40, -5.25)}});
        setup.tier = tier;
        Play play(std::move(setup));
        play.order(goTo("car", last - Vec2(60, -5.25)));
        ASSERT_TRUE(play.runUntil("car.tasks.depth == 0", 200));
        ASSERT_TRUE(play.reported(Why::Arrived));
        fmt::print("{}: {:.1f} s for {:.0f} m\n", keyOf(tier), times.emplace_back(play.seconds()),
                   play.watch.metresDriven);
    }
    EXPECT_LT(std::ranges::max(times), 1.1 * std::ranges::min(times));
}

}  // namespace
}  // namespace backlot::test
