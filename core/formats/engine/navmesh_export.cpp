#include "core/formats/engine/writers.h"
#include "core/formats/mesh/model_writer.h"
#include "core/map/level/level_navmesh.h"
#include "navmesh/detour_file.h"

namespace backlot {
namespace {

using Tiles = std::vector<const nav::Tile*>;

Result<Tiles> bakeAll(const ExportJob& job) {
    constexpr double kMostTiles = 1 << 17;
    constexpr double kPavements = 50;  // m that they may reach beyond the bounds
    const Map& map = job.assets.map;
    Bounds box = map.bounds.grown(kPavements);
    box.add(map.ground);
    const Vec2 across = box.size() / map.authored.navmesh.of(job.options.profile).tileSize;
    if (across.x * across.y > kMostTiles) {
        return failure(
            {},
            fmt::format("the navmesh would have {:.0f} tiles, and the limit is {:.0f}; export a smaller part",
                        across.x * across.y, kMostTiles));
    }
    Tiles tiles =
        tilesOf(job.assets.level->navMesh(job.options.profile, job.workers), box, job.workers, &job.progress);
    if (job.progress.cancelled()) {
        return failure({}, kCancelled);
    }
    if (std::ranges::all_of(tiles, [](const nav::Tile* tile) { return tile->polygons.empty(); })) {
        return failure({}, "the map has no navmesh for the profile " + keyOf(job.options.profile));
    }
    return tiles;
}

const std::string& areaKeyOf(nav::Area area) {
    return keyOf(static_cast<AreaKind>(area));
}

}  // namespace

Result<std::string> writeDetourNavMesh(const ExportJob& job) {
    const AuthoredMap& map = job.assets.map.authored;
    return bakeAll(job).and_then([&](const Tiles& tiles) -> Result<std::string> {
        std::vector<nav::Link> links;
        std::ranges::for_each(map.navLinks, [&](const NavLink& link) {
            links.push_back({link.from, link.to, link.bothWays});
        });
        nav::DetourFile file = nav::detourFileOf(tiles, links, map.navmesh.of(job.options.profile));
        for (const std::size_t link : file.linksLeftOut) {
            job.omissions.add("links left out that reach beyond the next tile, which Detour cannot hold",
                              "link", map.navLinks[link].id);
        }
        return file.problem.empty() ? Result<std::string>(std::move(file.bytes)) : failure({}, file.problem);
    });
}

Result<std::string> writeNavMeshJson(const ExportJob& job) {
    const AuthoredMap& map = job.assets.map.authored;
    const EngineJson engine(job.options.engine);
    return bakeAll(job).map([&](const Tiles& tiles) {
        Json::Array polygons;
        for (const nav::Tile* tile : tiles) {
            for (const nav::Polygon& polygon : tile->polygons) {
                Json::Array corners;
                for (const Vec3 corner : std::span(polygon.corners).first(polygon.cornerCount)) {
                    corners.push_back(engine.point(corner));
                }
                polygons.emplace_back(
                    Json::Object{{"area", areaKeyOf(polygon.area)}, {"corners", std::move(corners)}});
            }
        }
        Json::Array links;
        for (const NavLink& link : map.navLinks) {
            links.emplace_back(Json::Object{{"id", link.id},
                                            {"from", engine.point(link.from)},
                                            {"to", engine.point(link.to)},
                                            {"both_ways", link.bothWays}});
        }
        const nav::Settings& settings = map.navmesh.of(job.options.profile);
        Json::Object costs;
        for (const double cost : map.navmesh.costs) {
            costs.emplace_back(areaKeyOf(static_cast<nav::Area>(costs.size())), cost);
        }
        Json::Object file = engine.head("backlot-navmesh", map.credit);
        file.insert(file.end(), {{"agent_radius", engine.length(settings.agentRadius)},
                                 {"agent_height", engine.length(settings.agentHeight)},
                                 {"costs", costs},
                                 {"links", links}});
        file.emplace_back("polygons", std::move(polygons));
        return jsonDocument(file);
    });
}

Result<std::string> writeNavMeshObj(const ExportJob& job) {
    const Axes axes = objAxesOf(job.options.engine);
    for (const NavLink& link : job.assets.map.authored.navLinks) {
        job.omissions.add("links left out", "link", link.id);
    }
    return bakeAll(job).and_then([&](const Tiles& tiles) {
        std::vector<ModelPart> parts;
        std::ranges::for_each(keysOf<AreaKind>(), [&](const std::string& key) { parts.push_back({key}); });
        for (const nav::Tile* tile : tiles) {
            for (const auto& [corners, area] : tile->triangles) {
                parts[static_cast<std::size_t>(area)].triangles.push_back(
                    {axes.point(corners[0]), axes.point(corners[1]), axes.point(corners[2])});
            }
        }
        return objOf(parts, job.assets.map.authored.credit);
    });
}

}  // namespace backlot
