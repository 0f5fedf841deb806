#include "tests/exports/exporting.h"
#include "tests/support/networks.h"

namespace backlot::test {
namespace {

class OpenDriveExport : public Exporting {
protected:
    void expectRoundTrip(const Assets& assets) const {
        const Map back = mapIn(exported(assets, "map.xodr"));
        EXPECT_EQ(connectionsOf(back), connectionsOf(assets.map));
        EXPECT_NEAR(back.laneKm(), assets.map.laneKm(), 0.005 * back.laneKm());
        EXPECT_EQ(back.signalCount(), assets.map.signalCount());
        EXPECT_EQ(back.authored.driveOn, assets.map.authored.driveOn);
    }

    /// False if it is not installed.
    bool loadsInNetconvert(const Assets& assets) const {
        const bool left = assets.map.authored.driveOn == DrivingSide::Left;
        const bool ran = runNetconvert({"--opendrive-files", exported(assets, "map.xodr").string(),
                                        "--lefthand", left ? "true" : "false", "-o", "map.net.xml"},
                                       dir / "");
        if (ran) {
            EXPECT_NEAR(mapIn(dir / "map.net.xml").laneKm(), assets.map.laneKm(), 0.1 * assets.map.laneKm());
        }
        return ran;
    }
};

TEST_F(OpenDriveExport, SamplesComeBackWithTheSameConnections) {
    for (const char* name :
         {"give-way", "junction-kinds", "left-hand", "motorway-merge", "dead-end", "import-sumo"}) {
        SCOPED_TRACE(name);
        expectRoundTrip(*sample(name));
    }
}

TEST_F(OpenDriveExport, LanesComeBackInTheirPlacesAndJunctionsWithTheirRules) {
    for (const char* name : {"give-way", "junction-kinds", "left-hand", "import-opendrive"}) {
        const auto assets = sample(name);
        const Map& map = assets->map;
        const Map back = mapIn(exported(*assets, "map.xodr"));
        ASSERT_EQ(back.lanes.size(), map.lanes.size()) << name;
        for (std::size_t i = 0; !map.lanes[i].isTurn(); ++i) {
            const Lane& lane = map.lanes[i];
            EXPECT_LT(
                glm::distance(back.lanes[i].pointAt(back.lanes[i].length / 2), lane.pointAt(lane.length / 2)),
                0.3)
                << name << ", " << i;
            const Junction& ours = map.junctions[lane.junction];
            const Junction& theirs = back.junctions[back.lanes[i].junction];
            if (ours.kind == JunctionKind::Crossing) {
                const Lane& turn = map.after(lane).front();
                const Lane& same = back.after(back.lanes[i]).front();
                EXPECT_EQ(theirs.control, ours.control) << ours.name;
                EXPECT_EQ(same.rightOfWay / 2, turn.rightOfWay / 2) << ours.name;
                EXPECT_EQ(theirs.signalAt(same.signalGroup, 12'345), ours.signalAt(turn.signalGroup, 12'345))
                    << ours.name;
            }
        }
    }
}

TEST_F(OpenDriveExport, WhatTheFormatCannotHoldIsCounted) {
    EXPECT_EQ(attempt(*sample("give-way"), "map.xodr")->at(0).cause, "buildings left out: 6");
}

TEST_F(OpenDriveExport, TownsComeBackAndLoadInNetconvert) {
    for (const std::string name : {"leeds_cycleway.osm.gz", "arizona_highways.osm.gz", "helsinki.osm.pbf",
                                   "kotka.osm.pbf", "monaco.osm.pbf"}) {
        const auto file = sharedFile("data/osm/" + name);
        SKIP_UNLESS_PRESENT(file);
        SCOPED_TRACE(name);
        const auto assets = compiled(setupOf(file));
        if (name != "monaco.osm.pbf") {  // docs/opendrive.md tells what it loses.
            expectRoundTrip(*assets);
        }
        if (!loadsInNetconvert(*assets)) {
            GTEST_SKIP() << "netconvert is absent";
        }
    }
}

}  // namespace
}  // namespace backlot::test
