#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using namespace testing;

class Debugger : public Cli {
protected:
    Debugger() {
        std::filesystem::copy_file(sourceDir() / "samples/boarding-blocked-door.scene.json",
                                   dir / "door.scene.json");
    }
};

TEST_F(Debugger, ARecordingAnswersAsItsSceneDoes) {
    json("run door.scene.json --seconds 10 --record door.blrec");
    for (const std::string question :
         {"why --frame 91 --entity second", "inspect --frame 200 --entity first", "events --seconds 10",
          "find --when rejected_intent", "find --when first.speed>1 --backwards --seconds 10"}) {
        EXPECT_EQ(json(question + " door.blrec"), json(question + " door.scene.json")) << question;
    }
    const Json::Array chain = listAt(json("why door.blrec --frame 91 --entity second"), "chain");
    EXPECT_EQ(textAt(chain.front(), "reason"), "seat_is_reserved");
    EXPECT_EQ(textAt(chain.back(), "entity"), "first");
    EXPECT_EQ(numberAt(json("find door.blrec --when rejected_intent"), "frame"), 91);
    EXPECT_EQ(at(json("verify door.blrec"), "identical"), Json(true));
    EXPECT_EQ(at(json("diff door.blrec door.scene.json"), "identical"), Json(true));
}

TEST_F(Debugger, DiffNamesTheFrameEntityAndField) {
    json("run street.scene.json --seconds 4 --record a.blrec");
    std::string scene = contentsOf(dir / "street.scene.json");
    dir.write("late.scene.json", scene.replace(scene.find(R"("time": 1)"), 9, R"("time": 2)"));
    json("run late.scene.json --seconds 4 --record b.blrec");
    const Json difference = at(json("diff a.blrec b.blrec", 1), "first_difference");
    EXPECT_EQ(numberAt(difference, "frame"), 31);
    EXPECT_EQ(textAt(difference, "entity"), "car");
    EXPECT_THAT(textAt(difference, "field"), HasSubstr("."));
}

TEST_F(Debugger, DiffNamesWhoeverIsOrderedOtherwiseOrIsInOnlyOneRun) {
    const auto whoDiffers = [&](const std::string& old, const std::string& text) {
        std::string scene = contentsOf(dir / "door.scene.json");
        dir.write("other.scene.json", scene.replace(scene.find(old), old.size(), text));
        return textAt(at(json("diff door.scene.json other.scene.json", 1), "first_difference"), "entity");
    };
    EXPECT_EQ(whoDiffers(R"("time": 3)", R"("time": 4)"), "second");
    EXPECT_EQ(whoDiffers(R"("vehicles": [)", R"("vehicles": [{"id": "extra", "at": [20, -9]},)"), "extra");
}

TEST_F(Debugger, FindTakesARejectedIntentForARefusalAndIncludesTheEndsOfTheRun) {
    EXPECT_EQ(numberAt(json("find door.scene.json --when refusal"), "frame"), 91);
    EXPECT_EQ(numberAt(json("find door.scene.json --when car.speed==0"), "frame"), 0);
    EXPECT_EQ(numberAt(json("find door.scene.json --when first.seat==1 --backwards"), "frame"), 900);
    EXPECT_THAT(cli("find door.scene.json --when car.controls.brak>1").out,
                HasSubstr("car.controls.brak has no value"));
}

TEST_F(Debugger, APassengerWhoWaitsForADrivenCarIsNoFailure) {
    json({"explore", (sourceDir() / "samples/boarding-chain.scene.json").string(), "--every", "25", "-o",
          "out"});
}

TEST_F(Debugger, ASpanIsCutOutAndBecomesATestThatFailsWithJUnit) {
    json("cut door.scene.json --from 60 --to 300 -o span.blrec");
    expectRefusal("inspect span.blrec --frame 10", "the recording has frames 60 to 300");
    json("import span.blrec -o bug.scene.json --expect second.seat==1 --by 10");
    json("run bug.scene.json --seconds 10 --junit bug.xml", 1);
    EXPECT_THAT(contentsOf(dir / "bug.xml"), AllOf(HasSubstr(R"(failures="1")"), HasSubstr("second.seat")));
}

TEST_F(Debugger, PlotsAndTimelinesAreWritten) {
    const Json plot = listAt(json("plot street.scene.json --value car.speed -o speed.csv"), "plots").at(0);
    EXPECT_NEAR(numberAt(plot, "most"), 10, 0.3);
    EXPECT_EQ(std::ranges::count(contentsOf(dir / "speed.csv"), '\n'), 902);
    json("timeline door.scene.json -o spans.csv");
    EXPECT_THAT(contentsOf(dir / "spans.csv"), HasSubstr("\nfirst,Seat,Seat 1 of car,"));
}

TEST_F(Debugger, TwoShardsMergeToOneRunAndAFailureHasAScene) {
    std::string scene = contentsOf(dir / "door.scene.json");
    dir.write("door.scene.json", scene.replace(scene.find("first.seat == 1"), 15, "first.seat == 2"));
    const std::string explore = "explore door.scene.json --every 30 --seeds 1 ";
    const Json whole = json(explore + "-o whole", 1);
    EXPECT_GT(numberAt(whole, "runs"), 50);
    EXPECT_EQ(cli("run --seconds 10 " + textAt(listAt(whole, "failures").at(0), "scene")).status, 1);

    cli(explore + "--shard 1/2 -o parts");
    expectRefusal("merge parts -o merged", "a shard is missing");
    cli(explore + "--shard 2/2 -o parts");
    json("merge parts -o merged", 1);
    EXPECT_EQ(contentsOf(dir / "merged/results.json"), contentsOf(dir / "whole/results.json"));
}

TEST_F(Debugger, BadQuestionsAndFilesAreRefused) {
    dir.write("text.blrec", "This is no database, though it is long enough to have a header.");
    expectRefusal("verify text.blrec", "text.blrec: header: it is no Backlot recording");
    expectRefusal("verify street.scene.json", "is no recording");
    expectRefusal("run street.scene.json --seconds 1 --record out.db", "must end in .blrec");
    expectRefusal("why street.scene.json --frame 1 --entity cat", R"(did you mean "car"?)");
    expectRefusal("find street.scene.json --when car.speed>", "--when");
    expectRefusal("plot street.scene.json --value bus.speed -o a.csv", "--value");
    expectRefusal("import street.scene.json -o a.scene.json --expect cat.x>1", "--expect");
    expectRefusal("cut street.scene.json --from 9 --to 3 -o a.blrec", "before --from");
    expectRefusal("explore street.scene.json --shard 3/2 -o out", "--shard");
}

}  // namespace
}  // namespace backlot::test
