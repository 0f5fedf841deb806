#include "core/base/platform.h"

#include <gmock/gmock.h>

#include <thread>

namespace backlot {
namespace {

using Answer = std::vector<std::byte>;

std::string outcomeOf(const std::function<Answer()>& work, const Progress& progress = {}) {
    const Result<Answer> answer = runApart(work, {.seconds = 1, .bytes = 64 << 20}, progress);
    return answer ? std::to_string(answer->size()) + " bytes" : answer.error().cause;
}

Answer sleepLong() {
    std::this_thread::sleep_for(std::chrono::minutes(5));
    return {};
}

TEST(Apart, GivesAnAnswerLargerThanAPipeHolds) {
    EXPECT_EQ(outcomeOf([] { return Answer(3'000'000); }), "3000000 bytes");
}

TEST(Apart, ACrashAHangOrGreedIsOnlyAnError) {
    EXPECT_EQ(outcomeOf([]() -> Answer { std::abort(); }), "its reader crashed");
    EXPECT_EQ(outcomeOf(sleepLong), "its reader took over 1 s, which is the limit");
    // A sanitizer's allocator ends the process in place of throwing.
    EXPECT_THAT(outcomeOf([] { return Answer(std::size_t{1} << 30); }),
                testing::AnyOf("its reader ran out of memory", "its reader crashed"));
}

TEST(Apart, CanBeCancelled) {
    Progress progress;
    progress.cancel();
    EXPECT_EQ(outcomeOf(sleepLong, progress), kCancelled);
}

}  // namespace
}  // namespace backlot
