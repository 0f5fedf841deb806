#pragma once

#include "core/base/error.h"
#include "tests/support/process.h"

#include <fmt/core.h>

#include <ctime>
#include <iterator>
#include <stdexcept>

// What the benchmarks share.

namespace backlot::bench {

template <class T>
T orThrow(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().text());
    }
    return std::move(*result);
}

/// This thread's own time, which leaves out that for which other programs had its core.
inline constexpr clockid_t kThreadClock = CLOCK_THREAD_CPUTIME_ID;

/// By default by the wall clock, as SUMO times itself.
template <class Work>
double secondsFor(Work&& work, clockid_t clock = CLOCK_MONOTONIC) {
    const auto now = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
    };
    const double start = now();
    work();
    return now() - start;
}

inline int megabytesUnder(std::string_view key) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != key;) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return static_cast<int>(kibibytes * 1024 / 1e6);
}

inline int peakMegabytes() {
    return megabytesUnder("VmHWM:");
}

inline int residentMegabytes() {
    return megabytesUnder("VmRSS:");
}

/// The whole of a benchmark's `main`.
template <class Work>
int statusOf(Work&& work) {
    try {
        work();
        return 0;
    } catch (const std::exception& exception) {
        fmt::print(stderr, "error: {}\n", exception.what());
        return 1;
    }
}

/// A folder in the build tree for a peer's files, which stay there to be looked at.
inline std::filesystem::path peerFolder(const std::filesystem::path& program) {
    auto folder = std::filesystem::absolute(program).parent_path().parent_path() / "peers" / program.stem();
    std::filesystem::create_directories(folder);
    return folder;
}

/// Runs one of SUMO's programs, whose words are parted by spaces, and returns what it prints.
inline std::string runSumoProgram(const std::string& line, const std::filesystem::path& folder) {
    std::istringstream stream(line + " --xml-validation never");  // Or it may fetch schemas.
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const test::Finished finished = test::runProgram(words, folder);
    if (finished.status != 0) {
        throw std::runtime_error(
            fmt::format("{} failed with status {}: {}", words[0], finished.status, finished.err));
    }
    return finished.out;
}

}  // namespace backlot::bench
