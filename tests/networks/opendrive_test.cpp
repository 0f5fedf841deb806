#include "core/base/random.h"
#include "core/formats/open.h"
#include "core/scene/scene_file.h"
#include "tests/support/networks.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"
#include "tests/support/process.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string laneXml(int id, const std::string& type = "driving", const std::string& width = R"(a="3.5")") {
    return fmt::format(R"(<lane id="{}" type="{}"><width sOffset="0" {}/></lane>)", id, type, width);
}

std::string sectionXml(const std::string& left, const std::string& right, double s = 0) {
    return fmt::format(R"(<laneSection s="{}"><left>{}</left><right>{}</right></laneSection>)", s, left,
                       right);
}

struct RoadXml {
    std::string id = "1";
    Vec2 at{0};
    double heading = 0;  ///< Radians.
    double length = 100;
    std::string shape = "<line/>";
    std::string lanes = sectionXml(laneXml(1), laneXml(-1));
    std::string attributes;
    std::string more;

    std::string text() const {
        return fmt::format(
            R"(<road id="{}" length="{}" {}>{}<planView><geometry s="0" x="{}" y="{}" hdg="{}" length="{}">{}</geometry></planView><lanes>{}</lanes></road>)"
            "\n",
            id, length, attributes, more, at.x, at.y, heading, length, shape, lanes);
    }
};

class OpenDrive : public testing::Test {
protected:
    std::filesystem::path write(const std::string& body) const {
        return dir_.write("map.xodr", "<OpenDRIVE>\n<header/>\n" + body + "</OpenDRIVE>");
    }
    Map mapOf(const RoadXml& road) const { return mapIn(write(road.text())); }
    Vec3 endOf(const RoadXml& road) const { return mapOf(road).authored.nodes.at(1).at; }

    std::string errorOf(const std::filesystem::path& file) const {
        Progress progress;
        const Result<Scene> scene = openFile(file, {}, progress);
        return scene ? "" : scene.error().text();
    }

    /// Two lanes part at a direct junction: the inner one goes on as road 2, and the outer one leaves as
    /// road 3.
    std::filesystem::path writeFork() const {
        const std::string one = sectionXml("", laneXml(-1));
        return write(
            RoadXml{.lanes = sectionXml("", laneXml(-1) + laneXml(-2))}.text() +
            RoadXml{.id = "2", .at = {100, 0}, .lanes = one}.text() +
            RoadXml{.id = "3", .at = {100, -3.5}, .shape = R"(<arc curvature="-0.005"/>)", .lanes = one}
                .text() +
            R"(<junction id="9" type="direct"><connection incomingRoad="1" linkedRoad="2" contactPoint="start"><laneLink from="-1" to="-1"/></connection>
                                   <connection incomingRoad="1" linkedRoad="3" contactPoint="start"><laneLink from="-2" to="-1"/></connection></junction>)");
    }

    static std::string warningsOf(const std::filesystem::path& file) {
        std::string text;
        std::ranges::for_each(sceneIn(file).warnings, [&](const Error& each) { text += each.text() + '\n'; });
        return text;
    }

    /// What netconvert makes of a signalled crossing of four streets that end; empty if it is not installed.
    std::filesystem::path convertedCrossing() const {
        dir_.write("n.xml",
                   R"(<nodes><node id="c" x="0" y="0" type="traffic_light"/><node id="n" x="0" y="99"/>
            <node id="e" x="99" y="0"/><node id="s" x="0" y="-99"/><node id="w" x="-99" y="0"/></nodes>)");
        std::string edges;
        for (const char end : std::string("nesw")) {
            edges += fmt::format(
                R"(<edge id="{0}c" from="{0}" to="c" numLanes="2"/><edge id="c{0}" from="c" to="{0}"/>)",
                end);
        }
        dir_.write("e.xml", "<edges>" + edges + "</edges>");
        return runNetconvert({"-n", "n.xml", "-e", "e.xml", "--opendrive-output", "made.xodr"}, dir_ / "")
                   ? dir_ / "made.xodr"
                   : std::filesystem::path("netconvert");
    }

    /// The sample's text with one part changed.
    std::filesystem::path sampleWith(const std::string& part, const std::string& by) const {
        std::string text = contentsOf(kSample);
        return dir_.write("map.xodr", text.replace(text.find(part), part.size(), by));
    }

    const std::filesystem::path kSample = sourceDir() / "samples/import-opendrive.xodr";
    TempDir dir_;
};

