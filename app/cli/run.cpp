#include "app/cli/commands.h"
#include "app/cli/live_run.h"
#include "app/cli/opening.h"
#include "app/cli/run_outcome.h"
#include "app/cli/state_file.h"
#include "app/cli/trace_file.h"
#include "core/replay/recording/recorder.h"
#include "core/scene/files.h"

#include <fmt/core.h>

#include <chrono>

namespace backlot::cli {
namespace {

Result<> checkOutputs(const Arguments& arguments, const Scene& scene) {
    return checkOutput(arguments.trace, scene)
        .and_then([&] { return checkOutput(arguments.junit, scene); })
        .and_then([&] { return checkOutput(arguments.record, scene); })
        .and_then([&] { return checkOutput(arguments.saveState, scene); });
}

Result<LiveRun> openRun(Scene& scene, const Arguments& arguments, const RunIdentity& identity) {
    if (arguments.loadState.empty()) {
        return LiveRun::open(scene, arguments);
    }
    if (!scene.expectations.empty()) {
        scene.expectations.clear();
        scene.warnings.push_back(
            {scene.file.string(), "expect", "not judged, because the run does not start at frame 0"});
    }
    return loadState(arguments.loadState, identity).and_then([&](World saved) {
        return LiveRun::open(scene, arguments, std::move(saved));
    });
}

Result<RunOutcome> play(LiveRun& run, const Scene& scene, const Arguments& arguments) {
    Result<ExpectationTracker> tracker = ExpectationTracker::create(scene.expectations);
    if (!tracker) {
        return failure(locate(scene, tracker.error()));
    }
    TraceFile trace(arguments);
    std::optional<Recorder> recorder;
    Result<> written = trace.flush();
    if (written && !arguments.record.empty()) {
        written = Recorder::create(arguments.record, run.assets(), scene.expectations, hashOf(run.world))
                      .map([&](Recorder&& made) { recorder.emplace(std::move(made)); });
    }
    if (written) {
        printWarnings(scene);
    }
    RunOutcome outcome;
    const Frame last = run.world.frame + frameAt(*arguments.seconds);
    while (written) {
        tracker->observe(run.assets(), run.world);
        std::ranges::copy_if(run.events.events(), std::back_inserter(outcome.violations),
                             [](const Event& event) { return event.kind == EventKind::Violation; });
        written = trace.add(run.assets(), run.world).and_then([&] {
            return recorder ? recorder->add(run.world, run.events.events(), {}) : Result<>();
        });
        if (run.world.frame == last) {
            break;
        }
        const auto before = std::chrono::steady_clock::now();
        run.step();
        const std::chrono::duration<float, std::milli> taken = std::chrono::steady_clock::now() - before;
        outcome.stepMs.push_back(taken.count());
    }
    outcome.expectations = tracker->outcomes(run.assets(), run.world);
    return written.and_then([&] { return trace.flush(); })
        .and_then([&] { return recorder ? recorder->flush() : Result<>(); })
        .map([&] { return std::move(outcome); });
}

/// A comparison with an absent value is false, so a slip of the pen can make a test that never fails.
void warnOfUnseenFields(const Scene& scene, std::span<const ExpectationOutcome> outcomes) {
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        for (const std::string& path : outcomes[i].neverSeen) {
            const Error warning =
                locate(scene, {{},
                               fmt::format("expect[{}].that", i),
                               path + " never had a value: is it spelt as in the inspector?"});
            fmt::print(stderr, "warning: {}\n", warning.text());
        }
    }
}

}  // namespace

Result<Report> runCommand(const Arguments& arguments) {
    Result<Scene> scene = openShapedScene(arguments);
    if (!scene) {
        return failure(scene.error());
    }
    const bool usesState = !arguments.loadState.empty() || !arguments.saveState.empty();
    const RunIdentity identity = usesState ? identityOf(scene->setup) : RunIdentity();
    Result<LiveRun> run =
        checkOutputs(arguments, *scene).and_then([&] { return openRun(*scene, arguments, identity); });
    if (!run) {
        return failure(run.error());
    }
    const Result<RunOutcome> outcome = play(*run, *scene, arguments);
    if (!outcome) {
        return failure(outcome.error());
    }
    warnOfUnseenFields(*scene, outcome->expectations);
    Result<> written;
    if (!arguments.saveState.empty()) {
        written = saveState(arguments.saveState, identity, run->world);
    }
    if (written && !arguments.junit.empty()) {
        written = replaceFile(arguments.junit,
                              junitOf(*outcome, run->assets(), arguments.file.filename().string()));
    }
    return written.map([&] { return reportOf(*outcome, run->assets(), run->world); });
}

}  // namespace backlot::cli
