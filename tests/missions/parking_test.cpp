#include "tests/missions/sweep.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

/// A space of 6.75 m between two sedans of 4.5 m, along a wall.
const std::string kParallel = kStraight + R"("walls": [{"line": [[-60, -3.9], [60, -3.9]]}],
    "vehicles": [{"id": "a", "at": [-40, -1.2]}, {"id": "behind", "at": [-5.625, -2.4]}, {"id": "ahead", "at": [5.625, -2.4]}],
    "script": [{"actor": "a", "do": "park", "target": [0, -2.4], "heading": 0}])";

/// A bay of 2.6 m between two cars, with a wall behind it.
const std::string kBay = R"("ground": [[-70, -40], [70, 40]], "walls": [{"line": [[-10, 13], [10, 13]]}],
    "props": [{"kind": "parking_bay", "at": [0, 10], "heading": 90}],
    "vehicles": [{"id": "a", "at": [-10, 0]}, {"id": "left", "at": [-2.6, 10], "heading": 90}, {"id": "right", "at": [2.6, 10], "heading": 90}], )";

/// In a square whose corners are 0.3 m from the middle.
std::string isAt(double x, double y) {
    return fmt::format(
        "a.park.state == parked and a.x > {:.2f} and a.x < {:.2f} and a.y > {:.2f} and a.y < {:.2f}",
        x - 0.21, x + 0.21, y - 0.21, y + 0.21);
}

TEST(Park, FitsAParallelSpaceOfOneAndAHalfLengthsFromTwoHundredPoses) {
    EXPECT_GE(shareOfPoses(sceneOfKeys(
                  kParallel, {{isAt(0, -2.4) + " and (a.heading < 5 or a.heading > 355)", 60}, kNoContact})),
              0.98);
}

TEST(Park, FitsABayFromTwoHundredPoses) {
    const std::string keys = kBay + R"("script": [{"actor": "a", "do": "park", "target": [0.4, 9]}])";
    EXPECT_GE(shareOfPoses(sceneOfKeys(
                  keys, {{isAt(0, 10) + " and a.heading > 85 and a.heading < 95", 60}, kNoContact})),
              0.98);
}

TEST(Park, ABlockedSpaceEndsInFailedFromTwoHundredPoses) {
    const std::string keys =
        kBay + R"("script": [{"actor": "a", "do": "park", "target": [2.6, 10], "heading": 90}])";
    EXPECT_EQ(shareOfPoses(sceneOfKeys(keys, {{"a.park.state == failed", 30}, kNoContact})), 1);
}

TEST(Park, WaitsForASpaceThatIsAboutToBeLeft) {
    Play play(
        kBay +
        R"("script": [{"actor": "a", "do": "park", "target": [2.6, 10], "heading": 90}, {"time": 6, "actor": "right", "do": "remove"}])");
    ASSERT_TRUE(play.runUntil("a.park.state == wait_for_space", 6));
    play.step();
    EXPECT_THAT(play.status("a"), HasSubstr("finds its space taken by right"));
    EXPECT_TRUE(play.runUntil(isAt(2.6, 10), 50));
}

TEST(Park, CorrectsItselfWhenItIsMovedOnTheWayIn) {
    Play play(kParallel);
    ASSERT_TRUE(play.runUntil("a.park.state == reverse_in", 60));
    play.order({.actor = "a", .action = Action::Teleport, .target = Place{{9, 3.9}}});
    EXPECT_TRUE(play.runUntil(isAt(0, -2.4), 60));
    EXPECT_FALSE(play.reported(Why::StruckVehicle));
}

TEST(Park, PassesARowOfCarsInTheKerbLaneAndBacksUpToASpaceThatItHasPassed) {
    for (const int start : {-60, -52, -44, 40}) {
        Play play(fmt::format(R"("nodes": [{{"id": "w", "at": [-200, 0]}}, {{"id": "e", "at": [200, 0]}}],
            "roads": [{{"from": "w", "to": "e", "forward": 2, "backward": 2}}],
            "vehicles": [{{"id": "a", "at": [{}, -1.75]}}, {{"at": [5.7, -5.9]}}, {{"at": [-5.7, -5.9]}}, {{"at": [-16, -5.9]}}, {{"at": [-27.6, -5.9]}}],
            "script": [{{"actor": "a", "do": "park", "target": [0, -5.9]}}])",
                              start));
        EXPECT_TRUE(play.runUntil(isAt(0, -5.9), 45)) << start << ": " << play.status("a");
    }
}

TEST(Park, APedInTheSpaceBlocksIt) {
    Play play(
        kBay +
        R"("peds": [{"id": "child", "at": [0, 10]}], "script": [{"actor": "a", "do": "park", "target": [0, 10]}])");
    ASSERT_TRUE(play.runUntil("a.park.state == failed", 20));
    EXPECT_TRUE(play.reported(Why::SpaceStaysBlocked));
}

TEST(Park, StopsForAPedBehindIt) {
    Play play(
        R"("ground": [[-40, -40], [40, 40]], "peds": [{"id": "child", "at": [-6, 0]}], "vehicles": [{"id": "a", "at": [0, 0]}],
        "script": [{"actor": "a", "do": "park", "target": [-8, 0], "heading": 0}, {"time": 8, "actor": "child", "do": "walk_to", "target": [-6, 8]}])");
    play.run(8);
    EXPECT_GT(play.number("a.x"), -3.3);
    EXPECT_TRUE(play.runUntil(isAt(-8, 0), 30));
}

TEST(Park, TheCarWorksItsWayOutOfTheSpaceAgain) {
    Play play(kParallel);
    ASSERT_TRUE(play.runUntil("a.park.state == parked", 60));
    play.order(goTo("a", {100, -1.75}));
    EXPECT_TRUE(play.runUntil("a.x > 99", 40));
    EXPECT_TRUE(play.reported(Why::IsBoxedIn));
    EXPECT_FALSE(play.reported(Why::StruckVehicle));
}

}  // namespace
}  // namespace backlot::test