TEST_F(OpenDrive, SpiralsOfEachSignEndWithinAMillimetreOfNumericalIntegration) {
    constexpr int kSteps = 100'000;
    for (const double first : {-0.03, -0.004, 0.0, 0.011, 0.03}) {
        for (const double last : {-0.03, 0.0, 0.011, 0.011 + 1e-12, 0.025}) {
            RoadXml road{.at = {40, -7},
                         .heading = 0.7,
                         .length = 90,
                         .shape = fmt::format(R"(<spiral curvStart="{}" curvEnd="{}"/>)", first, last)};
            Vec2 end = road.at;
            for (int step = 0; step < kSteps; ++step) {
                const double s = (step + 0.5) * road.length / kSteps;
                end += directionOf(
                           toDegrees(road.heading + first * s + (last - first) * s * s / (2 * road.length))) *
                       (road.length / kSteps);
            }
            EXPECT_LT(glm::distance(Vec2(endOf(road)), end), 0.001) << first << " to " << last;
        }
    }
}

TEST_F(OpenDrive, LanesFollowAnArcToWithinCentimetres) {
    const Map map = mapOf({.length = 100 * kPi / 2, .shape = R"(<arc curvature="0.01"/>)"});
    for (const Lane& lane : map.lanes) {
        for (int metres = 0; metres < static_cast<int>(lane.length); ++metres) {
            ASSERT_NEAR(glm::distance(Vec2(lane.pointAt(metres)), Vec2(0, 100)),
                        lane.backward ? 98.25 : 101.75, 0.06);
        }
    }
}

TEST_F(OpenDrive, APoly3IsAsLongAsItsGeometrySays) {
    // The parabola v = u² / 200 up to u = 100.
    const double length = 50 * (std::sqrt(2) + std::asinh(1));
    EXPECT_LT(glm::distance(endOf({.length = length, .shape = R"(<poly3 a="0" b="0" c="0.005" d="0"/>)"}),
                            Vec3(100, 50, 0)),
              0.001);
}

TEST_F(OpenDrive, BothRangesOfAParamPoly3GiveOneCurve) {
    for (const char* shape :
         {R"(<paramPoly3 bU="100" cV="10" pRange="normalized"/>)", R"(<paramPoly3 bU="100" cV="10"/>)",
          R"(<paramPoly3 bU="1" cV="0.001" pRange="arcLength"/>)"}) {
        EXPECT_EQ(endOf({.heading = kPi / 2, .shape = shape}), Vec3(-10, 100, 0)) << shape;
    }
}

TEST_F(OpenDrive, OffsetsElevationSpeedsAndSidewalksAreKept) {
    const Map map = mapOf(
        {.lanes = R"(<laneOffset s="0" a="10"/>)" +
                  sectionXml("", laneXml(-1, "shoulder", R"(a="1")") + laneXml(-2) + laneXml(-3) +
                                     laneXml(-4, "sidewalk", R"(a="2.5")")),
         .more =
             R"(<type s="0" type="town"><speed max="25" unit="mph"/></type><elevationProfile><elevation s="0" a="0" b="0.05"/></elevationProfile>)"});
    ASSERT_EQ(map.lanes.size(), 2);
    EXPECT_LT(glm::distance(map.lanes[0].pointAt(100), Vec3(100, 3.75, 5)), 0.01);
    EXPECT_NEAR(map.lanes[1].speedLimit, 11.18, 0.01);
    EXPECT_EQ(map.authored.roads[0].pavement, 2.5);
    EXPECT_THAT(sceneIn(dir_ / "map.xodr").warnings.at(0).text(), HasSubstr("road 1: lanes left out"));
}

TEST_F(OpenDrive, UnderTheLeftHandRuleTheLeftLanesRunForward) {
    const Map map =
        mapOf({.lanes = sectionXml(laneXml(1) + laneXml(2), laneXml(-1)), .attributes = R"(rule="LHT")"});
    EXPECT_EQ(map.authored.driveOn, DrivingSide::Left);
    EXPECT_EQ(map.authored.roads[0].forward, 2);
    EXPECT_LT(glm::distance(map.lanes[0].pointAt(0), Vec3(0, 5.25, 0)), 0.01);
}

TEST_F(OpenDrive, AMedianPartsARoadIntoTwoThatKeepTheirPlaces) {
    const Map map = mapOf({.lanes = sectionXml(laneXml(1, "median") + laneXml(2), laneXml(-1))});
    ASSERT_EQ(map.authored.roads.size(), 2);
    EXPECT_NEAR(map.lanes[0].pointAt(50).y, -1.75, 0.01);
    EXPECT_NEAR(map.lanes[1].pointAt(50).y, 5.25, 0.01);
    EXPECT_LT(map.lanes[1].directionAt(50).x, 0);
}

