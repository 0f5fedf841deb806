#include "core/formats/open.h"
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
using testing::Not;

class Sumo : public testing::Test {
protected:
    /// The sample's text with some parts changed.
    std::filesystem::path sampleWith(const std::vector<std::pair<std::string, std::string>>& changes) const {
        std::string text = contentsOf(kSample);
        for (const auto& [part, by] : changes) {
            text.replace(text.find(part), part.size(), by);
        }
        return dir_.write("map.net.xml", text);
    }

    /// What netconvert makes of plain nodes and edges; empty if it is not installed.
    std::filesystem::path converted(const std::string& nodes, const std::string& edges,
                                    std::vector<std::string> options = {}) const {
        dir_.write("n.xml", "<nodes>" + nodes + "</nodes>");
        dir_.write("e.xml", "<edges>" + edges + "</edges>");
        options.insert(options.end(), {"-n", "n.xml", "-e", "e.xml", "-o", "made.net.xml.gz"});
        return runNetconvert(options, dir_ / "") ? dir_ / "made.net.xml.gz"
                                                 : std::filesystem::path("netconvert");
    }

    static std::string errorIn(const std::filesystem::path& file) {
        Progress progress;
        const Result<Scene> scene = openFile(file, {}, progress);
        return scene ? "" : scene.error().text();
    }

    const std::filesystem::path kSample = sourceDir() / "samples/import-sumo.net.xml";
    TempDir dir_;
};

TEST_F(Sumo, OppositeEdgesBecomeOneRoadWithTheirLanesAndConnections) {
    const Map map = mapIn(kSample);
    ASSERT_EQ(map.authored.roads.size(), 6);
    const auto road = std::ranges::find(map.authored.roads, "high1", &Road::id);
    EXPECT_EQ(std::tuple(road->forward, road->backward, road->speed, road->laneWidth, road->name),
              std::tuple(2, 2, 13.89, 3.2, "High Street"));
    const std::string text = contentsOf(kSample);
    std::size_t listed = 0;
    for (std::size_t at = text.find("<connection"); at != std::string::npos;
         at = text.find("<connection", at + 1)) {
        ++listed;
    }
    EXPECT_EQ(connectionsOf(map).size(), listed);
    EXPECT_THAT(connectionsOf(map), Contains("high1+1>church-0"));
}

TEST_F(Sumo, SignalsShowWhatTheirProgramShowsThroughManyCycles) {
    const Map map = mapIn(kSample);
    const auto signalAt = [&](const char* road, double seconds) {
        const Lane& turn = *std::ranges::find_if(map.lanes, [&](const Lane& lane) {
            return lane.isTurn() && !map.lanes[lane.from].backward &&
                   map.authored.roads[map.lanes[lane.from].road].id == road;
        });
        return map.junctions[turn.junction].signalAt(turn.signalGroup, frameAt(seconds));
    };
    for (const double cycles : {0.0, 6000.0}) {
        // The second junction's program starts ten seconds after the first's.
        for (const auto& [road, start] :
             {std::pair("high1", cycles), {"church", cycles + 30}, {"high2", cycles + 10}}) {
            EXPECT_EQ(signalAt(road, start + 0.1), Signal::Green) << road;
            EXPECT_EQ(signalAt(road, start + 26.5), Signal::Green) << road;
            EXPECT_EQ(signalAt(road, start + 29.9), Signal::Amber) << road;
            EXPECT_EQ(signalAt(road, start + 59.9), Signal::Red) << road;
        }
    }
}

TEST_F(Sumo, ALeadingGreenGoesToItsOwnRoad) {
    const Map map = mapIn(sampleWith(
        {{R"(<phase duration="27" state="GGgrrrrGGgrrrr"/>)",
          R"(<phase duration="10" state="GGgrrrrrrrrrrr"/><phase duration="17" state="GGgrrrrGGgrrrr"/>)"}}));
    EXPECT_EQ(map.authored.nodes.at(0).phases, mapIn(kSample).authored.nodes.at(0).phases);
}

TEST_F(Sumo, LightsThatAreOffAreNoSignal) {
    const char* off = "oooOOOooooOOOo";
    EXPECT_EQ(mapIn(sampleWith({{"rrrGGGgrrrGGGg", off},
                                {"rrryyyyrrryyyy", off},
                                {"GGgrrrrGGgrrrr", off},
                                {"yyyrrrryyyrrrr", off}}))
                  .signalCount(),
              1);
}

TEST_F(Sumo, LanesThatAreClosedToCarsAreLeftOutAndCounted) {
    const Scene scene = sceneIn(
        sampleWith({{R"(<lane id="high3_0")", R"(<lane allow="bus" id="high3_0")"},
                    {R"(<lane id="-high3_0")", R"(<lane allow="pedestrian" width="2.4" id="-high3_0")"},
                    {R"(<lane id="church_0")", R"(<lane disallow="passenger" id="church_0")"}}));
    const auto roadNamed = [&](const char* id) {
        return *std::ranges::find(scene.setup.map.roads, id, &Road::id);
    };
    EXPECT_EQ(
        std::tuple(roadNamed("high3").forward, roadNamed("high3").backward, roadNamed("high3").pavement),
        std::tuple(1, 1, 2.4));
    EXPECT_EQ(roadNamed("-church").backward, 0);
    EXPECT_THAT(scene.warnings,
                ElementsAre(testing::Field(&Error::cause, "edges left out that have no lane for cars: 1"),
                            testing::Field(&Error::cause, "lanes left out that are closed to cars: 1")));
}

