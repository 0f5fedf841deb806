#include "tests/missions/sweep.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

/// "t" cruises east at 12 m/s on a road of 2 km, and "a" starts behind it with an order.
std::string chase(std::string_view order, std::string_view target = "sedan", std::string_view more = "") {
    return fmt::format(
        R"("nodes": [{{"id": "w", "at": [-600, 0]}}, {{"id": "e", "at": [1400, 0]}}], "roads": [{{"from": "w", "to": "e"}}], {}
        "peds": [{{"id": "thief"}}],
        "vehicles": [{{"id": "a", "type": "police", "at": [-460, -1.75], "speed": 8}},
                     {{"id": "t", "type": "{}", "at": [-400, -1.75], "speed": 12, "driver": "thief"}}],
        "script": [{{"actor": "t", "do": "cruise", "speed": 12}}, {{"actor": "a", {}}}])",
        more, target, order);
}

double distanceBetween(const Play& play, std::string_view one, std::string_view other) {
    return glm::distance(play.pose(one).value().position, play.pose(other).value().position);
}

TEST(Block, StopsATargetAtTwelveMetresASecondFromTwoHundredPoses) {
    const std::string keys = chase(R"("do": "block", "target": "t")", "sedan", R"("traffic": {"count": 8},)");
    EXPECT_GE(shareOfPoses(sceneOfKeys(
                  keys, {{"t.speed < 0.1 and a.block.state == hold and a.x > t.x", 60}, kNoContact})),
              0.9);
}

TEST(Block, StopsItsTargetWithNoContactWhateverTheTraffic) {
    int stopped = 0;
    for (int seed = 0; seed < 20; ++seed) {
        Play play(chase(R"("do": "block", "target": "t")", seed % 2 == 0 ? "coupe" : "van",
                        fmt::format(R"("seed": {}, "traffic": {{"count": 8}},)", seed)));
        stopped +=
            play.runUntil("t.speed < 0.1 and a.block.state == hold", 60) && !play.reported(Why::StruckVehicle)
                ? 1
                : 0;
    }
    EXPECT_GE(stopped, 18);
}

TEST(Block, KeepsItsTargetStopped) {
    Play play(chase(R"("do": "block", "target": "t")"));
    ASSERT_TRUE(play.runUntil("t.speed < 0.1", 60));
    const double stoppedAt = play.number("t.x");
    play.run(60);
    EXPECT_LT(play.number("t.x"), stoppedAt + 10);
}

TEST(Block, DoesNotBrakeAcrossARoadThatIsTooNarrowAndSaysSo) {
    Play play(
        R"("nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [600, 0]}], "roads": [{"from": "w", "to": "e", "backward": 0}],
        "vehicles": [{"id": "a", "at": [-170, 0], "speed": 12}, {"id": "t", "at": [-200, 0], "speed": 12}],
        "script": [{"actor": "t", "do": "cruise", "speed": 12}, {"actor": "a", "do": "block", "target": "t"}])");
    ASSERT_TRUE(play.runUntil("a.block.state == cruise_in_front and a.speed < 7", 30));
    EXPECT_TRUE(play.holds("a.mission.block_brake_across == road_is_too_narrow"));
    EXPECT_TRUE(play.runUntil("t.speed < 0.1", 30));
}

TEST(Ram, MakesContactAndBacksOffFromTwoHundredPoses) {
    const std::string backedOff = "a.ram.contacts == 1 and a.ram.state == start and a.mission.off_goal < 2";
    EXPECT_EQ(shareOfPoses(sceneOfKeys(chase(R"("do": "ram", "target": "t")"),
                                       {{"t.lod.pin == collision", 40}, {backedOff, 40}})),
              1);
}

TEST(Ram, BacksOffForItsTunedIntervalAndFinishesAfterItsTunedContacts) {
    Play play(chase(R"("do": "ram", "target": "thief")", "sedan",
                    R"("mission_tuning": {"ram_back_off": 6, "ram_contacts": 2},)"));
    ASSERT_TRUE(play.runUntil("a.ram.contacts == 1", 40));
    play.run(5.8);
    EXPECT_GT(distanceBetween(play, "a", "t"), 9);
    EXPECT_TRUE(play.holds("a.ram.state == start"));
    EXPECT_TRUE(play.runUntil("a.ram.contacts == 2 and a.ram.state == finish", 20));
    EXPECT_TRUE(play.runUntil("a.tasks.depth == 0", 20));
}

