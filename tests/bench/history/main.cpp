// What history costs over ten minutes of the town sample, beside the same steps without it.

#include "core/base/random.h"
#include "core/formats/open.h"
#include "core/replay/player.h"
#include "tests/bench/peers.h"

namespace backlot::bench {
namespace {

constexpr Frame kLast = 600 * kFramesPerSecond;
constexpr int kSeeks = 200;

void measureSeeks(Player& player, double stepSeconds) {
    int steps = 0;
    player.onStep = [&](const StepProfile* simulated) { steps += simulated ? 1 : 0; };
    const Frame recent = HistoryOptions().recentFrames;
    const double back = secondsFor([&] {
        while (player.frame() > kLast - recent) {
            player.seek(player.frame() - 1);
        }
    });
    fmt::print("{} steps back take {:.3f} ms each, and simulate {} steps.\n", recent, 1000 * back / recent,
               steps);

    Random random(1, {}, 0, "choose a frame");
    double total = 0;
    double worst = 0;
    int most = 0;
    for (int seek = 0; seek < kSeeks; ++seek) {
        steps = 0;
        const double seconds = secondsFor([&] { player.seek(static_cast<Frame>(random.below(kLast))); });
        total += seconds;
        worst = std::max(worst, seconds);
        most = std::max(most, steps);
    }
    fmt::print(
        "{} seeks take {:.0f} ms on average and {:.0f} at worst, which is {:.1f} and {:.1f} mean steps. "
        "The longest simulates {} steps.\n",
        kSeeks, 1000 * total / kSeeks, 1000 * worst, total / kSeeks / stepSeconds, worst / stepSeconds, most);
}

void measure() {
    Progress progress;
    const auto assets =
        orThrow(compileAssets(orThrow(openFile(BACKLOT_TOWN, {}, progress)).setup, Workers(), progress));
    Player player = orThrow(Player::open(assets, {}, progress));
    Simulation bare = orThrow(Simulation::create(assets, {}));
    World world = *player.world();
    EventSink events;
    double with = 0;
    double without = 0;
    // They take turns each second, so that each has warm caches and both meet the same drift.
    for (Frame until = kFramesPerSecond; until <= kLast; until += kFramesPerSecond) {
        with += secondsFor([&] { player.seek(until); });
        without += secondsFor([&] {
            while (world.frame < until) {
                bare.step(world, {}, events);
            }
        });
    }
    if (hashOf(world) != player.hash()) {
        throw std::runtime_error("the two runs differ");
    }
    const HistoryStats history = player.history();
    fmt::print("A step takes {:.2f} ms with history and {:.2f} ms without: {:+.1f}%.\n", 1000 * with / kLast,
               1000 * without / kLast, 100 * (with / without - 1));
    fmt::print("History holds {} MB of its {} MB, with a keyframe every {} frames and {} events.\n",
               (history.bytes + history.otherBytes) / 1'000'000, history.budget / 1'000'000,
               history.keyframeEvery, player.events().size());
    measureSeeks(player, without / kLast);
    fmt::print("At most {} MB were resident.\n", peakMegabytes());
}

}  // namespace
}  // namespace backlot::bench

int main() {
    return backlot::bench::statusOf(backlot::bench::measure);
}
