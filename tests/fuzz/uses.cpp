#include "tests/fuzz/uses.h"

#include "core/map/level/level_navmesh.h"
#include "core/replay/breakpoint.h"
#include "core/replay/recording/recording.h"
#include "core/replay/run_inspect.h"
#include "core/replay/timeline/tracks.h"
#include "core/scene/scene_file.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"

namespace backlot::fuzz {
namespace {

constexpr std::size_t kMostAsked = 6;

/// A large scene is slow by right, and would hide those that hang.
bool isSmall(const Assets& assets) {
    const Setup& setup = assets.setup;
    double heads = setup.trafficCount;
    for (const CrowdSetup& crowd : setup.crowds) {
        heads += crowd.count;
    }
    return heads <= 500 && assets.map.laneKm() < 50;
}

Result<std::shared_ptr<const Assets>> assetsOf(Setup setup) {
    Progress progress;
    return compileAssets(std::move(setup), Workers(1), progress);
}

/// Most changes to a recording leave its scene alone, and baking that again would take most of the time.
Result<std::shared_ptr<const Assets>> keptAssetsOf(const Scene& scene) {
    static const std::string kFirstText = sceneText(scene);
    static const Result<std::shared_ptr<const Assets>> kFirst = assetsOf(scene.setup);
    return sceneText(scene) == kFirstText ? kFirst : assetsOf(scene.setup);
}

void askAboutActors(const Player& player) {
    const Assets& assets = *player.assets();
    std::vector<Pose> actors = actorsIn(assets, *player.world());
    actors.resize(std::min(actors.size(), kMostAsked));
    for (const Pose& actor : actors) {
        for (const Snapshot& snapshot : snapshotsIn(player.run(), *player.world(), actor.id)) {
            std::ranges::for_each(snapshot.entries, [&](const Entry& entry) { displayText(assets, entry); });
        }
        whyIn(player.run(), *player.world(), actor.id, WhyTopic::Doing);
        EntityTracks(actor.id).update(player.events());
    }
    for (std::size_t i = 0; i < player.events().size(); ++i) {
        sentenceOf(assets, player.events()[i]);
    }
}

Result<> runBriefly(const std::shared_ptr<const Assets>& assets) {
    Progress progress;
    return Player::open(assets, kSidePlayer, progress).map([](Player&& player) {
        player.seek(20);
        askAboutActors(player);
    });
}

void showAsAnotherBuild(const Recording& recording, const Assets& assets) {
    for (const Frame frame : {recording.first(), recording.last()}) {
        std::vector<Pose> poses = posesIn(assets, *recording.posesAt(assets, frame));
        poses.resize(std::min(poses.size(), kMostAsked));
        for (const Pose& pose : poses) {
            assets.nameOf(pose.id);
            recording.snapshotsAt(assets, frame, pose.id);
        }
    }
}

}  // namespace

Result<> useScene(const Scene& scene) {
    const Result<std::shared_ptr<const Assets>> assets = assetsOf(scene.setup);
    if (!assets) {
        return failure(assets.error());
    }
    if (const Result<Scene> again = scene.base ? scene : readScene(sceneText(scene)); !again) {
        throw std::logic_error("a save cannot be read back: " + again.error().text());
    }
    return isSmall(**assets) ? runBriefly(*assets) : Result<>();
}

Result<> useRecording(const std::filesystem::path& file) {
    const Result<std::shared_ptr<const Recording>> recording = Recording::open(file);
    const auto assets = recording.and_then([](const auto& own) { return keptAssetsOf(own->scene()); });
    if (!assets || !isSmall(**assets)) {
        return assets.map([](const auto& /*large*/) {});
    }
    showAsAnotherBuild(**recording, **assets);
    Progress progress;
    return Player::open(*assets, *recording, kSidePlayer, progress).map([&](Player&& player) {
        player.seek((*recording)->last());
        askAboutActors(player);
    });
}

Result<> useCondition(std::string_view text) {
    static const test::Play play = [] {
        test::Play started(test::setupOf(test::sourceDir() / "tests/fuzz/inputs/street.scene.json"));
        started.run(1);
        return started;
    }();
    return Breakpoint::parse(*play.assets, text).map([](const Breakpoint& breakpoint) {
        if (const Condition* condition = breakpoint.condition()) {
            holds(*condition, [](const ValuePath& path) { return valueAt(*play.assets, play.world, path); });
        }
    });
}

}  // namespace backlot::fuzz
