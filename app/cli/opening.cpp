#include "app/cli/opening.h"

#include "app/cli/shown_progress.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"
#include "core/world/inspect.h"
#include "navmesh/navmesh.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

namespace fs = std::filesystem;

void addWarnings(Scene& scene, const Map& map) {
    for (const Error& warning : map.warnings) {
        scene.warnings.push_back(locate(scene, warning));
    }
}

Vec2 centreOf(const AuthoredMap& map) {
    Bounds bounds;
    for (const Node& node : map.nodes) {
        bounds.add(Vec2(node.at));
    }
    for (const Road& road : map.roads) {
        std::ranges::for_each(road.via, [&](const Place& point) { bounds.add(point.at); });
    }
    for (const Building& building : map.buildings) {
        bounds.add(boundsOf(building.outline));
    }
    return (bounds.empty() ? map.ground.value_or(bounds) : bounds).centre();
}

Result<> addCrowd(Setup& setup, int count) {
    CrowdSetup crowd{.id = "crowd", .count = count};
    const auto taken = [&](const auto& other) { return other.id == crowd.id; };
    for (int n = 2; std::ranges::any_of(setup.crowds, taken) || std::ranges::any_of(setup.vehicles, taken);
         ++n) {
        crowd.id = fmt::format("crowd_{}", n);
    }
    for (const CrowdSetup& other : setup.crowds) {
        count += other.count;
    }
    if (count > kMaxUnits) {
        return failure("--crowd",
                       fmt::format("this makes {} units in all; the limit is {}", count, kMaxUnits));
    }
    if (setup.focus == Target()) {
        setup.focus = Place{centreOf(setup.map)};  // The goal is needed before the map is compiled.
    }
    crowd.goal = setup.focus;
    setup.crowds.push_back(std::move(crowd));
    return {};
}

}  // namespace

Result<Scene> openScene(const Arguments& arguments) {
    return openFile(arguments.file, arguments.import, ShownProgress().progress());
}

Result<Map> compileMapOf(Scene& scene, const Workers& workers) {
    Result<Map> map = compileMap(scene.setup.map, workers);
    if (!map) {
        return failure(locate(scene, map.error()));
    }
    addWarnings(scene, *map);
    return map;
}

Result<Scene> openShapedScene(const Arguments& arguments) {
    Result<Scene> scene = openScene(arguments);
    if (!scene) {
        return scene;
    }
    Setup& setup = scene->setup;
    setup.seed = arguments.seed.value_or(setup.seed);
    setup.tier = arguments.tier.value_or(setup.tier);
    setup.adapter = arguments.adapter.value_or(setup.adapter);
    setup.trafficCount = arguments.traffic.value_or(setup.trafficCount);
    if (arguments.crowd.value_or(0) > 0) {
        if (const Result<> added = addCrowd(setup, *arguments.crowd); !added) {
            return failure(locate(*scene, added.error()));
        }
    }
    return scene;
}

Result<std::shared_ptr<const Assets>> compileAssetsOf(Scene& scene, const Arguments& arguments) {
    Progress progress;
    auto assets = compileAssets(std::move(scene.setup), Workers(arguments.engine.threads), progress,
                                nav::userCacheFolder());
    if (!assets) {
        return failure(locate(scene, assets.error()));
    }
    addWarnings(scene, (*assets)->map);
    return assets;
}

Result<EntityId> chosenEntity(const Assets& assets, const Arguments& arguments) {
    if (!arguments.entity) {
        return EntityId();
    }
    if (const std::optional<EntityId> entity = assets.idOf(*arguments.entity)) {
        return *entity;
    }
    std::vector<std::string> names;
    names.reserve(assets.ids.size());
    for (const auto& [name, id] : assets.ids) {
        names.push_back(name);
    }
    return failure(Error{arguments.file.string(), "--entity",
                         fmt::format("no vehicle, unit, crowd or junction in the run has the id {}{}",
                                     inQuotes(*arguments.entity), didYouMean(*arguments.entity, names))});
}

void warnOfStart(Scene& scene, const Assets& assets, const Event& event) {
    if (event.because.reason == Why::NoRoomForTraffic || event.because.reason == Why::CrowdRelocated) {
        scene.warnings.push_back({scene.file.string(), {}, sentenceOf(assets, event)});
    }
}

Json warningsOf(const Scene& scene) {
    Json::Array warnings;
    std::ranges::transform(scene.warnings, std::back_inserter(warnings), &Error::text);
    return warnings;
}

void printWarnings(const Scene& scene) {
    constexpr std::size_t kMostShown = 40;
    const std::size_t shown = std::min(scene.warnings.size(), kMostShown);
    for (const Error& warning : std::span(scene.warnings).first(shown)) {
        fmt::print(stderr, "warning: {}\n", warning.text());
    }
    if (shown < scene.warnings.size()) {
        fmt::print(stderr, "warning: {} more; info --json lists them all\n", scene.warnings.size() - shown);
    }
}

Result<> checkOutput(const fs::path& output, const Scene& scene) {
    std::error_code ignored;
    for (const Scene* source = &scene; source; source = source->base.get()) {
        if (fs::equivalent(output, source->file, ignored)) {
            return failure(Error{output.string(), {}, "is an input of this run, and is not written over"});
        }
    }
    if (output.has_parent_path() && !fs::is_directory(output.parent_path(), ignored)) {
        return failure(Error{output.string(), {}, "cannot be written: its folder does not exist"});
    }
    return {};
}

Result<> saveAsScene(const Scene& scene, const fs::path& output) {
    if (!isSceneFile(output)) {
        return failure(
            Error{output.string(), {}, fmt::format("a scene's name must end in {}", kSceneExtension)});
    }
    return saveScene(scene, output);
}

}  // namespace backlot::cli
