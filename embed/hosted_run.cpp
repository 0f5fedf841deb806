#include "embed/hosted_run.h"

#include "core/replay/recording/recording.h"
#include "core/scene/scene_file.h"
#include "core/scene/suggest.h"

namespace backlot::embed {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNoImporters = "this library has no importers; load what `backlot-cli cut SCENE --from "
                                     "0 --to 0 -o OUT.blrec` makes of it";

/// A recording gives its scene with its meshes, and none of its commands.
Result<Scene> sceneIn(const fs::path& file) {
    if (isRecordingFile(file)) {
        return Recording::open(file).map([](const auto& recording) { return recording->scene(); });
    }
    const auto refuse = [](const fs::path& map) {
        return Result<Scene>(failure(Error{map.string(), {}, kNoImporters}));
    };
    return (isSceneFile(file) ? loadScene(file, refuse) : refuse(file))
        .and_then([](Scene&& scene) -> Result<Scene> {
            if (!scene.setup.map.meshes.empty()) {
                return failure(locate(scene, {{}, "meshes[0]", kNoImporters}));
            }
            return std::move(scene);
        });
}

Result<> checkName(const Assets& assets, const char* key, const std::string& name) {
    if (name.empty() || assets.idOf(name) || assets.fixedPlaceOf(name)) {
        return {};
    }
    return failure(key, "nothing in the scene has the id " + inQuotes(name));
}

}  // namespace

fs::path pathOf(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

Result<HostedRun> HostedRun::load(const fs::path& file, const backlot_options& options) {
    Result<Scene> scene = sceneIn(file);
    if (!scene) {
        return failure(scene.error());
    }
    Setup& setup = scene->setup;
    const auto physics = options.physics != nullptr
                             ? std::make_shared<const HostedPhysics>(options.physics, options.game)
                             : nullptr;
    setup.game = physics;
    setup.adapter = physics ? AdapterKind::Game
                            : (setup.adapter == AdapterKind::Game ? AdapterKind::Bullet : setup.adapter);
    const EngineOptions engine{std::max(options.threads, 0)};
    Progress progress;
    return compileAssets(std::move(setup), Workers(engine.threads), progress,
                         pathOf(options.cache_folder != nullptr ? options.cache_folder : ""))
        .and_then([&](const auto& assets) { return Simulation::create(assets, engine); })
        .and_then([&](Simulation&& simulation) {
            HostedRun run(std::move(simulation));
            return run.simulation_.start(run.events_, progress).map([&](World&& world) {
                run.world_ = std::move(world);
                run.start_ = hashOf(run.world_);
                run.expectations_ = scene->expectations;
                run.physics_ = physics;
                return std::move(run);
            });
        })
        .map_error([&](const Error& error) { return locate(*scene, error); });
}

Result<> HostedRun::step() {
    const std::span<const Command> due =
        std::ranges::equal_range(commands_, world_.frame, {}, &Command::frame);
    simulation_.step(world_, due, events_);
    if (Result<> recorded = recorder_ ? recorder_->add(world_, events_.events(), due) : Result<>();
        !recorded) {
        recorder_.reset();
        return recorded;
    }
    if (const auto fault = physics_ ? physics_->faultAt(world_.frame) : std::nullopt) {
        return failure(fault->body ? "the game's physics, for " + assets().nameOf(fault->body)
                                   : "the game's physics",
                       fault->cause);
    }
    return {};
}

Result<> HostedRun::order(std::string_view json) {
    return parseJson(json).and_then(readOrder).and_then([&](Command&& command) {
        const auto* target = std::get_if<std::string>(&command.target);
        command.frame = world_.frame;
        return checkName(assets(), "actor", command.actor)
            .and_then([&] { return checkName(assets(), "vehicle", command.vehicle); })
            .and_then([&] { return checkName(assets(), "target", target != nullptr ? *target : ""); })
            .map([&] { commands_.push_back(std::move(command)); });
    });
}

Result<> HostedRun::startRecording(const fs::path& file) {
    const std::span<const Command> past(
        commands_.begin(), std::ranges::lower_bound(commands_, world_.frame, {}, &Command::frame));
    return endRecording()
        .and_then([&] { return Recorder::create(file, assets(), expectations_, start_); })
        .and_then([&](Recorder&& recorder) {
            return recorder.add(world_, events_.events(), past).map([&] { recorder_ = std::move(recorder); });
        });
}

Result<> HostedRun::endRecording() {
    std::optional<Recorder> recorder = std::exchange(recorder_, std::nullopt);
    return recorder ? recorder->flush() : Result<>();
}

}  // namespace backlot::embed