TEST(PullAlongside, HoldsItsOffsetFromATrailersTractorWithinAMetreFromTwoHundredPoses) {
    // The semi is at x = -400 + 12 t, so it passes -40 after 30 s.
    const std::string holds = "t.x < -40 or (a.pull_alongside.state == hold_left and a.mission.quarry == "
                              "\"t\" and a.mission.off_goal < 1)";
    Scene scene = sceneOfKeys(chase(R"("do": "pull_alongside", "target": "t#trailer")", "semi"),
                              {{"t.x > 150", 50}, {.that = holds, .always = true}, kNoContact});
    EXPECT_EQ(shareOfPoses(std::move(scene)), 1);
}

TEST(PullAlongside, HoldsAnyOffsetOnABend) {
    for (const Vec2 offset : {Vec2(0, 3.5), Vec2(-4, -3.5), Vec2(14, 0)}) {
        Play play(fmt::format(R"("nodes": [{{"id": "w", "at": [-400, 0]}}, {{"id": "e", "at": [600, 0]}}],
            "roads": [{{"from": "w", "to": "e", "forward": 3, "backward": 0, "via": [[-300, 0], [-150, 0], [50, 70], [250, -30]]}}],
            "vehicles": [{{"id": "a", "at": [-380, 0], "speed": 12}}, {{"id": "t", "type": "bus", "at": [-340, 0], "speed": 12}}],
            "script": [{{"actor": "t", "do": "cruise", "speed": 12}}, {{"actor": "a", "do": "pull_alongside", "target": "t", "offset": [{}, {}]}}])",
                              offset.x, offset.y));
        play.run(20);
        for (int second = 0; second < 40; ++second) {
            play.run(1);
            const Pose target = play.pose("t").value();
            const Vec2 local =
                Footprint{target.position, target.forward}.toLocal(Vec2(play.pose("a").value().position));
            // A place in front is on the road, which curves away from the line of the bus.
            const double error =
                offset.y == 0 ? std::abs(glm::length(local) - offset.x) : glm::distance(local, offset);
            ASSERT_LT(std::max(error, play.number("a.mission.off_goal")), 1)
                << offset.x << " after " << second;
        }
    }
}

TEST(PullAlongside, EscortsItsTargetRoundATurnEitherWay) {
    for (const Vec2 goal : {Vec2(-1.75, -90), Vec2(1.75, 90)}) {
        Play play(
            crossroads("uncontrolled") +
            R"("vehicles": [{"id": "a", "at": [-125, -1.75], "speed": 10}, {"id": "t", "at": [-100, -1.75], "speed": 10}],
            "script": [{"actor": "a", "do": "pull_alongside", "target": "t"}])");
        play.order(goTo("t", goal));
        play.run(40);
        EXPECT_NEAR(play.number("t.y"), goal.y, 1) << play.status("t");
        EXPECT_LT(distanceBetween(play, "a", "t"), 5);
        EXPECT_FALSE(play.reported(Why::StruckVehicle));
    }
}

TEST(Missions, OneThatStartsAheadOfItsTargetWaitsForItAndDoesNotTurnRound) {
    for (const char* order : {"follow", "pursue", "ram", "block", "pull_alongside"}) {
        for (const double ahead : {30, 150}) {
            auto setup = setupWith(chase(fmt::format(R"("do": "{}", "target": "t")", order)));
            setup.vehicles[0].at.at.x = -400 + ahead;
            Play play(setup);
            play.run(35);
            EXPECT_FALSE(play.reported(Why::TurnsRound)) << order << ahead;
            EXPECT_LT(distanceBetween(play, "a", "t"), 40) << order << ahead;
        }
    }
}

