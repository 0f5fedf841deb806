#include "app/cli/commands.h"
#include "app/cli/live_run.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "core/world/traffic_watch.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

constexpr double kLongestStand = 180;  // s
constexpr double kGive = 0.1;          // m
constexpr std::size_t kFaultsShown = 5;

/// One map, tier and seed.
struct Trial {
    const Scene* scene;
    TierChoice tier;
    std::uint64_t seed;
};

Report reportOf(const Trial& trial, const TrafficWatch& watch, int cycles) {
    const std::string file = trial.scene->file.filename().string();
    const double meanSpeed = watch.metresDriven / std::max(watch.secondsDriven, kFrameSeconds);
    const bool stalled = watch.longestStand > kLongestStand;
    Report report{.failed = stalled || !watch.faults.empty()};
    report.text =
        fmt::format("{:<28} {:<5} {:>4} {:>8} {:>6.1f} m/s {:>6.0f} s {:>6} {:>6}  {}\n", file,
                    keyOf(trial.tier), trial.seed, trial.scene->setup.trafficCount, meanSpeed,
                    watch.longestStand, cycles, watch.faults.size(), report.failed ? "FAILED" : "ok");
    report.text += stalled ? fmt::format("  {}\n", watch.longestStander) : "";
    for (const std::string& fault :
         std::span(watch.faults).first(std::min(watch.faults.size(), kFaultsShown))) {
        report.text += fmt::format("  {}\n", fault);
    }
    report.json = {{"file", file},
                   {"tier", keyOf(trial.tier)},
                   {"seed", trial.seed},
                   {"vehicles", trial.scene->setup.trafficCount},
                   {"mean_speed", rounded(meanSpeed)},
                   {"longest_stand", rounded(watch.longestStand)},
                   {"longest_stander", watch.longestStander},
                   {"hardest_braking", rounded(watch.hardestBraking)},
                   {"hardest_braker", watch.hardestBraker},
                   {"waiting_cycles", cycles},
                   {"faults", Json::Array(watch.faults.begin(), watch.faults.end())},
                   {"passed", !report.failed}};
    return report;
}

Result<Report> play(const Trial& trial, Arguments arguments) {
    constexpr double kDefaultSeconds = 900;
    Scene scene = *trial.scene;
    scene.setup.tier = trial.tier;
    scene.setup.seed = trial.seed;
    arguments.engine.threads = 1;  // The trials share the cores.
    return LiveRun::open(scene, arguments).map([&](LiveRun&& run) {
        TrafficWatch watch(run.assets(), kGive);
        int cycles = 0;
        for (const Frame last = frameAt(arguments.seconds.value_or(kDefaultSeconds));
             run.world.frame < last;) {
            run.step();
            watch.see(run.world, run.events.events());
            for (const Event& event : run.events.events()) {
                cycles +=
                    event.kind == EventKind::Notice && event.because.reason == Why::WaitingCycle ? 1 : 0;
            }
        }
        return reportOf(trial, watch, cycles);
    });
}

/// The map alone, with traffic to suit its lanes: what a scene places may stand for good reason.
Result<Scene> openWithTraffic(Arguments arguments, const std::filesystem::path& file,
                              const Workers& workers) {
    arguments.file = file;
    return openScene(arguments).and_then([&](Scene&& scene) {
        return compileMapOf(scene, workers).map([&](const Map& map) {
            Setup& setup = scene.setup;
            setup = {.map = std::move(setup.map),
                     .trafficCount = static_cast<int>(std::lround(arguments.density * map.laneKm())),
                     .vehicleTypes = std::move(setup.vehicleTypes)};
            return std::move(scene);
        });
    });
}

}  // namespace

Result<Report> soakCommand(const Arguments& arguments) {
    const Workers workers(arguments.engine.threads);
    std::vector<std::filesystem::path> files{arguments.file};
    files.insert(files.end(), arguments.moreFiles.begin(), arguments.moreFiles.end());
    std::vector<Scene> scenes;
    for (const std::filesystem::path& file : files) {
        Result<Scene> scene = openWithTraffic(arguments, file, workers);
        if (!scene) {
            return failure(scene.error());
        }
        scenes.push_back(std::move(*scene));
    }
    std::vector<Trial> trials;
    for (const Scene& scene : scenes) {
        for (const TierChoice tier : arguments.tiers) {
            for (int count = 0; count < arguments.seeds; ++count) {
                trials.push_back({&scene, tier, arguments.seed.value_or(1) + count});
            }
        }
    }
    std::vector<Result<Report>> results(trials.size());
    workers.forEach(trials.size(),
                    [&](std::size_t index) { results[index] = play(trials[index], arguments); });

    Report report{.text = fmt::format("{:<28} {:<5} {:>4} {:>8} {:>10} {:>8} {:>6} {:>6}\n", "Map", "Tier",
                                      "Seed", "Vehicles", "Speed", "Stand", "Cycles", "Faults")};
    Json::Array runs;
    for (Result<Report>& result : results) {
        if (!result) {
            return failure(result.error());
        }
        report.text += result->text;
        report.failed |= result->failed;
        runs.emplace_back(std::move(result->json));
    }
    report.json = {{"passed", !report.failed}, {"runs", std::move(runs)}};
    return report;
}

}  // namespace backlot::cli
