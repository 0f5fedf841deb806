#include "core/formats/open.h"
#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using namespace testing;

class Sample : public Cli, public WithParamInterface<std::filesystem::path> {
protected:
    Json run(double seconds, Words options = {}) const {
        options.insert(options.begin(), {"run", GetParam().string(), "--seconds", std::to_string(seconds)});
        return json(options);
    }
};

TEST_P(Sample, MeetsItsExpectationsWithNoViolation) {
    Progress progress;
    const Result<Scene> scene = openFile(GetParam(), {}, progress);
    ASSERT_TRUE(scene) << scene.error().text();
    double seconds = 5;
    for (const Expectation& expectation : scene->expectations) {
        seconds = std::max(seconds, expectation.by.value_or(0));
    }
    const Json result = run(seconds);
    EXPECT_THAT(listAt(result, "violations"), IsEmpty());
    EXPECT_EQ(listAt(result, "expectations").size(), scene->expectations.size());
    for (const Json& verdict : listAt(result, "expectations")) {
        EXPECT_EQ(at(verdict, "met"), Json(true)) << jsonLine(verdict);
    }
}

TEST_P(Sample, SavedAndGoneOnWithInAFreshProcessEqualsTheUnbrokenRun) {
    // These runs end before the sample's deadlines, so they may well exit with 1.
    const auto hashAfter = [&](const char* seconds, Words options) {
        options.insert(options.begin(), {"run", GetParam().string(), "--json", "--seconds", seconds});
        const Finished finished = cli(options);
        EXPECT_LE(finished.status, 1) << finished.err;
        return textAt(parseJson(finished.out).value_or(Json()), "hash");
    };
    const std::string midway = hashAfter("2.3", {"--save-state", "midway.state"});
    const std::string unbroken = hashAfter("4", {});
    EXPECT_NE(midway, unbroken);
    EXPECT_EQ(hashAfter("1.7", {"--load-state", "midway.state"}), unbroken);
}

INSTANTIATE_TEST_SUITE_P(Every, Sample, ValuesIn(sampleScenes()), nameOfSample);

}  // namespace
}  // namespace backlot::test
