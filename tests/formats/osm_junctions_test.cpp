#include "tests/formats/osm_sketch.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Ways 1 to 4 run from nodes 1 to 4 into the centre. Each passes a node with `signs`, `back` metres before
/// it.
OsmSketch crossroads(const std::array<std::string, 4>& signs = {}, double back = 12,
                     std::string_view centre = {}) {
    OsmSketch sketch = OsmSketch::crossNodes(centre);
    const std::array<Vec2, 4> arms{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    for (int i = 0; i < 4; ++i) {
        sketch.node(11 + i, arms[i] * back, signs[i]).way(1 + i, {1 + i, 11 + i, 5}, "highway=residential");
    }
    return sketch;
}

Control controlOf(const OsmSketch& sketch) {
    return named(sketch.import().map.nodes, "n5").control;
}

TEST(OsmJunctions, ASignalOnOrBeforeAJunctionControlsIt) {
    EXPECT_EQ(controlOf(crossroads()), Control::Auto);
    EXPECT_EQ(controlOf(crossroads({}, 12, "highway=traffic_signals")), Control::Signal);
    EXPECT_EQ(controlOf(crossroads({"highway=traffic_signals", "highway=stop"}, 25)), Control::Signal);
    EXPECT_EQ(controlOf(crossroads({"highway=traffic_signals,traffic_signals:direction=forward"})),
              Control::Signal);
}

TEST(OsmJunctions, ASignalThatIsFarOffOrFacesAwayIsCounted) {
    for (const OsmSketch& sketch :
         {crossroads({"highway=traffic_signals"}, 70),
          crossroads({"highway=traffic_signals,traffic_signals:direction=backward"})}) {
        EXPECT_EQ(controlOf(sketch), Control::Auto);
        EXPECT_THAT(warningsAbout(sketch.import(), "guard no junction"), ElementsAre(EndsWith(": 1")));
    }
}

TEST(OsmJunctions, StopSignsOnEveryArmMakeAnAllWayStop) {
    const std::string stop = "highway=stop";
    EXPECT_EQ(controlOf(crossroads({stop, stop, stop, stop})), Control::AllWayStop);
    EXPECT_EQ(controlOf(crossroads({}, 12, stop)), Control::AllWayStop);
    EXPECT_EQ(controlOf(crossroads({stop, stop})), Control::Priority);
    EXPECT_EQ(controlOf(crossroads({"highway=give_way"})), Control::Priority);
}

std::vector<TurnBan> bansFor(const std::string& tags, std::string_view members = "w1=from,n5=via,w4=to") {
    return crossroads().relation(1, members, "type=restriction," + tags).import().map.bans;
}

TEST(OsmJunctions, RestrictionsBecomeBans) {
    EXPECT_THAT(bansFor("restriction=no_left_turn"), ElementsAre(TurnBan{"w1", "n5", "w4"}));
    EXPECT_THAT(bansFor("restriction:motorcar=only_left_turn"),
                UnorderedElementsAre(TurnBan{"w1", "n5", "w2"}, TurnBan{"w1", "n5", "w3"}));
    EXPECT_THAT(bansFor("restriction=no_u_turn", "w1=from,n5=via,w1=to"),
                ElementsAre(TurnBan{"w1", "n5", "w1"}));
}

TEST(OsmJunctions, RestrictionsThatDoNotBindCarsOrAreBrokenAreLeftOut) {
    EXPECT_THAT(bansFor("restriction:hgv=no_left_turn"), IsEmpty());
    EXPECT_THAT(bansFor("restriction=no_left_turn,except=psv;motorcar"), IsEmpty());
    EXPECT_THAT(bansFor("restriction=only_left_turn", "w1=from,n5=via,w77=to"), IsEmpty());
    EXPECT_THAT(bansFor("restriction=no_left_turn", "w1=from,n3=via,w4=to"), IsEmpty());
}

/// The crossroads, with its east arm leading to a second junction at node 2 between ways 6 and 7.
OsmSketch twoJunctions() {
    return crossroads()
        .node(6, {100, 100})
        .node(7, {100, -100})
        .way(6, {2, 6}, "highway=tertiary")
        .way(7, {2, 7}, "highway=tertiary");
}

TEST(OsmJunctions, ARestrictionOverAWayIsLeftOutIfItWouldBindOthers) {
    const ImportedMap imported =
        twoJunctions()
            .relation(1, "w1=from,w2=via,w6=to", "type=restriction,restriction=no_left_turn")
            .import();
    EXPECT_THAT(imported.map.bans, IsEmpty());
    EXPECT_THAT(warningsAbout(imported, "can express"), ElementsAre(EndsWith(": 1")));
}

TEST(OsmJunctions, ARestrictionOverAWayThatNobodyElseEntersIsBannedAtItsEnd) {
    const AuthoredMap map =
        OsmSketch::crossNodes()
            .node(6, {100, 100})
            .node(7, {100, -100})
            .way(1, {1, 5}, "highway=residential")
            .way(2, {5, 2}, "highway=residential")
            .way(3, {5, 3}, "highway=residential,oneway=yes")
            .way(6, {2, 6}, "highway=residential")
            .way(7, {2, 7}, "highway=residential")
            .relation(1, "w1=from,w2=via,w6=to", "type=restriction,restriction=no_left_turn")
            .import()
            .map;
    EXPECT_THAT(map.bans, ElementsAre(TurnBan{"w2", "n2", "w6"}));
}

}  // namespace
}  // namespace backlot::test