TEST_F(Sumo, ATurnWithNoConnectionIsBanned) {
    const Map map = mapIn(sampleWith({{R"(<connection from="church" to="station")",
                                       R"(<connection allow="bus" from="church" to="station")"}}));
    EXPECT_THAT(connectionsOf(map), Not(Contains("church+0>station+0")));
    EXPECT_THAT(map.authored.bans, ElementsAre(TurnBan{"church", "first", "station"}));
}

TEST_F(Sumo, OneWayLanesOnTheLeftKeepTheirPlacesAndRightOfWay) {
    const auto file = converted(
        R"(<node id="w" x="0" y="100"/><node id="c" x="100" y="100" type="priority"/><node id="e" x="200" y="100"/><node id="s" x="100" y="0"/>)",
        R"(<edge id="a#1" from="w" to="c" numLanes="2" priority="1"/><edge id="b" from="c" to="e" numLanes="2" priority="2"/><edge id="side" from="s" to="c" priority="2"/>)",
        {"--lefthand"});
    SKIP_UNLESS_PRESENT(file);
    const Map map = mapIn(file);
    EXPECT_EQ(map.authored.driveOn, DrivingSide::Left);
    EXPECT_EQ(map.authored.roads[0].id, "a_1");
    EXPECT_NEAR(map.lanes[0].pointAt(20).y, 104.8, 0.05);
    EXPECT_THAT(std::ranges::find(map.authored.nodes, "c", &Node::id)->priority, Contains("side"));
}

TEST_F(Sumo, RoadsThatCrossWithNoJunctionPassOverEachOther) {
    const auto file = converted(
        R"(<node id="w" x="0" y="150"/><node id="e" x="300" y="150"/><node id="s" x="150" y="0"/><node id="n" x="150" y="300"/>)",
        R"(<edge id="a" from="w" to="e"/><edge id="b" from="s" to="n"/>)");
    SKIP_UNLESS_PRESENT(file);
    const Map map = mapIn(file);
    EXPECT_GT(std::abs(map.lanes[0].pointAt(150).z - map.lanes[1].pointAt(150).z), 4.9);
}

TEST_F(Sumo, FaultsAreRefusedWithTheirLineAndCause) {
    EXPECT_THAT(errorIn(sampleWith({{R"(from="west")", R"(from="nowhere")"}})),
                testing::ContainsRegex(R"(line [0-9]+: <edge id="high1">: there is no junction "nowhere")"));
    EXPECT_THAT(errorIn(sampleWith({{R"(shape=")", R"(shape="1;2 )"}})), HasSubstr("must be X,Y or X,Y,Z"));
    EXPECT_THAT(errorIn(dir_.write("plain.net.xml", "<edges/>")), HasSubstr("expected <net>"));
    EXPECT_THAT(errorIn(dir_.write("cut.net.xml.gz", "\x1F\x8B\x08 and no more")),
                HasSubstr("damaged or cut short"));
}

struct Town {
    const char* file;
    double laneKm;  ///< As netconvert 1.15 counts it.
    bool keepsLeft = false;
};

class TownThroughSumo : public testing::TestWithParam<Town> {};

TEST_P(TownThroughSumo, HasItsLanesAndCarriesTrafficRawAndJoined) {
    const Town town = GetParam();
    const auto file = sharedFile(std::string("data/osm/") + town.file);
    SKIP_UNLESS_PRESENT(file);
    const TempDir dir;
    if (runProgram({"osmium", "cat", file.string(), "-o", "town.osm"}, dir / "").status != 0) {
        GTEST_SKIP() << "osmium is absent";
    }
    for (const std::string joined : {"false", "true"}) {
        if (!runNetconvert({"--osm-files", "town.osm", "--keep-edges.by-vclass", "passenger", "--lefthand",
                            town.keepsLeft ? "true" : "false", "--geometry.remove", joined,
                            "--junctions.join", joined, "--tls.guess-signals", joined, "--tls.discard-simple",
                            joined, "--tls.join", joined, "-o", "town.net.xml"},
                           dir / "")) {
            GTEST_SKIP() << "netconvert is absent";
        }
        EXPECT_NEAR(mapIn(dir / "town.net.xml").laneKm(), town.laneKm, 0.05 * town.laneKm);
        EXPECT_THAT(faultsOfTraffic(dir / "town.net.xml", town.laneKm > 100 ? 5 : 60), IsEmpty());
    }
}

INSTANTIATE_TEST_SUITE_P(Files, TownThroughSumo,
                         testing::Values(Town{"helsinki.osm.pbf", 34.7}, Town{"kotka.osm.pbf", 77.7},
                                         Town{"monaco.osm.pbf", 547.2},
                                         Town{"leeds_cycleway.osm.gz", 8.9, true},
                                         Town{"arizona_highways.osm.gz", 19.6}),
                         [](const auto& each) {
                             return std::filesystem::path(each.param.file).stem().stem().string();
                         });

}  // namespace
}  // namespace backlot::test
