// The commands that compare and cut runs: verify, diff and cut.

#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "app/cli/played_run.h"
#include "core/replay/compare.h"
#include "core/replay/recording/recorder.h"
#include "core/replay/recording/recording.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

Report describe(const std::optional<RunDifference>& difference, Frame first, Frame last) {
    Report report{{{"identical", !difference}, {"first_difference", {}}, {"from", first}, {"frames", last}},
                  fmt::format("Identical from frame {} to {}.\n", first, momentText(last)),
                  difference.has_value()};
    if (difference) {
        report.json[1].second =
            Json::Object{{"frame", difference->frame},
                         {"entity", difference->entity.empty() ? Json() : Json(difference->entity)},
                         {"field", difference->field},
                         {"values", difference->values}};
        report.text = "They first differ at " + difference->text() + "\n";
    }
    return report;
}

}  // namespace

Result<Report> verifyCommand(const Arguments& arguments) {
    if (!isRecordingFile(arguments.file)) {
        return failure(Error{arguments.file.string(), {}, "is no recording; `run --record` writes one"});
    }
    return PlayedRun::open(arguments).and_then([&](const PlayedRun& run) {
        printWarnings(run.scene);
        Progress progress;
        const Run& recorded = run.player.run();
        if (const std::optional<Frame> damaged = recorded.recording->firstDamage()) {
            fmt::print(stderr, "warning: {}: frame {}: the poses or the keyframe stored there are damaged\n",
                       arguments.file.string(), *damaged);
        }
        return verify(recorded, arguments.engine, progress)
            .map([&](const std::optional<RunDifference>& difference) {
                return describe(difference, recorded.first, recorded.recordedThrough);
            });
    });
}

Result<Report> diffCommand(const Arguments& arguments) {
    Arguments others = arguments;
    others.file = arguments.moreFiles.at(0);
    Result<PlayedRun> one = PlayedRun::open(arguments);
    Result<PlayedRun> other =
        one.and_then([&](const PlayedRun& /*opened*/) { return PlayedRun::open(others); });
    if (!other) {
        return failure(other.error());
    }
    const Frame first = std::max(one->player.run().first, other->player.run().first);
    Frame last = std::max(one->last, other->last);
    for (const PlayedRun* run : {&*one, &*other}) {
        last = run->isRecording() && !arguments.seconds ? std::min(last, run->last) : last;
        last = run->player.run().posesOnly ? std::min(last, run->player.furthest()) : last;
    }
    if (last < first) {
        return failure(
            Error{others.file.string(), {}, "it has no frame in common with " + arguments.file.string()});
    }
    one->printWarnings();
    other->printWarnings();
    Progress progress;
    return describe(firstDifference(one->player, other->player, first, last, progress), first, last);
}

Result<Report> cutCommand(const Arguments& arguments) {
    const Frame first = arguments.firstFrame;
    const Frame last = arguments.lastFrame.value_or(first);
    if (last < first) {
        return failure("--to", fmt::format("frame {} is before --from", last));
    }
    return PlayedRun::open(arguments).and_then([&](PlayedRun&& run) {
        const Viewpoint view = run.isRecording() ? run.player.run().recording->view() : Viewpoint();
        Progress progress;
        return checkOutput(arguments.output, run.scene)
            .and_then([&] { return run.isRecording() ? run.seek(first, "--from") : Result<>(); })
            .and_then([&] {
                return saveSpan(run.player.run(), first, last, run.scene.expectations, view, arguments.output,
                                progress);
            })
            .map([&] {
                run.printWarnings();
                return Report{{{"from", first}, {"frames", last}},
                              fmt::format("Recorded from frame {} to {}.\n", first, momentText(last))};
            });
    });
}

}  // namespace backlot::cli