/// Four blocks of houses, between streets 120 m apart.
std::string blocks() {
    std::string nodes;
    std::string roads;
    std::string houses;
    for (int i = 0; i < 9; ++i) {
        const int x = i % 3 * 120 - 120;
        const int y = i / 3 * 120 - 120;
        nodes += fmt::format(R"({{"id": "n{}", "at": [{}, {}]}},)", i, x, y);
        roads += x < 120 ? fmt::format(R"({{"from": "n{}", "to": "n{}"}},)", i, i + 1) : "";
        roads += y < 120 ? fmt::format(R"({{"from": "n{}", "to": "n{}"}},)", i, i + 3) : "";
        houses +=
            x < 120 && y < 120
                ? fmt::format(
                      R"({{"height": 40, "outline": [[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]]}},)",
                      x + 9, y + 9, x + 111, y + 111)
                : "";
    }
    return fmt::format(
        R"("nodes": [{}], "roads": [{}], "buildings": [{}], "ground": [[-400, -200], [200, 200]], )", nodes,
        roads, houses);
}

TEST(Pursue, FindsALostTargetAgainOrGivesUpFromTwoHundredPoses) {
    const std::string keys =
        blocks() +
        R"("vehicles": [{"id": "a", "type": "police", "at": [-85, -1.75]}, {"id": "t", "at": [-25, -1.75], "speed": 8}],
        "script": [{"actor": "t", "do": "go_to", "target": [90, 118.25]}, {"actor": "a", "do": "pursue", "target": "t", "speed": 6}])";
    const std::string ends =
        "t.y > 117 and t.x > 89 and (a.pursue.state == pursue and a.y > 100 or a.tasks.depth == 0)";
    EXPECT_EQ(shareOfPoses(sceneOfKeys(keys, {{ends, 70}, kNoContact})), 1);
}

TEST(Pursue, GivesUpWithAReason) {
    Play play(blocks() + R"("vehicles": [{"id": "a", "at": [-85, -1.75]}, {"id": "t", "at": [-25, -1.75]}],
        "script": [{"actor": "a", "do": "pursue", "target": "t"}, {"time": 2, "actor": "t", "do": "teleport", "target": [-390, 190]}])");
    ASSERT_TRUE(play.runUntil("a.pursue.state == search", 8));
    EXPECT_THAT(play.status("a"), HasSubstr("has not seen t for"));
    play.run(32);
    EXPECT_TRUE(play.reported(Why::GivesUpSearch));
    EXPECT_TRUE(play.holds("a.tasks.depth == 0"));
}

TEST(Pursue, PursuersShareWhatTheySeeAndFormAFile) {
    Play play(
        blocks() +
        R"("vehicles": [{"id": "a", "at": [-60, -1.75]}, {"id": "b", "at": [-121.75, 60], "heading": 270}, {"id": "t", "at": [-25, -1.75]}],
        "script": [{"actor": "a", "do": "pursue", "target": "t"}, {"actor": "b", "do": "pursue", "target": "t"}])");
    play.run(4);
    EXPECT_TRUE(play.holds(
        "not b.pursue.sees and b.pursue.seen_at > 100 and b.mission.pursue_search == is_told_where"));
    play.run(30);
    EXPECT_TRUE(play.holds("a.pursue.state == pursue and b.pursue.state == pursue and a.mission.off_goal < 1 "
                           "and b.mission.off_goal < 1"));
    EXPECT_GT(distanceBetween(play, "a", "b"), 8);
}

TEST(Follow, ACarKeepsItsDistanceAndStandsBehindItsTarget) {
    Play play(chase(R"("do": "follow", "target": "t", "distance": 20)"));
    play.run(50);
    EXPECT_NEAR(distanceBetween(play, "a", "t"), 24.65, 1.5);
    play.order({.actor = "t", .action = Action::Stop});
    play.run(40);
    EXPECT_NEAR(distanceBetween(play, "a", "t"), 24.65, 4);
    EXPECT_TRUE(play.holds("a.x < t.x and a.follow.state == drive"));
    expectOrderly(play);
}

