#include "core/replay/breakpoint.h"
#include "core/replay/plots.h"
#include "core/replay/timeline/timeline_export.h"
#include "tests/replay/runs.h"
#include "tests/support/process.h"

#include <nlohmann/json.hpp>

namespace backlot::test {
namespace {

using namespace testing;

class Search : public Test {
protected:
    std::vector<Breakpoint> breakpoint(std::string_view text) const {
        return {orThrow(Breakpoint::parse(*player.assets(), text))};
    }
    Frame next(std::string_view text) {
        return findNext(player, breakpoint(text), 600, progress).value_or(BreakHit{-1}).frame;
    }
    Frame previous(std::string_view text) {
        return findPrevious(player, breakpoint(text), progress).value_or(BreakHit{-1}).frame;
    }
    std::string refusalOf(std::string_view text) const {
        const Result<Breakpoint> parsed = Breakpoint::parse(*player.assets(), text);
        return parsed ? "" : parsed.error().text();
    }

    /// The car's on each frame, from a plain run.
    static std::vector<double> speeds() {
        Play play(kErrands);
        std::vector<double> all;
        for (; play.world.frame <= 600; play.step()) {
            all.push_back(play.number("car.speed"));
        }
        return all;
    }

    Player player = errands();
    Progress progress;
};

TEST_F(Search, AConditionIsFoundWhereItBeginsAndBackwardsWhereItLastHeld) {
    std::vector<Frame> edges;
    const std::vector<double> all = speeds();
    for (Frame frame = 1; frame < std::ssize(all); ++frame) {
        if ((all[frame] > 5) != (all[frame - 1] > 5)) {
            edges.push_back(frame);
        }
    }
    ASSERT_EQ(edges.size(), 3);
    EXPECT_EQ(next("car.speed > 5"), edges[0]);
    EXPECT_EQ(next("car.speed > 5"), edges[2]);
    EXPECT_EQ(next("car.speed > 5"), -1);
    EXPECT_EQ(previous("car.speed > 5"), edges[1] - 1);
    EXPECT_EQ(previous("car.speed > 5"), -1);
    EXPECT_EQ(player.frame(), edges[1] - 1);
}

TEST_F(Search, AnEventIsFoundBothWaysByKindOrReasonAndEntity) {
    const Frame stopped = next("has_stopped car");
    EXPECT_THAT(stopped, AllOf(Gt(180), Lt(360)));
    player.seek(600);
    EXPECT_EQ(previous("has_stopped car"), stopped + 1) << "two layers say so, a frame apart";
    EXPECT_EQ(previous("intent car"), -1);
    EXPECT_GT(previous("intent ann"), 30);
    EXPECT_EQ(next("collision"), -1);
}

TEST_F(Search, ACancelledSearchBackLeavesThePlayerWhereItWas) {
    player.seek(600);
    progress.cancel();
    EXPECT_EQ(previous("car.speed < 1"), -1);
    EXPECT_EQ(player.frame(), 600);
}

TEST_F(Search, ABadBreakpointIsRefusedWithASuggestion) {
    EXPECT_THAT(refusalOf("colision"), HasSubstr(R"(did you mean "collision"?)"));
    EXPECT_THAT(refusalOf("cat.speed > 1"), HasSubstr(R"(did you mean "car"?)"));
    EXPECT_THAT(refusalOf("collision vam"), HasSubstr(R"(did you mean "van"?)"));
    EXPECT_THAT(refusalOf("car.speed >"), Not(IsEmpty()));
}

TEST_F(Search, APlotIsFilledInForThePastAndItsCsvReadsBackExactly) {
    Plots plots({orThrow(parsePath(*player.assets(), "car.speed")),
                 orThrow(parsePath(*player.assets(), "ann.seat"))});
    player.seek(300);
    plots.sample(player);
    EXPECT_EQ(plots.firstUnknown(300, 600), 301);
    Player side = orThrow(Player::of(player.run()));
    plots.fill(side, 600, progress);
    EXPECT_EQ(plots.firstUnknown(0, 600), std::nullopt);

    const std::vector<double> all = speeds();
    EXPECT_EQ(plots.rangeOf(0, 0, 600).most, std::ranges::max(all));
    EXPECT_TRUE(std::isnan(plots.rangeOf(1, 0, 30).most)) << "ann has no seat yet";
    std::istringstream csv(plots.csv(100, 100));
    std::string line;
    std::getline(csv, line);
    EXPECT_EQ(line, "frame,time,car.speed,ann.seat");
    for (int cell = 0; cell < 3; ++cell) {
        std::getline(csv, line, ',');
    }
    EXPECT_EQ(std::stod(line), all[100]);
}

TEST_F(Search, TheTimelineIsExportedAsCsvAndAsAChromeTrace) {
    player.seek(600);
    const TempDir dir;
    const std::array entities{idIn(player, "car"), idIn(player, "ann")};
    ASSERT_TRUE(exportTimeline(player.run(), entities, dir / "spans.csv"));
    EXPECT_THAT(contentsOf(dir / "spans.csv"),
                AllOf(HasSubstr("\ncar,Tier,Real,0,601,"), HasSubstr("\nann,Seat,Seat 0 of van,")));

    ASSERT_TRUE(exportTimeline(player.run(), entities, dir / "spans.json"));
    const auto events = nlohmann::json::parse(contentsOf(dir / "spans.json")).at("traceEvents");
    const auto real = std::ranges::find_if(events, [](const auto& one) { return one["name"] == "Real"; });
    ASSERT_NE(real, events.end());
    EXPECT_EQ(real->at("ph"), "X");
    EXPECT_EQ(real->at("dur"), 20'033'333);
    EXPECT_FALSE(exportTimeline(player.run(), entities, dir / "spans.txt"));
}

}  // namespace
}  // namespace backlot::test
