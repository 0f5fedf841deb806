#include "app/cli/played_run.h"

#include "app/cli/opening.h"
#include "core/replay/as_scene.h"
#include "core/replay/recording/recording.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

Result<std::shared_ptr<const Recording>> recordingOf(const Arguments& arguments) {
    if (!isRecordingFile(arguments.file)) {
        return nullptr;
    }
    if (arguments.traffic || arguments.crowd || arguments.seed || arguments.tier || arguments.adapter) {
        return failure(Error{arguments.file.string(),
                             {},
                             "a recording cannot be shaped; `import` turns it into a scene, which can"});
    }
    return Recording::open(arguments.file);
}

}  // namespace

Result<PlayedRun> PlayedRun::open(const Arguments& arguments, const HistoryOptions& history) {
    const auto recording = recordingOf(arguments);
    Result<Scene> scene =
        recording.and_then([&](const auto& own) { return own ? own->scene() : openShapedScene(arguments); });
    if (!scene) {
        return failure(scene.error());
    }
    const Frame usual = *recording ? (*recording)->last() : frameAt(usualSeconds(*scene));
    Progress progress;
    Result<Player> player = compileAssetsOf(*scene, arguments).and_then([&](const auto& assets) {
        const PlayerOptions options{arguments.engine, history};
        return *recording ? Player::open(assets, *recording, options, progress)
                          : Player::open(assets, options, progress);
    });
    if (!player) {
        return failure(locate(*scene, player.error()));
    }
    for (std::size_t i = 0, end = player->events().countThrough(0); i < end; ++i) {
        warnOfStart(*scene, *player->assets(), player->events()[i]);
    }
    return PlayedRun{std::move(*scene), std::move(*player),
                     arguments.seconds ? frameAt(*arguments.seconds) : usual};
}

Result<> PlayedRun::seek(Frame frame, const char* option) {
    player.seek(frame);
    if (player.frame() != frame) {
        return failure(Error{scene.file.string(), option,
                             fmt::format("the recording has frames {} to {}, and not {}", player.run().first,
                                         player.run().recordedThrough, frame)});
    }
    return {};
}

void PlayedRun::printWarnings() const {
    cli::printWarnings(scene);
    if (player.run().posesOnly) {
        fmt::print(stderr, "warning: {}: {}; `verify` names the first difference\n", scene.file.string(),
                   kCannotContinue);
    }
}

}  // namespace backlot::cli