TEST_F(OpenDrive, ALaneThatClosesOnTheInsideLeavesTheOuterOneWhereItIs) {
    const Map map =
        mapOf({.length = 250,
               .lanes = sectionXml("", laneXml(-1) + laneXml(-2)) +
                        sectionXml("", laneXml(-1, "driving", R"(a="3.5" b="-0.07")") + laneXml(-2), 100) +
                        sectionXml("", laneXml(-1), 150)});
    EXPECT_NEAR(map.laneKm(), 0.4, 0.002);
    EXPECT_THAT(connectionsOf(map), ElementsAre("r1+0>r1_2+0", "r1+1>r1_2+0"));
    EXPECT_TRUE(
        std::ranges::all_of(map.lanes, [](const Lane& lane) { return lane.roams.has(SizeClass::Large); }));
}

TEST_F(OpenDrive, ADirectJunctionJoinsTheLanesThatItLists) {
    const Map map = mapIn(writeFork());
    EXPECT_THAT(connectionsOf(map), ElementsAre("r1+0>r3+0", "r1+1>r2+0"));
    EXPECT_NEAR(map.laneKm(), 0.4, 0.012);
    EXPECT_THAT(map.warnings, IsEmpty());
}

TEST_F(OpenDrive, AJunctionHasOnlyItsConnectionsAndKeepsItsShapeAndSigns) {
    const Map map = mapIn(sampleWith(
        R"(<connection id="4" incomingRoad="3" connectingRoad="6" contactPoint="start"><laneLink from="1" to="-1"/></connection>)",
        ""));
    EXPECT_THAT(map.authored.bans, ElementsAre(TurnBan{"r3", "j9", "r2"}));
    const auto node = std::ranges::find(map.authored.nodes, "j9", &Node::id);
    EXPECT_THAT(node->priority, UnorderedElementsAre("r1", "r2"));
    EXPECT_LT(glm::distance(map.lanes[0].pointAt(map.lanes[0].length), Vec3(-12, -1.75, 0)), 0.01);
}

TEST_F(OpenDrive, LightsAndTheirControllersBecomePhases) {
    const std::string light = R"(dynamic="yes" type="1000001")";
    std::string text = contentsOf(
        sampleWith(R"(dynamic="no" orientation="-" country="DE" type="205")", R"(orientation="-" )" + light));
    text.insert(text.find("</road>"),
                R"(<signals><signal id="2" s="198" orientation="+" )" + light + "/></signals>");
    text.insert(text.find("</junction>"),
                R"(<controller id="a" sequence="2"/><controller id="b" sequence="1"/>)");
    text.insert(
        text.find("<junction"),
        R"(<controller id="a"><control signalId="1"/></controller><controller id="b"><control signalId="2"/></controller>)");
    const Map map = mapIn(dir_.write("lights.xodr", text));
    EXPECT_THAT(std::ranges::find(map.authored.nodes, "j9", &Node::id)->phases,
                ElementsAre(SignalPhase{{"r1"}}, SignalPhase{{"r3"}}));
    EXPECT_EQ(map.signalCount(), 1);
}

TEST_F(OpenDrive, ALightWithAUnitIsStillALight) {
    EXPECT_EQ(mapIn(sampleWith(R"(dynamic="no" orientation="-" country="DE" type="205")",
                               R"(dynamic="yes" orientation="-" type="1000001" value="-1" unit="m")"))
                  .signalCount(),
              1);
}

TEST_F(OpenDrive, StatedPrioritiesGiveRightOfWay) {
    std::string text = contentsOf(sampleWith(R"(type="205")", R"(type="101")"));
    text.insert(text.find("</junction>"), R"(<priority high="5" low="4"/><priority high="6" low="4"/>)");
    const Map map = mapIn(dir_.write("ranked.xodr", text));
    EXPECT_THAT(std::ranges::find(map.authored.nodes, "j9", &Node::id)->priority, ElementsAre("r3"));
}

TEST_F(OpenDrive, ALaneThatStartsAtFullWidthCountsFromThere) {
    const Map map =
        mapOf({.length = 200,
               .lanes = sectionXml("", laneXml(-1)) + sectionXml("", laneXml(-1) + laneXml(-2), 100)});
    EXPECT_NEAR(map.laneKm(), 0.3, 0.003);
}

