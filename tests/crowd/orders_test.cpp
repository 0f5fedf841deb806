#include "core/crowd/sites.h"
#include "core/replay/unit_forces.h"
#include "tests/crowd/conduct.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot {
namespace {

using test::Play;
using testing::HasSubstr;

const std::string kYard = R"("ground": [[-40, -20], [40, 20]],)";
const std::string kWalkers = R"({"id": "red", "count": 60, "area": [[-35, -5], [-25, 5]], "goal": [30, 0]})";

double distanceOf(const Play& play, std::string_view name, Vec2 point) {
    return glm::distance(Vec2(play.pose(name)->position), point);
}

TEST(Waves, ComeOnTimeWithFreshIdsAndCanBeSentByOrder) {
    Play play(kYard + R"("crowds": [{"id": "red", "count": 20, "area": [[-35, -4], [-27, 4]], "goal": [30, 0],
                                    "waves": 3, "start": 2, "every": 5}])");
    EXPECT_THAT(play.status("red"), HasSubstr("no units until its next wave"));
    play.run(40);
    std::vector<Frame> frames;
    std::ranges::transform(play.eventsFor(Why::CrowdWave), std::back_inserter(frames), &Event::frame);
    EXPECT_EQ(frames, (std::vector<Frame>{60, 210, 360}));
    EXPECT_LT(distanceOf(play, "red#59", {30, 0}), 8);
    EXPECT_FALSE(play.pose("red#60"));

    play.order({.actor = "red#7", .action = Action::Remove});
    play.order({.actor = "red", .action = Action::SendWave});
    EXPECT_FALSE(play.pose("red#7"));
    EXPECT_LT(distanceOf(play, "red#79", {-31, 0}), 6);
}

TEST(Waves, WaitForTheirBaseToBeRaised) {
    Play play(
        kYard +
        R"("buildings": [{"id": "camp", "outline": [[-30, -3], [-24, -3], [-24, 3], [-30, 3]], "standing": false}],
        "crowds": [{"id": "red", "count": 10, "base": "camp", "waves": 2, "every": 2, "goal": [30, 0]}],
        "script": [{"time": 1, "actor": "red", "do": "send_wave"}, {"time": 5, "do": "raise", "target": "camp"}])");
    play.run(5.5);
    EXPECT_EQ(play.world.crowd.size(), 0);
    EXPECT_TRUE(play.reported(Why::CrowdWaveNoBase));
    play.run(0.5);
    EXPECT_LT(distanceOf(play, "red#0", {-27, 0}), 7);
    play.run(10);
    EXPECT_EQ(play.world.crowd.size(), 20);
}

TEST(CrowdOrders, OneOfTwoCrowdsWithOneGoalIsSentElsewhereAndStopped) {
    Play play(kYard + R"("crowds": [)" + kWalkers +
              R"(, {"id": "blue", "count": 20, "area": [[-35, 10], [-25, 16]], "goal": [30, 0]}])");
    play.run(3);
    play.order({.actor = "blue", .action = Action::GoTo, .target = pointAt(-10, 14)});
    play.run(35);
    EXPECT_LT(distanceOf(play, "red", {30, 0}), 2);
    EXPECT_LT(distanceOf(play, "blue", {-10, 14}), 2);

    play.order({.actor = "red", .action = Action::GoTo, .target = "blue"});
    play.run(4);
    play.order({.actor = "red", .action = Action::Stop});
    play.run(3);
    EXPECT_EQ(play.status("red"), "red stands, because it was ordered to stop");
    EXPECT_EQ(play.number("red.units.mean_speed"), 0);
    EXPECT_LT(play.pose("red")->position.x, 26);
}

TEST(CrowdOrders, ACrowdThatStoodFindsItsWayRoundAWall) {
    Play play(kYard + R"("buildings": [{"outline": [[-20, -20], [-19, -20], [-19, 14], [-20, 14]]}],
        "crowds": [{"id": "red", "count": 30, "area": [[-35, -15], [-25, -5]]}],
        "script": [{"time": 1, "actor": "red", "do": "go_to", "target": [0, -10]}])");
    EXPECT_TRUE(play.runUntil("red.crowd.arrived == 30", 60));
}

TEST(CrowdOrders, AGoalThatMovesInEveryFrameIsFollowedWithNoPause) {
    Play play(kYard + R"("crowds": [)" + kWalkers + "]");
    play.run(2);
    for (int frame = 0; frame < 300; ++frame) {
        play.order({.actor = "red", .action = Action::GoTo, .target = pointAt(30, frame * 0.06)});
        ASSERT_GT(play.number("red.units.mean_speed"), 2);
    }
    EXPECT_GT(play.pose("red")->position.y, 3);
}

