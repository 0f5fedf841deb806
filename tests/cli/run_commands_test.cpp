#include "tests/cli/cli.h"
#include <fmt/core.h>

namespace backlot::test {
namespace {

using namespace testing;

const std::string kBusy = "street.scene.json --traffic 6 --crowd 200 ";

TEST_F(Cli, RunReportsWhatItRan) {
    const Json run = json("run " + kBusy + "--seconds 2 --tier dummy");
    EXPECT_EQ(numberAt(run, "frames"), 60);
    EXPECT_THAT(textAt(run, "hash"), MatchesRegex("[0-9a-f]{16}"));
    EXPECT_GT(numberAt(at(run, "step_ms"), "mean"), 0);
    EXPECT_GE(numberAt(at(run, "step_ms"), "p99"), numberAt(at(run, "step_ms"), "mean"));
    EXPECT_EQ(jsonLine(at(run, "tiers")), R"({"real": 0, "dummy": 7, "far": 0})");
    EXPECT_EQ(numberAt(run, "units"), 200);
    EXPECT_THAT(listAt(run, "expectations"), IsEmpty());
    EXPECT_THAT(listAt(run, "violations"), IsEmpty());
}

TEST_F(Cli, TheTierAndTheAdapterCanBeChosen) {
    EXPECT_EQ(jsonLine(at(json("run " + kBusy + "--seconds 1 --tier real"), "tiers")),
              R"({"real": 7, "dummy": 0, "far": 0})");
    EXPECT_EQ(jsonLine(at(json("run " + kBusy + "--seconds 1 --tier far"), "tiers")),
              R"({"real": 0, "dummy": 0, "far": 7})");
    const Json car = json("inspect street.scene.json --frame 90 --entity car --tier real --adapter null");
    EXPECT_EQ(textAt(car, "status"), "car holds still: the null adapter has no physics");
    EXPECT_THAT(textAt(car, "line"), testing::HasSubstr("x=-130.00"));
}

TEST_F(Cli, OnlyTheSeedChangesTheHash) {
    const auto hash = [&](const std::string& line) { return textAt(json(line), "hash"); };
    const std::string plain = hash("run " + kBusy + "--seconds 3");
    EXPECT_EQ(hash("run " + kBusy + "--seconds 3 --threads 1 --simd scalar --trace a.csv"), plain);
    EXPECT_EQ(hash("inspect " + kBusy + "--frame 90 --threads 2"), plain);
    EXPECT_EQ(hash("inspect " + kBusy + "--frame 90 --via 200,7,131,0,89"), plain);
    EXPECT_NE(hash("inspect " + kBusy + "--frame 89"), plain);
    EXPECT_NE(hash("run " + kBusy + "--seconds 3 --seed 2"), plain);
}

TEST_F(Cli, AnExpectationThatASlipMakesUnfailingIsWarnedOf) {
    writeStreet(R"("expect": [{"always": true, "that": "not car.controls.throtle > 0 and car.tier != dumy"},
                              {"always": true, "that": "car.controls.throttle >= 0 and car.tier != Far"}])");
    const std::string warnings = cli("run street.scene.json --seconds 1").err;
    EXPECT_THAT(warnings, testing::HasSubstr("expect[0].that: car.controls.throtle never had a value"));
    EXPECT_THAT(warnings, testing::HasSubstr(R"(did you mean "dummy"?)"));
    EXPECT_THAT(warnings, testing::Not(testing::HasSubstr("expect[1]")));
}

TEST_F(Cli, ExpectationsAreJudgedOnTheirFrames) {
    const std::vector<std::pair<std::string, bool>> cases = {
        {R"("by": 0, "that": "car.x == -130 and car.kind == vehicle and car.tier == Dummy")", true},
        {R"("by": 1, "that": "car.frame == 30")", true},
        {R"("by": 1, "that": "car.frame == 31")", false},
        {R"("by": 1, "that": "car.speed > 0")", false},
        {R"("by": 99, "that": "car.speed > 5")", true},
        {R"("by": 99, "that": "car.frame > 300")", false},
        {R"("that": "car.frame == 300")", true},
        {R"("always": true, "that": "car.speed <= 10 and car.length == 4.5")", true},
        {R"("always": true, "that": "car.frame != 150")", false},
        {R"("always": true, "that": "car.frame > 0")", false},
        {R"("always": true, "that": "car.seat != 1")", false},
    };
    std::string list;
    for (const auto& [keys, met] : cases) {
        list += "{" + keys + "},";
    }
    writeStreet(R"("expect": [)" + list + "]");
    const Json::Array verdicts =
        listAt(json("run street.scene.json --seconds 10 --junit out.xml", 1), "expectations");
    ASSERT_EQ(verdicts.size(), cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        EXPECT_EQ(at(verdicts[i], "met"), Json(cases[i].second)) << cases[i].first;
    }
    EXPECT_EQ(textAt(verdicts[8], "that"), "car.frame != 150");
    EXPECT_EQ(numberAt(verdicts[8], "frame"), 150);
    EXPECT_THAT(contentsOf(dir / "out.xml"),
                AllOf(HasSubstr(R"(tests="12" failures="6")"), HasSubstr("car.speed &#60;= 10"),
                      HasSubstr("car.seat is absent</failure>")));
    EXPECT_THAT(cli("run street.scene.json --seconds 10").out, HasSubstr("UNMET  by 1 s: car.speed > 0"));
}

TEST_F(Cli, ConditionsReadEveryFieldThatInspectShows) {
    const Json snapshots = at(json("inspect street.scene.json --frame 90 --entity car"), "snapshots");
    std::string list;
    for (const auto& [name, fields] : std::get<Json::Object>(snapshots.value)) {
        for (const auto& [key, value] : std::get<Json::Object>(fields.value)) {
            if (!value.isNull() && !value.as<Json::Array>()) {
                const std::string that =
                    fmt::format("car.frame == 90 and car.{}.{} == {}", name, key, jsonLine(value));
                list += jsonLine(Json::Object{{"that", that}}) + ",";
            }
        }
    }
    writeStreet(R"("expect": [)" + list + "]");
    EXPECT_GT(listAt(json("run street.scene.json --seconds 3"), "expectations").size(), 10);
}

TEST_F(Cli, TheTraceHasARowForEachEntityOnEachChosenFrame) {
    writeStreet(R"("crowds": [{"id": "a,\"b", "count": 2, "area": [[50, 50], [60, 60]], "radius": 0.25}])");
    json("run street.scene.json --seconds 1 --trace all.csv");
    const Words all = linesOf(contentsOf(dir / "all.csv"));
    ASSERT_EQ(all.size(), 1 + 31 * 3);
    EXPECT_EQ(all[0], "frame,id,kind,x,y,z,heading,speed,length,width,tier,vehicle,seat");
    EXPECT_EQ(all[1], "0,car,vehicle,-130,-1.75,0,0,0,4.5,1.8,dummy,,");
    EXPECT_THAT(all[2],
                MatchesRegex(R"(0,"a,""b#[01]",unit,5[0-9.]+,5[0-9.]+,[0-9.]+,[0-9.]+,0,0.5,0.5,,,)"));

    json("run street.scene.json --seconds 1 --trace some.csv --trace-from 10 --trace-every 20");
    const Words some = linesOf(contentsOf(dir / "some.csv"));
    ASSERT_EQ(some.size(), 1 + 2 * 3);
    EXPECT_EQ(some[1], all[1 + 10 * 3]);
    EXPECT_EQ(some.back(), all.back());
}

TEST_F(Cli, TheAddedCrowdWalksToTheFocus) {
    writeStreet(
        R"("focus": {"at": [90, 50]}, "crowds": [{"id": "crowd", "count": 1, "area": [[-60, 50], [-50, 60]]}],
        "expect": [{"always": true, "that": "crowd#0.x < 0"},
                   {"by": 5, "that": "crowd_2#9.x > 85 and crowd_2#9.x < 95 and crowd_2#9.y > 45 and crowd_2#9.y < 55"}])");
    EXPECT_EQ(numberAt(json("run street.scene.json --seconds 5 --crowd 20"), "units"), 21);
}

TEST_F(Cli, EventsCanBeNarrowedToOneEntity) {
    const Json::Array all = listAt(json("events " + kBusy + "--seconds 5"), "events");
    const Json::Array own = listAt(json("events " + kBusy + "--seconds 5 --entity car"), "events");
    ASSERT_FALSE(own.empty());
    EXPECT_LT(own.size(), all.size());
    EXPECT_THAT(own, IsSubsetOf(all));
    for (const Json& event : own) {
        EXPECT_EQ(textAt(event, "entity"), "car");
        EXPECT_THAT(textAt(event, "text"), StartsWith("car "));
        EXPECT_NE(textAt(event, "reason"), "");
    }
    EXPECT_TRUE(std::ranges::any_of(own, [](const Json& event) { return numberAt(event, "frame") == 31; }));
    EXPECT_THAT(cli("events " + kBusy + "--entity car").out, HasSubstr(textAt(own.back(), "text")));
    expectRefusal("events street.scene.json --entity cra", R"(did you mean "car"?)");
    expectRefusal("inspect street.scene.json --frame 0 --entity bus", "street.scene.json: --entity: ");
}

TEST_F(Cli, AStateFromAnotherRunOrBuildOrADamagedOneIsRefused) {
    json("run " + kBusy + "--seconds 1 --save-state a.state");
    const std::string load = "run " + kBusy + "--seconds 1 --load-state ";
    EXPECT_EQ(numberAt(json(load + "a.state"), "frames"), 60);
    expectRefusal(load + "a.state --seed 5", "a.state: header: it was saved from another scene");
    expectRefusal(load + "street.scene.json", "not a state");

    const std::string saved = contentsOf(dir / "a.state");
    const auto changedAt = [&](std::size_t index) {
        return std::string(saved).replace(index, 1, 1, ~saved[index]);
    };
    dir.write("build.state", changedAt(saved.find("build ") + 8));
    expectRefusal(load + "build.state", "another build");
    dir.write("damaged.state", changedAt(saved.size() - 1));
    expectRefusal(load + "damaged.state", "damaged");
    dir.write("cut.state", saved.substr(0, saved.size() / 2));
    expectRefusal(load + "cut.state", "ends early");
}

}  // namespace
}  // namespace backlot::test
