#include "core/scene/built_in_types.h"
#include "tests/crowd/conduct.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot {
namespace {

using test::Play;
using testing::HasSubstr;

/// A road from west to east, with a car at its west end.
Setup streetWith(CrowdSetup crowd) {
    Setup setup{.map = groundWith(64), .vehicleTypes = builtInVehicleTypes()};
    setup.map.nodes = {{"w", {-60, 0, 0}}, {"e", {60, 0, 0}}};
    setup.map.roads = {{.id = "street", .from = "w", .to = "e"}};
    setup.vehicles = {{.id = "car", .at = {{-45, -1.75}}}};
    setup.crowds = {std::move(crowd)};
    return setup;
}

TEST(CrowdInWorld, AStandingCrowdPartsForACarAndIsNeverTouched) {
    Play play(streetWith(crowdIn({-10, -12}, {14, 12}, 250)));
    play.order({.actor = "car", .action = Action::GoTo, .target = pointAt(45, -1.75)});
    for (int i = 0; i < 60 * kFramesPerSecond; ++i) {
        play.step();
        const Pose car = *play.pose("car");
        const Vec2 half(car.length / 2, car.width / 2);
        const Outline body = rectangle(Vec2(car.position) - half, Vec2(car.position) + half);
        for (std::size_t row = 0; row < play.world.crowd.size(); ++row) {
            ASSERT_GT(distanceOutside(body, Vec2(play.world.crowd.positionAt(row))), 0.49)
                << "at frame " << i;
        }
    }
    EXPECT_GT(play.pose("car")->position.x, 35);
}

TEST(CrowdInWorld, UnitsTakeADetourWhereAParkedCarFillsAGap) {
    test::Play play(R"("ground": [[-60, -60], [60, 60]], "vehicles": [{"at": [0, 0]}],
        "buildings": [{"outline": [[-1, 1.5], [1, 1.5], [1, 25], [-1, 25]]}, {"outline": [[-1, -25], [1, -25], [1, -1.5], [-1, -1.5]]}],
        "crowds": [{"id": "a", "count": 40, "area": [[-34, -4], [-26, 4]], "goal": [40, 0]}])");
    EXPECT_TRUE(play.runUntil("a.crowd.arrived == 40", 70));
}

TEST(CrowdInWorld, UnitsFollowAVehicleAndStandWhenItIsGone) {
    Play play(streetWith(crowdIn({-50, 8}, {-44, 14}, 20, "car")));
    play.order({.actor = "car", .action = Action::GoTo, .target = pointAt(20, -1.75)});
    play.run(50);
    EXPECT_GT(play.pose("car")->position.x, 10);
    EXPECT_LT(glm::distance(play.pose("crowd")->position, play.pose("car")->position), 5);

    play.order({.actor = "car", .action = Action::Remove});
    play.run(1);
    EXPECT_EQ(play.status("crowd"), "crowd stands, because its goal, car, is gone");
    EXPECT_EQ(play.value("crowd#3.unit.state"), Value(Keyword{"standing"}));
}

TEST(CrowdInWorld, UnitsSayWhatTheyDoAndEventsAreFew) {
    Play play(streetWith(crowdIn({-20, 20}, {-10, 30}, 50, pointAt(10, 25))));
    play.run(1);
    EXPECT_THAT(play.status("crowd#7"), HasSubstr("crowd#7 walks"));
    EXPECT_NEAR(play.number("crowd#7.unit.to_go"),
                glm::distance(Vec2(play.pose("crowd#7")->position), Vec2(10, 25)), 1.5);
    play.run(30);
    EXPECT_THAT(play.status("crowd#7"), HasSubstr("crowd#7 rests"));
    EXPECT_THAT(play.status("crowd"), HasSubstr("has come to rest"));
    EXPECT_LT(std::ranges::count_if(
                  play.events, [](const Event& event) { return event.who.kind() != EntityKind::Vehicle; }),
              5);
}

TEST(CrowdInWorld, AWholeCrowdCanBeTeleported) {
    Play play(streetWith(crowdIn({-20, 20}, {-10, 30}, 50)));
    play.order({.actor = "crowd", .action = Action::Teleport, .target = pointAt(40, -30)});
    ASSERT_EQ(play.world.crowd.size(), 50);
    for (std::size_t row = 0; row < 50; ++row) {
        EXPECT_LT(glm::distance(Vec2(play.world.crowd.positionAt(row)), Vec2(40, -30)), 10);
    }
}

TEST(CrowdInWorld, UnitsCanBeTeleportedAndRemoved) {
    Play play(streetWith(crowdIn({-20, 20}, {-10, 30}, 50)));
    play.order({.actor = "crowd#4", .action = Action::Teleport, .target = pointAt(40, -40)});
    EXPECT_LT(glm::distance(Vec2(play.pose("crowd#4")->position), Vec2(40, -40)), 0.01);
    play.order({.actor = "crowd#4", .action = Action::Teleport, .target = pointAt(400, 0)});
    EXPECT_TRUE(play.reported(Why::NoRoomForUnit));

    play.order({.actor = "crowd#4", .action = Action::Remove});
    EXPECT_FALSE(play.pose("crowd#4"));
    EXPECT_EQ(play.world.crowd.size(), 49);
    play.order({.actor = "crowd", .action = Action::Remove});
    play.run(1);
    EXPECT_EQ(play.world.crowd.size(), 0);
}

}  // namespace
}  // namespace backlot
