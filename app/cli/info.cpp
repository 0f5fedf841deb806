#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "core/map/level/level.h"
#include "core/replay/as_scene.h"
#include "core/replay/recording/header.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace backlot::cli {
namespace {

/// Of the box round all triangles, the ground's too.
Json cornersOf(const Level& level) {
    Vec3 low = level.triangles.empty() ? Vec3(0) : level.triangles.front().corners[0];
    Vec3 high = low;
    for (const LevelTriangle& triangle : level.triangles) {
        for (const Vec3 corner : triangle.corners) {
            low = glm::min(low, corner);
            high = glm::max(high, corner);
        }
    }
    const auto point = [](Vec3 at) { return Json(Json::Array{rounded(at.x), rounded(at.y), rounded(at.z)}); };
    return Json::Array{point(low), point(high)};
}

Result<Report> describe(Scene& scene) {
    const Workers workers;
    const Result<Map> map = compileMapOf(scene, workers);
    if (!map) {
        return failure(map.error());
    }
    Report report;
    report.json.emplace_back("lane_km", rounded(map->laneKm()));
    report.text += row("Lanes", fmt::format("{:.2f} km", map->laneKm()));
    const auto addCount = [&](const char* key, std::size_t count) {
        report.json.emplace_back(key, count);
        report.text += row(toLabel(key), std::to_string(count));
    };
    addCount("roads", map->authored.roads.size());
    addCount("junctions", map->crossingCount());
    addCount("signals", map->signalCount());
    addCount("buildings", map->authored.buildings.size());
    const Level level = buildLevel(*map, workers);
    addCount("triangles", level.triangles.size());

    const Bounds box = map->bounds.empty() ? Bounds{Vec2(0), Vec2(0)} : map->bounds;
    const auto corner = [](Vec2 at) { return Json(Json::Array{rounded(at.x), rounded(at.y)}); };
    report.json.emplace_back("bounds", Json::Array{corner(box.min), corner(box.max)});
    report.text +=
        row("Bounds", fmt::format("{:.0f} x {:.0f} m, from ({:.0f}, {:.0f}) to ({:.0f}, {:.0f})",
                                  box.size().x, box.size().y, box.min.x, box.min.y, box.max.x, box.max.y));
    report.json.emplace_back("level_bounds", cornersOf(level));
    if (!map->authored.credit.empty()) {
        report.json.emplace_back("credit", map->authored.credit);
        report.text += row("Credit", map->authored.credit);
    }
    report.json.emplace_back("warnings", warningsOf(scene));
    return report;
}

Result<> addExpectations(Scene& scene, const Arguments& arguments) {
    for (const std::string& condition : arguments.texts) {
        if (const Result<> added = addExpectation(scene, {condition, arguments.by}); !added) {
            return failure(Error{scene.file.string(), "--expect", added.error().cause});
        }
    }
    return {};
}

}  // namespace

Result<Report> infoCommand(const Arguments& arguments) {
    return openScene(arguments).and_then([](Scene scene) {
        Result<Report> report = describe(scene);
        if (report) {
            printWarnings(scene);
        }
        return report;
    });
}

Result<Report> importCommand(const Arguments& arguments) {
    return openScene(arguments).and_then([&](Scene scene) -> Result<Report> {
        Result<Report> report = addExpectations(scene, arguments).and_then([&] { return describe(scene); });
        if (!report) {
            return report;
        }
        scene.base.reset();  // The new file stands alone.
        if (const Result<> saved = saveAsScene(scene, arguments.output); !saved) {
            return failure(saved.error());
        }
        for (const PlacedMesh& mesh : scene.setup.map.meshes) {
            if (isRecordingFile(arguments.file)) {
                scene.warnings.push_back(
                    {arguments.output.string(), "meshes",
                     "it needs the file of " + inQuotes(mesh.file) + ", which is not written"});
            }
        }
        printWarnings(scene);
        report->text += row("Written to", arguments.output.string());
        return report;
    });
}

}  // namespace backlot::cli