TEST(Follow, CraftKeepTheirOwnHeightOrDepthAndAHelicopterClearsTheRoofs) {
    Play play(
        blocks() +
        R"("vehicles": [{"id": "low", "type": "helicopter", "at": [-140, 60]}, {"id": "high", "type": "helicopter", "at": [-140, 0, 70]},
                                         {"id": "sub", "type": "submarine", "at": [-140, -60, -20]}, {"id": "t", "at": [-25, -1.75]}],
        "script": [{"actor": "t", "do": "go_to", "target": [90, 118.25]}, {"actor": "low", "do": "follow", "target": "t"},
                   {"actor": "high", "do": "follow", "target": "t"}, {"actor": "sub", "do": "follow", "target": "t"}])");
    for (int frame = 0; frame < 70 * kFramesPerSecond; ++frame) {
        play.step();
        const Vec3 at = play.pose("low").value().position;
        for (const Building& house : play.assets->map.authored.buildings) {
            ASSERT_TRUE(at.z > house.height || distanceOutside(house.outline, Vec2(at)) > 0) << frame;
        }
    }
    EXPECT_EQ(play.number("high.z"), 70);
    EXPECT_EQ(play.number("sub.z"), -20);
    for (const char* craft : {"low", "high", "sub"}) {
        EXPECT_LT(glm::distance(Vec2(play.pose(craft).value().position), Vec2(90, 118.25)), 50) << craft;
        EXPECT_LT(play.number(fmt::format("{}.mission.off_goal", craft)), 8) << craft;
    }
    play.order({.actor = "low", .action = Action::Ram, .target = "t"});
    EXPECT_EQ(play.events.back().because.reason, Why::HasNoWheels);
}

TEST(Police, ChoosesByTheWantedLevelAndItsSirenFollows) {
    Play play(chase(R"("do": "police", "target": "t")"));
    for (const auto& [level, state] :
         {std::pair(0, "cruise"), {1, "follow"}, {2, "ram"}, {5, "block"}, {0, "cruise"}}) {
        play.order({.actor = "thief", .action = Action::SetWanted, .value = 1.0 * level});
        play.run(2);
        EXPECT_TRUE(play.holds(fmt::format("a.police.state == {}", state))) << level;
        EXPECT_EQ(play.holds("a.identity.siren"), level > 0);
    }
    EXPECT_TRUE(play.holds("a.mission.police_follow == wanted_too_little"));
    EXPECT_FALSE(play.reported(Why::HearsSiren));
}

TEST(Police, OnlyFollowsIfItMustKeepQuietOrIsTooLight) {
    for (const auto& [siren, type, against] :
         {std::tuple("never", "sedan", "keeps_quiet"), {"auto", "bus", "is_too_heavy"}}) {
        Play play(chase(fmt::format(R"("do": "police", "target": "thief", "siren": "{}")", siren), type));
        play.order({.actor = "thief", .action = Action::SetWanted, .value = 2});
        play.run(1);
        EXPECT_TRUE(
            play.holds(fmt::format("a.police.state == follow and a.mission.police_ram == {}", against)));
        play.order({.actor = "a", .action = Action::Stop});
        EXPECT_FALSE(play.holds("a.identity.siren"));
    }
}

TEST(Missions, RemovingTheTargetOnAnyFrameEndsEachCleanly) {
    for (const char* order : {"approach", "follow", "pursue", "ram", "block", "pull_alongside", "police"}) {
        Scene scene = sceneOfKeys(chase(fmt::format(R"("do": "{}", "target": "t")", order)), {});
        scene.setup.peds[0].wanted = 3;
        EXPECT_EQ(shareThatPass(std::move(scene), "Remove target", {.seconds = 30, .seeds = 0, .poses = 0}),
                  1)
            << order;
    }
}

TEST(Missions, ATargetThatIsGoneLeavesNoTaskSirenOrLease) {
    Play play(chase(R"("do": "block", "target": "t")"));
    play.run(10);
    play.order({.actor = "t", .action = Action::Remove});
    play.run(5);
    EXPECT_EQ(play.eventsFor(Why::TargetAbsent).size(), 1);
    EXPECT_TRUE(play.holds("a.tasks.depth == 0 and a.speed < 0.1 and not a.identity.siren"));
    EXPECT_TRUE(play.world.driving.missions.empty());
    EXPECT_TRUE(play.world.driving.leases.empty());
}

}  // namespace
}  // namespace backlot::test