TEST(CrowdOrders, ATermIsTunedByTheSceneOrByOrderWithinItsRange) {
    Play play(kYard + R"("crowd_tuning": {"slip": 0.5}, "crowds": [)" + kWalkers +
              R"(], "script": [{"time": 1, "do": "tune", "term": "side_step", "value": 0}])");
    play.run(2);
    EXPECT_EQ(play.world.crowd.tuning.slip, 0.5F);
    EXPECT_EQ(play.world.crowd.tuning.sideStep, 0);
    play.order({.action = Action::Tune, .term = "slip", .value = 7});
    play.order({.action = Action::Tune, .term = "slop", .value = 0.1});
    EXPECT_EQ(play.eventsFor(Why::TermRefused).size(), 2);
    EXPECT_EQ(play.world.crowd.tuning.slip, 0.5F);
}

TEST(Buildings, OneThatFallsOpensAWayToThoseWhoWereCutOff) {
    Play play(
        kYard +
        R"("buildings": [{"id": "wall", "outline": [[0, -20], [2, -20], [2, 20], [0, 20]]}], "crowds": [)" +
        kWalkers + "]");
    ASSERT_TRUE(play.runUntil("red.crowd.phase == settled", 40));
    EXPECT_THAT(play.status("red#3"), HasSubstr("there is no way"));
    play.order({.action = Action::Demolish, .target = "wall"});
    EXPECT_EQ(play.status("wall"), "wall has fallen, because it was demolished");
    EXPECT_TRUE(play.runUntil("red.crowd.arrived == 60", 40));
    play.order({.action = Action::Demolish, .target = "wall"});
    EXPECT_TRUE(play.reported(Why::BuildingUnchanged));
}

TEST(Buildings, OneThatRisesWaitsForItsPlotToBeLeftAndIsThenSolid) {
    Building hall = block({-6, -4}, {6, 4});
    hall.standing = false;
    Arena arena(groundWith(40, {hall}),
                {crowdIn(Vec2(-10), Vec2(10), 200), crowdIn({-38, -4}, {-30, 4}, 30, pointAt(30, 0))});
    crowd::raiseBuilding(arena.state, 0, hall, arena.events());
    arena.step();
    EXPECT_FALSE(arena.state.stands(0));
    expectOrderly(arena.run(8));
    EXPECT_TRUE(arena.state.stands(0));
    expectOrderly(arena.run(40));
    EXPECT_EQ(eastOf(arena, 20, 1), 30);
}

TEST(UnitReasons, NameTheHigherRankThatAUnitMakesWayFor) {
    Play play(kYard + R"("crowds": [{"id": "guard", "count": 1, "area": [[0, 0.5], [0, 0.5]]},
        {"id": "giant", "type": "giant", "count": 1, "area": [[-15, 0], [-15, 0]], "goal": [30, 0]}])");
    ASSERT_TRUE(play.runUntil("guard#0.unit.state == making_way", 5));
    EXPECT_THAT(play.status("guard#0"), HasSubstr("makes way for giant#0, whose rank of 2"));
}

TEST(UnitForces, EachTermActsOnSomeUnitOfAMixedCrowd) {
    Play play(kYard + R"("crowd_tuning": {"cohesion": 0.3},
        "buildings": [{"outline": [[-38, -6], [-20, -6], [-20, -5], [-38, -5]]}],
        "crowds": [{"id": "red", "count": 60, "area": [[-35, -5], [-28, 3]], "goal": [30, 0]},
                   {"id": "walkers", "type": "pedestrian", "count": 20, "area": [[0, 0], [0.5, 0.5]], "goal": [30, 0]},
                   {"id": "strollers", "type": "pedestrian", "count": 20, "area": [[10, 10], [13, 13]], "goal": [30, 0]}])");
    play.run(0.7);
    std::vector<double> strongest(keysOf<UnitTerm>().size());
    for (std::size_t row = 0; row < play.world.crowd.size(); ++row) {
        for (const UnitForce& force : forcesOn(play.simulation, play.world, play.world.crowd.idAt(row))) {
            double& most = strongest[static_cast<std::size_t>(force.term)];
            most = std::max(most, glm::length(force.velocity));
        }
    }
    EXPECT_THAT(strongest, testing::Each(testing::Gt(0.03)));
}

}  // namespace
}  // namespace backlot
