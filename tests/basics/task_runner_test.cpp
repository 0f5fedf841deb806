#include "core/tasks/task_runner.h"

#include <gmock/gmock.h>

namespace backlot {
namespace {

using testing::ElementsAre;

NAMED_ENUM(CountState, Low, High)

/// Counts up to the goal that its parent writes.
struct Count {
    using State = CountState;
    std::int32_t goal = 0;
    std::int32_t reached = 0;
    static const RecordType kType;
    static const TaskType kTask;
};

struct Boss {
    using State = CountState;
    std::int32_t goal = 0;
    static const RecordType kType;
    static const TaskType kTask;
};

Step updateCount(Count& self, TaskRunner&) {
    if (++self.reached >= self.goal) {
        return done(Why::Arrived);
    }
    return self.reached == 2 ? go(CountState::High, Why::PullsAway) : stay();
}

Step updateBoss(Boss& self, TaskRunner& runner) {
    if (runner.childOutcome() == Outcome::Done) {
        return done(Why::HasStopped);
    }
    if (self.goal > 0) {
        runner.child<Count>().goal = self.goal;
    }
    return stay();
}

constexpr Field kCountFields[] = {FIELD(Count, goal, "Goal"), FIELD(Count, reached, "Count")};
constexpr Field kBossFields[] = {FIELD(Boss, goal, "Goal")};
constexpr Transition kCountTransitions[] = {{CountState::Low, CountState::High}};
DESCRIBE_RECORD(Count, kCountFields);
DESCRIBE_RECORD(Boss, kBossFields);
const TaskType Count::kTask = describeTask<Count, TaskRunner, updateCount>(kCountTransitions);
const TaskType Boss::kTask = describeTask<Boss, TaskRunner, updateBoss>({});

class Tasks : public testing::Test {
protected:
    /// What happened since the last call, as "LAYER KIND REASON".
    std::vector<std::string> story() {
        std::vector<std::string> lines;
        for (const Event& event : sink.events()) {
            lines.push_back(std::to_string(event.layer) + " " + keyOf(event.kind) + " " +
                            keyOf(event.because.reason));
        }
        sink.begin(sink.frame() + 1);
        return lines;
    }

    Boss& startBoss() {
        auto* boss = static_cast<Boss*>(runner.prepare(Boss::kTask));
        runner.resume(Why::OrderedToGo);
        return *boss;
    }

    std::array<const TaskType*, 2> list{&Boss::kTask, &Count::kTask};
    TaskStack stack;
    EventSink sink;
    TaskRunner runner{list, stack, {EntityKind::Vehicle, 0, 0}, sink};
};

TEST_F(Tasks, EachChangeIsRecordedWithItsReason) {
    startBoss().goal = 3;
    EXPECT_EQ(runner.run(), Outcome::Running);
    EXPECT_THAT(story(), ElementsAre("0 task_started ordered_to_go", "1 task_started parent_asked"));
    runner.run();
    EXPECT_THAT(story(), ElementsAre("1 transition pulls_away"));
    runner.run();
    EXPECT_THAT(story(), ElementsAre("1 task_ended arrived"));
    EXPECT_EQ(runner.run(), Outcome::Done);
    EXPECT_THAT(story(), ElementsAre("0 task_ended has_stopped"));
}

TEST_F(Tasks, AParentRewritesItsChildsGoalBeforeTheChildRuns) {
    Boss& boss = startBoss();
    boss.goal = 100;
    runner.run();
    boss.goal = 2;
    runner.run();
    EXPECT_EQ(findTask<Count>(list, stack), nullptr);
    EXPECT_EQ(story().back(), "1 task_ended arrived");
}

TEST_F(Tasks, AChildThatIsNotAskedForIsAborted) {
    Boss& boss = startBoss();
    boss.goal = 100;
    runner.run();
    story();
    boss.goal = 0;
    runner.run();
    EXPECT_THAT(story(), ElementsAre("1 task_ended parent_moved_on"));
}

TEST_F(Tasks, AnAbortUnwindsFromTheLeafAndLeavesNoByteBehind) {
    startBoss().goal = 100;
    runner.run();
    story();
    runner.abort(Why::RemovedByOrder);
    EXPECT_THAT(story(), ElementsAre("1 task_ended removed_by_order", "0 task_ended removed_by_order"));
    EXPECT_THAT(stack.memory, testing::Each(std::byte{0}));
}

}  // namespace
}  // namespace backlot
