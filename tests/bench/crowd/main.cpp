// The cost of a unit when a crowd converges, beside DetourCrowd.

#include "core/world/simulation.h"
#include "tests/bench/crowd/converge.h"
#include "tests/bench/peers.h"

#include <numeric>

namespace backlot::bench {
namespace {

// Units along a side of the lattice: about 50,000 and 5,000.
constexpr int kOurSide = 224;
constexpr int kPeerSide = 71;

std::shared_ptr<const Assets> convergeAssets() {
    const double half = kOurSide * kSpacing / 2;
    Setup setup;
    setup.map.ground = Bounds{Vec2(-half), Vec2(half)}.grown(20);
    setup.crowds.push_back({.id = "crowd",
                            .count = kOurSide * kOurSide,
                            .area = {{-half, -half}, {half, -half}, {half, half}, {-half, half}},
                            .radius = kRadius,
                            .speed = kSpeed,
                            .goal = Place{}});
    Progress progress;
    return orThrow(compileAssets(std::move(setup), Workers(), progress));
}

/// A step is that of the whole world, with the flow fields that it makes on the way.
class BacklotConvergence : public Convergence {
public:
    explicit BacklotConvergence(int threads)
        : simulation_(orThrow(Simulation::create(convergeAssets(), {.threads = threads}))) {
        Progress progress;
        world_ = orThrow(simulation_.start(events_, progress));
    }

    void step() override { simulation_.step(world_, {}, events_); }

    std::vector<Disc> units() override {
        std::vector<Disc> discs;
        discs.reserve(world_.crowd.size());
        for (std::size_t row = 0; row < world_.crowd.size(); ++row) {
            discs.push_back({world_.crowd.positionAt(row), world_.crowd.radiusAt(row)});
        }
        return discs;
    }

private:
    Simulation simulation_;
    EventSink events_;
    World world_;
};

struct Row {
    std::string_view name;
    std::unique_ptr<Convergence> run;
    clockid_t clock = kThreadClock;
    std::vector<double> frameSeconds;
};

/// The rows take turns frame by frame, so that a machine whose speed drifts slows them all alike.
void timeInTurns(std::span<Row> rows) {
    for (int frame = 0; frame < kFrames; ++frame) {
        for (Row& row : rows) {
            row.frameSeconds.push_back(secondsFor([&] { row.run->step(); }, row.clock));
        }
    }
}

/// Returns the seconds that a unit costs in a frame.
double printRow(Row& row) {
    const std::vector<Disc> units = row.run->units();
    const double mean = std::reduce(row.frameSeconds.begin(), row.frameSeconds.end()) / kFrames;
    const double perUnit = mean / static_cast<double>(units.size());
    std::ranges::sort(row.frameSeconds, std::greater());
    fmt::print("{:<20} {:>7} {:>11.2f} {:>12.2f} {:>10.3f} {:>13.1f}%\n", row.name, units.size(), mean * 1e3,
               row.frameSeconds[kFrames / 100] * 1e3, perUnit * 1e6, overlapsOf(units).percentile99 * 100);
    return perUnit;
}

void compare() {
    fmt::print(
        "Units of radius {} m on a {} m lattice walk to its centre at {} m/s for {} frames.\n"
        "Overlap is each unit's deepest at the last frame, as a share of its diameter.\n"
        "The rows take turns. One thread is timed by its processor time, and two by the wall clock.\n\n",
        kRadius, kSpacing, kSpeed, kFrames);
    fmt::print("{:<20} {:>7} {:>11} {:>12} {:>10} {:>14}\n", "", "Units", "ms a frame", "ms, 99th",
               "µs a unit", "Overlap, 99th");
    std::fflush(stdout);
    std::array rows{Row{"Backlot, 1 thread", std::make_unique<BacklotConvergence>(1)},
                    Row{"Backlot, 2 threads", std::make_unique<BacklotConvergence>(2), CLOCK_MONOTONIC},
                    Row{"DetourCrowd", convergeWithDetourCrowd(kPeerSide)}};
    timeInTurns(rows);
    const double one = printRow(rows[0]);
    const double two = printRow(rows[1]);
    const double peer = printRow(rows[2]);
    fmt::print("\nOn one thread a unit costs 1/{:.0f} of what it costs DetourCrowd. Two threads are {:.2f} "
               "times as fast as one.\n",
               peer / one, one / two);
}

}  // namespace
}  // namespace backlot::bench

int main() {
    try {
        backlot::bench::compare();
        return 0;
    } catch (const std::exception& exception) {
        fmt::print(stderr, "error: {}\n", exception.what());
        return 1;
    }
}
