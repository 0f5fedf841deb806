// This program is linked so that the pipeline's calls to releaseAll come here first.

#include "core/peds/boarding/reservations.h"
#include "core/replay/explore/explorer.h"
#include "core/scene/scene_file.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

#include <atomic>

namespace backlot::test {

bool realReleaseAll(const People& people,
                    const Ped& ped) asm("__real__ZN7backlot10releaseAllERKNS_6PeopleERKNS_3PedE");
bool plantedReleaseAll(const People& people,
                       const Ped& ped) asm("__wrap__ZN7backlot10releaseAllERKNS_6PeopleERKNS_3PedE");

namespace {

using namespace testing;
using namespace explore;

std::atomic<bool> leaksOnCancel = false;

class Explore : public Test {
protected:
    Explore() { leaksOnCancel = true; }

    /// Two cars, three peds, traffic and a crowd, of which a leak needs little.
    static Plan planOfBusyStreet() {
        Scene scene = sceneIn(sourceDir() / "samples/boarding-blocked-door.scene.json");
        const backlot::Setup more = setupWith(R"("peds": [{"id": "third", "at": [32, -5]}],
            "vehicles": [{"id": "van", "type": "van", "at": [30, -9]}],
            "crowds": [{"id": "folk", "count": 5, "area": [[-40, 8], [-30, 12]]}],
            "script": [{"time": 4, "actor": "third", "do": "enter", "vehicle": "van"}])");
        scene.setup.peds.push_back(more.peds[0]);
        scene.setup.vehicles.push_back(more.vehicles[0]);
        scene.setup.script.push_back(more.script[0]);
        scene.setup.crowds = more.crowds;
        scene.setup.trafficCount = 2;
        Progress progress;
        return orThrow(makePlan(std::move(scene), {.seconds = 12, .seeds = 1, .every = 20}, progress));
    }

    Exploration run(Shard shard = {}, int threads = 1) {
        Progress progress;
        return orThrow(explore::explore(plan, shard, threads, progress));
    }

    Plan plan = planOfBusyStreet();
};

TEST_F(Explore, WithoutTheBugEveryAxisIsSweptAndNothingFails) {
    leaksOnCancel = false;
    const Results results = run().results;
    EXPECT_THAT(results.failures, IsEmpty());
    EXPECT_EQ(results.count(explore::Outcome::NotRun), 0);
    EXPECT_GT(results.count(explore::Outcome::Diverted), 10);
    for (const char* title : {"Seed", "Tier", "Type of van", "Seat of third at 4 s", "first: Cancel"}) {
        EXPECT_THAT(results.rows, Contains(testing::Field(&MatrixRow::title, title)));
    }
}

TEST_F(Explore, ALeakOnCancelShrinksToOnePedOneVehicleAndOneFault) {
    const Exploration found = run();
    ASSERT_THAT(found.results.failures, SizeIs(1));
    EXPECT_EQ(found.results.failures[0].key, "orphan_reservation-cancel") << found.results.failures[0].text;
    const backlot::Setup least = orThrow(readScene(sceneText(found.scenes[0]))).setup;
    EXPECT_THAT(least.peds, SizeIs(1));
    EXPECT_THAT(least.vehicles, SizeIs(1));
    EXPECT_THAT(least.crowds, IsEmpty());
    EXPECT_EQ(least.trafficCount, 0);
    EXPECT_THAT(least.script, ElementsAre(testing::Field(&Command::action, Action::Enter),
                                          testing::Field(&Command::action, Action::Cancel)));

    for (const bool planted : {true, false}) {
        leaksOnCancel = planted;
        Play play(least);
        play.run(found.results.failures[0].seconds);
        EXPECT_EQ(play.reported(Why::OrphanReservation), planted);
    }
}

TEST_F(Explore, ShardsMergeToTheResultOfOneRunOnAnyThreads) {
    const Results whole = run({}, 2).results;
    const TempDir dir;
    Results merged = run({2, 3}).results;
    for (const int index : {0, 1}) {
        const auto file = dir.write("shard.json", resultsText(run({index, 3}).results));
        ASSERT_TRUE(merge(merged, orThrow(loadResults(file))));
    }
    EXPECT_EQ(resultsText(merged), resultsText(whole));
    EXPECT_FALSE(merge(merged, whole)) << "its runs are there already";
}

}  // namespace

bool plantedReleaseAll(const People& people, const Ped& ped) {
    const bool cancelled =
        ped.intent.state == IntentState::Aborted && ped.intent.because.reason == Why::OrderCancelled;
    return !(leaksOnCancel && cancelled) && realReleaseAll(people, ped);
}

}  // namespace backlot::test
