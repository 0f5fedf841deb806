#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "core/map/level/level_navmesh.h"
#include "navmesh/diagnosis.h"

#include <fmt/core.h>

namespace backlot::cli {
namespace {

std::string_view statusText(nav::PathStatus status) {
    switch (status) {
    case nav::PathStatus::Complete:
        return "complete";
    case nav::PathStatus::Partial:
        return "partial: the goal is out of reach, and the path ends as near to it as it can";
    default:
        return "none: the start is not on walkable ground";
    }
}

using Query = Report (*)(const Arguments&, const nav::NavMesh&, const nav::PathOptions&);

Result<Report> askNavMesh(const Arguments& arguments, Query query) {
    Result<Scene> scene = openScene(arguments);
    if (!scene) {
        return failure(scene.error());
    }
    const Workers workers;
    const Result<Map> map = compileMapOf(*scene, workers);
    if (!map) {
        return failure(map.error());
    }
    printWarnings(*scene);
    const LevelNavMesh level(*map, nav::userCacheFolder());
    return query(arguments,
                 arguments.radius ? level.navMesh(*arguments.radius, workers)
                                  : level.navMesh(arguments.profile, workers),
                 level.pathOptions(workers));
}

Report diagnose(const Arguments& arguments, const nav::NavMesh& mesh, const nav::PathOptions& /*options*/) {
    const nav::Diagnosis found = mesh.diagnose({arguments.from.at, arguments.from.z});
    return {{{"verdict", nav::keyOf(found.verdict)},
             {"at", Json::Array{rounded(found.at.x), rounded(found.at.y), rounded(found.at.z)}},
             {"measured", rounded(found.measured)},
             {"limit", rounded(found.limit)},
             {"text", nav::textOf(found)}},
            nav::textOf(found) + "\n"};
}

Report findPath(const Arguments& arguments, const nav::NavMesh& mesh, const nav::PathOptions& options) {
    const nav::Path path =
        mesh.path({arguments.from.at, arguments.from.z}, {arguments.to.at, arguments.to.z}, options);
    std::string text =
        row("Status", statusText(path.status)) + row("Length", formatNumber(path.length, Unit::Metres));
    Json::Array points;
    for (const Vec3& point : path.points) {
        text += row(points.empty() ? "Points" : "",
                    fmt::format("{:9.2f} {:9.2f} {:7.2f}", point.x, point.y, point.z));
        points.emplace_back(Json::Array{rounded(point.x), rounded(point.y), rounded(point.z)});
    }
    return Report{{{"status", nav::keyOf(path.status)}, {"length", rounded(path.length)}, {"points", points}},
                  text};
}

}  // namespace

Result<Report> pathCommand(const Arguments& arguments) {
    return askNavMesh(arguments, findPath);
}

Result<Report> whyNoNavmeshCommand(const Arguments& arguments) {
    return askNavMesh(arguments, diagnose);
}

}  // namespace backlot::cli
