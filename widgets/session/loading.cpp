#include "widgets/session/loading.h"

#include "core/editing/limits.h"
#include "core/formats/open.h"
#include "core/map/level/level_memo.h"
#include "core/map/level/level_navmesh.h"
#include "core/replay/recording/recording.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"
#include "widgets/geometry/level_mesh.h"

#include <thread>

namespace backlot::ui {
namespace {

int defaultTraffic(const AuthoredMap& map) {
    constexpr double kVehiclesPerLaneKm = 6;
    constexpr double kMost = 2000;
    std::map<std::string_view, Vec3> nodes;
    for (const Node& node : map.nodes) {
        nodes[node.id] = node.at;
    }
    double laneKm = 0;
    for (const Road& road : map.roads) {
        laneKm += glm::distance(nodes[road.from], nodes[road.to]) * (road.forward + road.backward) / 1000;
    }
    return static_cast<int>(std::min(laneKm * kVehiclesPerLaneKm, kMost));
}

Setup populated(Setup setup, const OpenRequest& request) {
    setup.trafficCount = request.traffic.value_or(setup.trafficCount);
    if (request.crowd > 0) {
        Bounds nodes;
        std::ranges::for_each(setup.map.nodes, [&](const Node& node) { nodes.add(Vec2(node.at)); });
        setup.crowds.push_back({.id = "added-crowd",
                                .count = request.crowd,
                                .goal = setup.focus == Target() ? Place{nodes.centre()} : setup.focus});
    }
    return setup;
}

Result<Scene> readRequested(const OpenRequest& request, Progress& progress) {
    const ImportOptions options{.keepBrokenMeshes = true};
    if (request.scene && request.file.empty()) {
        return *request.scene;
    }
    if (!request.recovery.empty()) {
        return readWholeFile(request.recovery, kMaxSceneBytes).and_then([&](const std::string& text) {
            return openText(text, request.recovery, options, progress);
        });
    }
    Result<Scene> scene = request.file.empty() ? edit::newScene() : openFile(request.file, options, progress);
    if (scene && !request.file.empty() && !isSceneFile(request.file) && !isRecordingFile(request.file)) {
        scene->setup.trafficCount = defaultTraffic(scene->setup.map);
    }
    return scene;
}

/// The index in a place such as "crowds[2]".
std::optional<std::size_t> crowdIn(const Error& error) {
    constexpr std::string_view kList = "crowds[";
    return error.place.starts_with(kList) ? std::optional(std::stoul(error.place.substr(kList.size())))
                                          : std::nullopt;
}

/// `emptied` are the errors of crowds that found no ground. They run empty, so that the scene can be mended.
Result<Loaded> build(Document document, std::vector<Error> emptied, Progress& progress,
                     const std::shared_ptr<const Recording>& recording = {}) {
    const Scene& scene = *document.scene;
    Setup setup = populated(scene.setup, document.request);
    for (const Error& error : emptied) {
        setup.crowds[*crowdIn(error)].count = 0;
    }
    const Workers workers;
    const auto assets = compileAssets(std::move(setup), workers, progress, nav::userCacheFolder());
    if (!assets) {
        return failure(locate(scene, assets.error()));
    }
    if (progress.cancelled()) {
        return failure("", kCancelled);
    }
    progress.report("Building the level", 0);
    const Map& map = (*assets)->map;
    document.mesh =
        std::make_shared<const Mesh>(meshOf(map, (*assets)->level->level(workers, document.memo.get())));
    document.warnings = scene.warnings;
    for (const Error& warning : emptied) {
        document.warnings.push_back(locate(scene, warning));
    }

    // One core is left for painting.
    PlayerOptions options;
    options.engine.threads = std::max(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1);
    auto player = recording ? Player::open(*assets, recording, options, progress)
                            : Player::open(*assets, options, progress);
    if (!player && !recording && crowdIn(player.error()) &&
        std::ranges::count(emptied, player.error().place, &Error::place) == 0) {
        emptied.push_back(player.error());
        return build(std::move(document), std::move(emptied), progress);
    }
    if (!player) {
        return failure(locate(scene, player.error()));
    }
    if (recording) {
        player->seek(recording->view().frame, &progress);
    }
    if (player->run().posesOnly) {
        document.warnings.push_back(
            {scene.file.string(),
             {},
             std::string(kCannotContinue) + "; Debug > Verify names the first difference"});
    }
    return Loaded{std::move(document), std::move(*player)};
}

Result<Loaded> guarded(const std::filesystem::path& file, const std::function<Result<Loaded>()>& work) {
    Error error;
    try {
        auto loaded = work();
        if (loaded) {
            return loaded;
        }
        error = loaded.error();
    } catch (const std::bad_alloc&) {
        error.cause = "there is not enough memory to open it";
    } catch (const std::runtime_error& tooIntricate) {
        error.cause = tooIntricate.what();
    }
    if (error.file.empty()) {
        error.file = file.string();
    }
    return failure(error);
}

}  // namespace

Result<Loaded> load(OpenRequest request, Progress& progress) {
    return guarded(request.file, [&] {
        progress.report("Reading", 0);
        const edit::SceneStore store(request.file);
        const auto documentOf = [&](Scene scene) {
            return Document{request, std::make_shared<const Scene>(std::move(scene)), store,
                            std::make_shared<LevelMemo>()};
        };
        // With other traffic it is only the scene that is wanted.
        if (isRecordingFile(request.file) && request.recovery.empty() && !request.traffic &&
            request.crowd == 0) {
            return Recording::open(request.file)
                .and_then([&](const std::shared_ptr<const Recording>& recording) {
                    return build(documentOf(recording->scene()), {}, progress, recording);
                });
        }
        return readRequested(request, progress).and_then([&](Scene scene) {
            return build(documentOf(std::move(scene)), {}, progress);
        });
    });
}

Result<Loaded> rebuild(Document document, std::vector<Command> commands, Frame frame, Progress& progress) {
    document.rebuilt = true;
    return guarded(document.request.file, [&] {
        Result<Loaded> loaded = build(document, {}, progress);
        if (loaded) {
            loaded->player.schedule(std::move(commands));
            loaded->player.seek(frame, &progress);
        }
        return loaded;
    });
}

}  // namespace backlot::ui
