// 100,000 vehicles in a grid city with the default tiers, beside the real time that they simulate.

#include "core/scene/grid.h"
#include "core/scene/scene.h"
#include "core/world/simulation.h"
#include "tests/bench/peers.h"

namespace backlot::bench {
namespace {

constexpr GridOptions kCity{.size = 95, .spacing = 200, .lanes = 2};
constexpr int kVehicles = 100'000;
constexpr int kWarmUpSeconds = 40;
constexpr int kTimedSeconds = 10;

void measure() {
    Setup setup = sceneOf(orThrow(generateGrid(kCity))).setup;
    setup.trafficCount = kVehicles;
    Progress progress;
    const auto assets = orThrow(compileAssets(std::move(setup), Workers(), progress));
    EventSink events;
    World world = orThrow(orThrow(Simulation::create(assets, {})).start(events, progress));
    fmt::print("{0} x {0} signalled junctions, {1} vehicles; {2} s timed after {3} s of warm-up\n\n",
               kCity.size, world.driving.ambientCount, kTimedSeconds, kWarmUpSeconds);
    fmt::print("{:<8} {:>11} {:>16} {:>12}\n", "Threads", "ms a frame", "Times real time", "Speed (m/s)");
    for (const int threads : {2, 1}) {
        Simulation simulation = orThrow(Simulation::create(assets, {.threads = threads}));
        const auto stepUntil = [&](Frame last) {
            while (world.frame < last) {
                simulation.step(world, {}, events);
            }
        };
        stepUntil(std::max(frameAt(kWarmUpSeconds), world.frame + kFramesPerSecond));
        const double seconds = secondsFor([&] { stepUntil(world.frame + frameAt(kTimedSeconds)); });
        double speeds = 0;
        for (const Vehicle& vehicle : world.vehicles) {
            speeds += vehicle.speed;
        }
        fmt::print("{:<8} {:>11.1f} {:>16.2f} {:>12.1f}\n", threads, 1000 * seconds / frameAt(kTimedSeconds),
                   kTimedSeconds / seconds, speeds / world.driving.ambientCount);
    }

    const auto [real, dummy, far] = world.tierCounts();
    fmt::print("\n{} real, {} dummy and {} far. At most {} MB were resident.\n", real, dummy, far,
               peakMegabytes());
}

}  // namespace
}  // namespace backlot::bench

int main() {
    return backlot::bench::statusOf(backlot::bench::measure);
}