TEST_F(OpenDrive, ALanesLimitMayChangeWithinASection) {
    const Map map = mapOf({.lanes = sectionXml("", R"(<lane id="-1" type="driving"><width sOffset="0" a="3"/>
        <speed sOffset="0" max="20"/><speed sOffset="60" max="8"/></lane>)")});
    EXPECT_THAT(map.authored.roads,
                ElementsAre(testing::Field(&Road::speed, 20), testing::Field(&Road::speed, 8)));
}

TEST_F(OpenDrive, ASliverOfARoadDoesNotCutTheWay) {
    const auto link = [](const char* end, int road, const char* contact) {
        return fmt::format(R"(<{} elementType="road" elementId="{}" contactPoint="{}"/>)", end, road,
                           contact);
    };
    const Map map = mapIn(write(
        RoadXml{.more = "<link>" + link("successor", 2, "start") + "</link>"}.text() +
        RoadXml{.id = "2",
                .at = {100, 0},
                .length = 0.005,
                .more = "<link>" + link("predecessor", 1, "end") + link("successor", 3, "start") + "</link>"}
            .text() +
        RoadXml{.id = "3", .at = {100.005, 0}}.text()));
    EXPECT_THAT(connectionsOf(map), ElementsAre("r1+0>r3+0", "r3-0>r1-0"));
}

TEST_F(OpenDrive, WhatIsMissingOrMovedIsCounted) {
    EXPECT_THAT(warningsOf(sampleWith(R"(from="-1" to="-1")", R"(from="-7" to="-1")")),
                HasSubstr("name no lane"));
    EXPECT_THAT(warningsOf(sampleWith(R"(<junction id="9")", R"(<junction id="8")")),
                HasSubstr("name no junction"));
    EXPECT_THAT(warningsOf(write(RoadXml().text() + R"(<include file="more.xodr"/>)")),
                HasSubstr("more.xodr"));
    EXPECT_THAT(
        warningsOf(write(
            RoadXml{.lanes = sectionXml("", laneXml(-1) + laneXml(-2, "median") + laneXml(-3))}.text())),
        HasSubstr("moved together"));
}

TEST_F(OpenDrive, NetconvertsDeadEndsCarryTraffic) {
    const std::filesystem::path file = convertedCrossing();
    SKIP_UNLESS_PRESENT(file);
    const Map map = mapIn(file);
    EXPECT_EQ(
        std::ranges::count_if(
            map.lanes, [](const Lane& lane) { return !lane.isTurn() && lane.roams.has(SizeClass::Car); }),
        12);
    EXPECT_THAT(warningsOf(file), HasSubstr("made edges of the map: 4"));
}

TEST_F(OpenDrive, OneControllerForAWholeCrossingIsSplit) {
    const std::filesystem::path file = convertedCrossing();
    SKIP_UNLESS_PRESENT(file);
    std::string text = contentsOf(file);
    const std::size_t crossing = text.find("</junction>", text.find(R"(<junction name="c")"));
    const Map map = mapIn(dir_.write("one.xodr", text.insert(crossing, R"(<controller id="c"/>)")));
    const auto node = std::ranges::find(map.authored.nodes, Control::Signal, &Node::control);
    ASSERT_EQ(node->phases.size(), 2);
    EXPECT_EQ(node->phases[0].roads.size(), 2);
}

TEST_F(OpenDrive, OneWayRoadsWithNoRuleKeepTheirDirectionsOnTheLeft) {
    Progress progress;
    const Map map =
        compiled(orThrow(openFile(writeFork(), {.driveOn = DrivingSide::Left}, progress)).setup)->map;
    EXPECT_EQ(map.authored.driveOn, DrivingSide::Left);
    EXPECT_THAT(connectionsOf(map), ElementsAre("r1+0>r2+0", "r1+1>r3+0"));
}

TEST_F(OpenDrive, ARoadThatLinksToItselfIsARing) {
    const auto file = write(
        RoadXml{.length = 200 * kPi,
                .shape = R"(<arc curvature="0.01"/>)",
                .more = R"(<link><successor elementType="road" elementId="1" contactPoint="start"/></link>)"}
            .text());
    EXPECT_THAT(connectionsOf(mapIn(file)), Contains("r1_2+0>r1+0"));
    EXPECT_THAT(faultsOfTraffic(file, 60), IsEmpty());
}

TEST_F(OpenDrive, AMapInSurveyCoordinatesIsMovedToTheOriginAndSaysSo) {
    const Scene scene =
        sceneIn(write(RoadXml{.at = {691'000, 5'335'000},
                              .more = R"(<elevationProfile><elevation s="0" a="520"/></elevationProfile>)"}
                          .text()));
    EXPECT_EQ(scene.setup.map.nodes.at(0).at, Vec3(-50, 0, 0));
    EXPECT_THAT(scene.warnings.at(0).cause, HasSubstr("moved by (-691050, -5335000, -520.00) m"));
}

TEST_F(OpenDrive, FilesAsPeopleSaveThemGiveTheSameMap) {
    const std::string plain = contentsOf(sampleWith("Mill Lane", "M\xC3\xBChle"));
    const AuthoredMap wanted = setupOf(dir_ / "map.xodr").map;
    const std::string latin = contentsOf(sampleWith("Mill Lane", "M\xFChle"));
    std::string windows = "\xEF\xBB\xBF";
    std::string wide = "\xFF\xFE";
    std::ranges::for_each(plain, [&](char c) { windows += c == '\n' ? "\r\n" : std::string(1, c); });
    std::ranges::for_each(latin, [&](char c) { wide += {c, '\0'}; });
    for (const std::string& text : {windows, latin, wide}) {
        EXPECT_TRUE(setupOf(dir_.write("Stra\xC3\x9F"
                                       "e 1.XODR",
                                       text))
                        .map == wanted);
    }
}

TEST_F(OpenDrive, FaultsAreRefusedWithTheirLineAndCause) {
    EXPECT_THAT(errorOf(write("<road>")), HasSubstr("map.xodr: line 3: this is not well-formed XML"));
    EXPECT_THAT(errorOf(dir_.write("other.xodr", "<osm/>")), HasSubstr("expected <OpenDRIVE>"));
    EXPECT_THAT(errorOf(write("")), HasSubstr("no lanes that are open to cars"));
    EXPECT_THAT(errorOf(write(RoadXml{}.text() + RoadXml{}.text())),
                HasSubstr(R"(line 4: <road id="1">: its id is used twice)"));
    EXPECT_THAT(errorOf(write(RoadXml{.shape = R"(<arc curvature="0,01"/>)"}.text())),
                HasSubstr(R"("curvature" must be a number, not "0,01")"));
    EXPECT_THAT(errorOf(write(RoadXml{.shape = "<wiggle/>"}.text())), HasSubstr("expected <line>"));
    EXPECT_THAT(errorOf(write(RoadXml{.length = 1e9}.text())), HasSubstr("its length must be"));
    EXPECT_THAT(errorOf(write(RoadXml{.shape = R"(<arc curvature="1e6"/>)"}.text())), HasSubstr("limit"));
}

TEST_F(OpenDrive, AnyChangeOfANumberGivesAnErrorOrAMapThatSurvivesASave) {
    const std::array kValues{"0", "-1", "1e-9", "3", "-7.5", "900", "1e300", "nan", ""};
    for (const char* sample : {"import-opendrive.xodr", "import-sumo.net.xml"}) {
        const std::string clean = contentsOf(sourceDir() / "samples" / sample);
        for (std::uint64_t round = 0; round < 150; ++round) {
            Random random(round, {}, 0, "damage a network");
            std::string text = clean;
            const std::size_t from = text.find("=\"", 60 + random.below(text.size() - 200)) + 2;
            text.replace(from, text.find('"', from) - from, kValues.at(random.below(kValues.size())));
            Progress progress;
            if (const Result<Scene> scene = openFile(dir_.write(sample, text), {}, progress)) {
                const Result<Scene> reloaded = readScene(sceneText(*scene));
                ASSERT_TRUE(reloaded) << reloaded.error().text() << " at byte " << from;
                EXPECT_TRUE(reloaded->setup.map == scene->setup.map) << sample << " at byte " << from;
                EXPECT_TRUE(compileMap(scene->setup.map, Workers(1))) << sample << " at byte " << from;
            }
        }
    }
}

class RealOpenDrive : public testing::TestWithParam<std::pair<const char*, double>> {};

TEST_P(RealOpenDrive, HasTheLanesOfItsSourceAndCarriesTraffic) {
    const auto [name, sourceKm] = GetParam();
    const auto file = sharedFile(fmt::format("data/xodr/{}.xodr", name));
    SKIP_UNLESS_PRESENT(file);
    const Map map = mapIn(file);
    EXPECT_NEAR(map.laneKm(), sourceKm, 0.03 * sourceKm);
    EXPECT_THAT(map.warnings, IsEmpty());
    EXPECT_THAT(faultsOfTraffic(file, 200), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Files, RealOpenDrive,
                         testing::Values(std::pair("multi_intersections", 5.62),
                                         std::pair("fabriksgatan_traffic_lights", 1.06),
                                         std::pair("soderleden", 3.69), std::pair("e6mini-lht", 8.79),
                                         std::pair("curves_elevation", 2.31),
                                         std::pair("two_plus_one", 1.60)),
                         [](const auto& each) { return std::to_string(each.index); });

}  // namespace
}  // namespace backlot::test
