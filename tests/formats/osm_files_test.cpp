#include "core/base/random.h"
#include "core/scene/scene_file.h"
#include "tests/formats/osm_sketch.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

#include <bzlib.h>
#include <gmock/gmock.h>
#include <zlib.h>

namespace backlot::test {
namespace {

using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

OsmSketch street() {
    return OsmSketch().line(1, {{0, 0}, {200, 0}}, "highway=residential,name=Pääkatu");
}

std::string gzipped(const std::string& text) {
    const TempDir folder;
    gzFile file = gzopen((folder / "packed").string().c_str(), "wb");
    gzwrite(file, text.data(), text.size());
    gzclose(file);
    return contentsOf(folder / "packed");
}

std::string bzipped(std::string text) {
    std::string packed(2 * text.size() + 600, '\0');
    unsigned size = packed.size();
    BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), text.size(), 1, 0, 0);
    return packed.substr(0, size);
}

/// The text of the error, after the file's name.
std::string errorFor(std::string_view name, std::string_view content) {
    const TempDir folder;
    const std::filesystem::path file = folder.write(name, content);
    const Result<ImportedMap> imported = importFile(file);
    if (imported) {
        return "no error";
    }
    EXPECT_EQ(imported.error().file, file.string());
    return imported.error().place + ": " + imported.error().cause;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(OsmFiles, EveryPackingAndSpellingGivesTheSameMap) {
    const std::string xml = street().xml();
    const std::map<std::string, std::string> files{
        {"Päivä map.OSM", "\xEF\xBB\xBF" + replaced(xml, "\n", "\r\n")},
        {"a.Osm.GZ", gzipped(xml)},
        {"a.osm.BZ2", bzipped(xml)},
        {"unpacked.osm.gz", xml}};
    const TempDir folder;
    for (const auto& [name, content] : files) {
        const Result<ImportedMap> imported = importFile(folder.write(name, content));
        ASSERT_TRUE(imported) << imported.error().text();
        EXPECT_EQ(imported->map, street().import().map) << name;
    }
}

TEST(OsmFiles, BadOnesNameThePlaceAndTheCause) {
    const std::string xml = street().xml();
    EXPECT_EQ(errorFor("a.osm.pbf", ""), "byte 0: the file is empty");
    EXPECT_EQ(errorFor("a.osm.pbf", "plain words"), "byte 0: not an OpenStreetMap PBF file");
    EXPECT_THAT(errorFor("a.osm", "plain words"), StartsWith("line 1, column 1: malformed XML"));
    EXPECT_THAT(errorFor("a.osm", "<html></html>"), HasSubstr("not OpenStreetMap XML"));
    EXPECT_EQ(errorFor("a.osm", xml.substr(0, xml.find("<way"))), "line 5, column 1: the file is cut short");
    EXPECT_THAT(errorFor("a.osm", replaced(xml, "</way>", "</road>")), StartsWith("line 5, column "));
    EXPECT_THAT(errorFor("a.osm", replaced(xml, "lon=\"0.0017966", "lon=\"east")),
                StartsWith("line 4, column 21: "));
    EXPECT_THAT(errorFor("a.osm", replaced(xml, "lat=\"0.0", "lat=\"95.0")), StartsWith("node 100: "));
    EXPECT_THAT(errorFor("a.osm", replaced(xml, "residential", "footway")),
                HasSubstr("no roads open to cars"));
    EXPECT_THAT(errorFor("a.osm", replaced(xml, "lat=\"0.0", "lat=\"40.0")), HasSubstr("--crop"));
    EXPECT_THAT(errorFor("a.osm.gz", gzipped(xml).substr(0, 100)), HasSubstr("cut short"));
    EXPECT_THAT(errorFor("a.osm.bz2", bzipped(xml).substr(0, 100)), HasSubstr("cut short"));
    EXPECT_EQ(importFile(TempDir() / "absent.osm").error().cause, "no such file");
}

TEST(OsmFiles, ADamagedPbfNamesTheByte) {
    const std::filesystem::path file = sharedFile("data/osm/kotka.osm.pbf");
    SKIP_UNLESS_PRESENT(file);
    std::string bytes = contentsOf(file);
    EXPECT_THAT(errorFor("a.osm.pbf", bytes.substr(0, 50'000)),
                StartsWith("byte 50000: the file is cut short"));
    bytes.replace(bytes.size() - 2000, 8, "garbage!");
    EXPECT_THAT(errorFor("a.osm.pbf", bytes), testing::MatchesRegex("byte [1-9][0-9]+: damaged block.*"));
}

TEST(OsmFiles, AnImportCanBeCancelled) {
    const TempDir folder;
    Progress progress;
    progress.cancel();
    EXPECT_EQ(importOsm(folder.write("a.osm", street().xml()), {}, progress).error().cause, kCancelled);
}

/// Ways and restrictions that take their nodes at random from a few: some missing, some on top of each other.
OsmSketch tangle(std::uint64_t seed) {
    constexpr std::array kTags{"highway=residential",
                               "highway=primary,oneway=yes",
                               "highway=motorway,bridge=yes",
                               "highway=tertiary,tunnel=yes,oneway=-1",
                               "highway=secondary,junction=roundabout",
                               "building=yes"};
    Random random(seed, {}, 0, "tangle");
    const auto upTo = [&](std::size_t most) { return 1 + static_cast<int>(random.below(most)); };
    const double spacing = std::array{0.2, 3.0, 15.0, 60.0}[seed % 4];
    OsmSketch sketch = OsmSketch().line(50, {{-900, 0}, {-800, 0}}, "highway=residential");
    for (int id = 1; id <= 10; ++id) {
        sketch.node(id, Vec2{upTo(5), upTo(5)} * spacing, id < 3 ? "highway=traffic_signals" : "");
    }
    for (int id = 1; id <= 5; ++id) {
        std::vector<int> nodes(random.below(5));
        std::ranges::generate(nodes, [&] { return upTo(11); });
        if (!nodes.empty() && id > 3) {
            nodes.push_back(nodes.front());
        }
        sketch.way(id, nodes, kTags[random.below(kTags.size())]);
        const std::string via = id % 2 == 0 ? "w" + std::to_string(upTo(5)) : "n" + std::to_string(upTo(10));
        sketch.relation(
            id, "w" + std::to_string(id) + "=from," + via + "=via,w" + std::to_string(1 + id % 5) + "=to",
            id < 3 ? "type=restriction,restriction=only_left_turn" : "type=restriction,restriction=no_entry");
    }
    return sketch;
}

TEST(OsmFiles, AnyTangleGivesAMapThatCompilesAndSurvivesASave) {
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        SCOPED_TRACE(seed);
        const AuthoredMap map = tangle(seed).import().map;
        EXPECT_GT(compiled(map).laneKm(), 0.1);
        const Result<Scene> reloaded = readScene(sceneText(sceneOf(map)));
        ASSERT_TRUE(reloaded) << reloaded.error().text();
        EXPECT_TRUE(reloaded->setup.map == map);
    }
}

struct Town {
    const char* name;
    const char* extension;
    double laneKm;  ///< As SUMO's netconvert 1.15 counts it.
    DrivingSide side = DrivingSide::Right;
};

void PrintTo(const Town& town, std::ostream* stream) {
    *stream << town.name;
}

class RealTown : public testing::TestWithParam<Town> {};

TEST_P(RealTown, IsDrivableAndSurvivesASave) {
    const Town& town = GetParam();
    const std::filesystem::path file = sharedFile(std::string("data/osm/") + town.name + town.extension);
    SKIP_UNLESS_PRESENT(file);
    const Result<ImportedMap> imported = importFile(file, {.driveOn = town.side});
    ASSERT_TRUE(imported) << imported.error().text();
    const Map map = compiled(imported->map);
    EXPECT_NEAR(map.laneKm(), town.laneKm, 0.15 * town.laneKm);
    EXPECT_THAT(map.warnings, IsEmpty());
    EXPECT_LE(steepestGrade(map), 0.1);
    EXPECT_THAT(clearancesAtCrossings(map), Each(testing::Ge(4.9)));
    EXPECT_THAT(buildingsInTheWay(map), IsEmpty());

    const Result<Scene> reloaded = readScene(sceneText(sceneOf(imported->map)));
    ASSERT_TRUE(reloaded) << reloaded.error().text();
    EXPECT_TRUE(reloaded->setup.map == imported->map);
    EXPECT_TRUE(importFile(file, {.driveOn = town.side})->map == imported->map);
}

INSTANTIATE_TEST_SUITE_P(Osm, RealTown,
                         testing::Values(Town{"helsinki", ".osm.pbf", 34.7}, Town{"kotka", ".osm.pbf", 77.7},
                                         Town{"monaco", ".osm.pbf", 547.2},
                                         Town{"leeds_cycleway", ".osm.gz", 8.9, DrivingSide::Left},
                                         Town{"arizona_highways", ".osm.gz", 19.6}));

}  // namespace
}  // namespace backlot::test
