// The memory of a player over a simulated hour of the town sample, beside that of its first ten minutes.

#include "core/formats/open.h"
#include "core/replay/player.h"
#include "tests/bench/peers.h"

namespace backlot::bench {
namespace {

void measure() {
    Progress progress;
    const auto assets =
        orThrow(compileAssets(orThrow(openFile(BACKLOT_TOWN, {}, progress)).setup, Workers(), progress));
    Player player = orThrow(Player::open(assets, {}, progress));
    fmt::print("{:>6} {:>12} {:>8} {:>10} {:>10} {:>15}\n", "Minute", "Resident MB", "Peak MB", "World kB",
               "Events MB", "Keyframe every");
    int first = 0;
    for (int minute = 10; minute <= 60; minute += 10) {
        player.seek(minute * 60 * kFramesPerSecond);
        first = first > 0 ? first : peakMegabytes();
        fmt::print("{:>6} {:>12} {:>8} {:>10} {:>10} {:>15}\n", minute, residentMegabytes(), peakMegabytes(),
                   bytesIn(*player.world()) / 1000, player.events().size() * sizeof(Event) / 1'000'000,
                   player.history().keyframeEvery);
        std::fflush(stdout);
    }
    fmt::print("The hour's peak is {:.2f} times that of its first ten minutes.\n",
               static_cast<double>(peakMegabytes()) / first);
}

}  // namespace
}  // namespace backlot::bench

int main() {
    return backlot::bench::statusOf(backlot::bench::measure);
}
