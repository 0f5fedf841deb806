// The cost of a unit when a crowd converges, beside DetourCrowd.

#include "tests/bench/crowd/scenes.h"
#include "tests/bench/peers.h"

#include <numeric>

namespace backlot::bench {
namespace {

// Units along a side of the lattice: about 50,000, 500,000 and 5,000.
constexpr int kOurSide = 224;
constexpr int kVastSide = 708;
constexpr int kPeerSide = 71;

/// The rows take turns of this many frames, so that a machine whose speed drifts slows them all alike.
constexpr int kTurn = 20;

struct Row {
    std::string_view name;
    std::unique_ptr<Convergence> run;
    clockid_t clock = kThreadClock;
    std::vector<double> frameSeconds;

    double mean() const { return std::reduce(frameSeconds.begin(), frameSeconds.end()) / kFrames; }
    /// Once they are sorted, slowest first.
    double percentile99() const { return frameSeconds[kFrames / 100]; }
};

void timeInTurns(std::span<Row> rows) {
    for (int turn = 0; turn < kFrames / kTurn; ++turn) {
        for (Row& row : rows) {
            for (int frame = 0; frame < kTurn; ++frame) {
                row.frameSeconds.push_back(secondsFor([&] { row.run->step(); }, row.clock));
            }
        }
    }
}

/// Returns the seconds that a unit costs in a frame.
double printRow(Row& row) {
    const std::vector<Disc> units = row.run->units();
    const double perUnit = row.mean() / static_cast<double>(units.size());
    std::ranges::sort(row.frameSeconds, std::greater());
    fmt::print("{:<22} {:>7} {:>11.2f} {:>10.2f} {:>10.3f} {:>13.1f}%\n", row.name, units.size(),
               row.mean() * 1e3, row.percentile99() * 1e3, perUnit * 1e6,
               overlapsOf(units).percentile99 * 100);
    return perUnit;
}

/// The whole process's peak, with the map, the navmesh and the flow fields. It must be the first to run.
double bytesForEachOfAVastCrowd() {
    const int before = peakMegabytes();
    const std::unique_ptr<Convergence> run = converge(kVastSide, 1);
    for (int frame = 0; frame < kFrames / 2; ++frame) {
        run->step();
    }
    return (peakMegabytes() - before) * 1e6 / square(kVastSide);
}

void compare() {
    fmt::print(
        "Units of radius {} m on a {} m lattice walk to its centre at {} m/s for {} frames.\n"
        "Overlap is each unit's deepest at the last frame, as a share of its diameter.\n"
        "The rows take turns. One thread is timed by its processor time, and two by the wall clock.\n\n",
        kRadius, kSpacing, kSpeed, kFrames);
    fmt::print("{:<22} {:>7} {:>11} {:>10} {:>10} {:>14}\n", "", "Units", "ms a frame", "ms, 99th",
               "µs a unit", "Overlap, 99th");
    std::fflush(stdout);
    const double bytes = bytesForEachOfAVastCrowd();
    std::array rows{Row{"Backlot, 1 thread", converge(kOurSide, 1)},
                    Row{"Backlot, 2 threads", converge(kOurSide, 2), CLOCK_MONOTONIC},
                    Row{"DetourCrowd", convergeWithDetourCrowd(kPeerSide)},
                    Row{"A goal that moves", chaseGoal(kOurSide)},
                    Row{"A free march", march(kOurSide)},
                    Row{"A jam at a gate", jam(kOurSide)},
                    Row{"Ten times as many", converge(kVastSide, 1)},
                    Row{"The same, 2 threads", converge(kVastSide, 2), CLOCK_MONOTONIC}};
    timeInTurns(rows);
    std::array<double, rows.size()> costs{};
    std::ranges::transform(rows, costs.begin(), printRow);
    const auto [one, two, peer, moving, marching, jammed, vast, vastOnTwo] = costs;
    fmt::print(
        "\nOn one thread a unit costs 1/{:.0f} of what it costs DetourCrowd, and 1/{:.0f} while the goal "
        "moves.\n"
        "The slowest frame in a hundred costs {:.2f} times the mean, and {:.2f} times while the goal moves.\n"
        "Two threads are {:.2f} times as fast as one. A jam costs {:.2f} times a march.\n"
        "Ten times as many units cost {:.1f} times as much, and take {:.0f} bytes each.\n"
        "Two threads step them at {:.2f} times real time.\n",
        peer / one, peer / moving, rows[0].percentile99() / rows[0].mean(),
        rows[3].percentile99() / rows[3].mean(), one / two, jammed / marching, 10 * vast / one, bytes,
        kFrameSeconds / (vastOnTwo * square(kVastSide)));
}

}  // namespace
}  // namespace backlot::bench

int main() {
    return backlot::bench::statusOf(backlot::bench::compare);
}
