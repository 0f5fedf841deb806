// Vehicle updates a second in a grid city, on one thread, beside SUMO.

#include "core/scene/scene.h"
#include "core/world/inspect.h"
#include "core/world/simulation.h"
#include "tests/bench/peers.h"
#include "tests/bench/traffic/grid_city.h"

namespace backlot::bench {
namespace {

TrafficFigures measureBacklot() {
    Setup setup = sceneOf(orThrow(generateGrid(kGridCity))).setup;
    setup.trafficCount = kVehicles;
    setup.tier = TierChoice::Dummy;
    Progress progress;
    const auto assets = orThrow(compileAssets(std::move(setup), Workers(), progress));
    Simulation simulation = orThrow(Simulation::create(assets, {.threads = 1}));
    EventSink events;
    World world = orThrow(simulation.start(events, progress));
    const auto stepOneSecond = [&] {
        for (int i = 0; i < kFramesPerSecond; ++i) {
            simulation.step(world, {}, events);
        }
    };
    for (int second = 0; second < kWarmUpSeconds; ++second) {
        stepOneSecond();
    }

    double seconds = 0;
    double seen = 0;
    double speeds = 0;
    double standing = 0;
    for (int second = 0; second < kTimedSeconds; ++second) {
        seconds += secondsFor(stepOneSecond);
        for (const Pose& pose : posesIn(*assets, world)) {
            seen += 1;
            speeds += pose.speed;
            standing += pose.speed < kStanding ? 1 : 0;
        }
    }
    return {seen * kFramesPerSecond / seconds, seen / kTimedSeconds, speeds / seen, standing / seen};
}

void printRow(std::string_view name, const TrafficFigures& figures) {
    fmt::print("{:<8} {:>16.0f} {:>12.3f} {:>9.0f} {:>11.1f} {:>8.0f}%\n", name, figures.updatesPerSecond,
               1e6 / figures.updatesPerSecond, figures.vehicles, figures.meanSpeed,
               figures.shareStanding * 100);
    std::fflush(stdout);
}

void compare(const std::filesystem::path& folder) {
    fmt::print(
        "{0} x {0} signalled junctions {1} m apart, {2} lanes each way; one thread, 30 steps a second;\n"
        "{3} s timed after {4} s of warm-up\n\n",
        kGridCity.size, kGridCity.spacing, kGridCity.lanes, kTimedSeconds, kWarmUpSeconds);
    fmt::print("{:<8} {:>16} {:>12} {:>9} {:>11} {:>9}\n", "", "Updates a second", "µs an update", "Vehicles",
               "Speed (m/s)", "Standing");
    const TrafficFigures ours = measureBacklot();
    printRow("Backlot", ours);
    const TrafficFigures theirs = measureSumo(folder);
    printRow("SUMO", theirs);

    constexpr double kJammed = 4;  // m/s; both sides flow at about 6
    for (const TrafficFigures& side : {ours, theirs}) {
        if (side.vehicles < 0.98 * kVehicles || side.meanSpeed < kJammed) {
            throw std::runtime_error("one side lacks vehicles or is jammed, so a ratio would mean nothing");
        }
    }
    fmt::print("\nBacklot makes {:.1f} times SUMO's updates a second.\n",
               ours.updatesPerSecond / theirs.updatesPerSecond);
}

}  // namespace
}  // namespace backlot::bench

int main(int, char** argv) {
    return backlot::bench::statusOf([&] { backlot::bench::compare(backlot::bench::peerFolder(argv[0])); });
}
