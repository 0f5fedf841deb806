#include "core/formats/export.h"
#include "core/formats/open.h"
#include "tests/fuzz/damage.h"
#include "tests/fuzz/readers.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"
#include "tests/support/process.h"

#include <gmock/gmock.h>

namespace backlot::fuzz {
namespace {

void expectOneLine(const Error& error) {
    EXPECT_NE(error.cause, "");
    EXPECT_THAT(error.text(), testing::Not(testing::HasSubstr("\n")));
}

class EachReader : public testing::TestWithParam<std::size_t> {
protected:
    const Reader& reader_ = readers()[GetParam()];
};

TEST_P(EachReader, TakesItsSoundInputs) {
    for (const std::string& input : reader_.inputs()) {
        const Result<> read = reader_.read(input);
        EXPECT_TRUE(read) << read.error().text();
    }
}

TEST_P(EachReader, TakesADamagedInputOrRefusesItInOneLine) {
    const std::vector<std::string> inputs = reader_.inputs();
    int refused = 0;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const auto damage = seed % 2 == 0 ? damagedBytes : damagedText;
        if (const Result<> read = reader_.read(damage(inputs[seed % inputs.size()], seed)); !read) {
            expectOneLine(read.error());
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachReader, testing::Range<std::size_t>(0, readers().size()),
                         [](const auto& each) { return std::string(readers()[each.param].name); });

Result<> readWith(std::string_view reader, std::string_view part, std::string_view by) {
    std::string text = readerNamed(reader).inputs().front();
    return readerNamed(reader).read(text.replace(text.find(part), part.size(), by));
}

TEST(OnceFound, AStrayPointMakesTurnsThatAreKilometresLong) {
    EXPECT_TRUE(readWith("sumo", "277.20,121.60", "277.20,65536"));
}

TEST(OnceFound, ACoordinateHasAVastExponent) {
    EXPECT_TRUE(readWith("osm", R"(minlon="-0.002")", R"(minlon="-1e308")"));
}

TEST(DamagedMesh, IsTakenOrRefusedInOneLine) {
    const test::TempDir folder;
    const auto assets =
        test::compiled(test::setupWith(R"("buildings": [{"id": "b", "outline": [[0, 0], [9, 0], [0, 9]]}])"));
    Progress progress;
    int refused = 0;
    for (const char* name : {"a.glb", "a.obj"}) {
        ASSERT_TRUE(exportFile(*assets, folder / name, {}, Workers(1), progress));
        const std::string sound = test::contentsOf(folder / name);
        for (std::uint32_t seed = 0; seed < 100; ++seed) {
            const auto damage = seed % 2 == 0 ? damagedBytes : damagedText;
            if (const auto read = openFile(folder.write(name, damage(sound, seed)), {}, progress); !read) {
                expectOneLine(read.error());
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace backlot::fuzz
