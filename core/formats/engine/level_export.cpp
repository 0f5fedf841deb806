#include "core/formats/engine/writers.h"
#include "core/formats/mesh/model_writer.h"
#include "core/map/level/level_navmesh.h"

namespace backlot {
namespace {

/// One for each kind of surface, under a name that an import maps back to its area.
std::vector<ModelPart> partsOfLevel(const ExportJob& job, const Axes& axes) {
    // Linear greys, in the order of Surface.
    constexpr std::array kGreys{0.12F, 0.04F, 0.25F, 0.4F, 0.3F, 0.5F, 0.35F, 0.45F, 0.45F, 0.3F};
    constexpr Vec3f kGrass(0.7F, 1.2F, 0.6F);
    constexpr double kSunk = 0.01;  // m, or the ground would flicker through the roads
    std::vector<ModelPart> parts;
    for (const std::string& key : keysOf<Surface>()) {
        parts.push_back({key, kGreys.at(parts.size()) * (parts.empty() ? kGrass : Vec3f(1))});
    }
    job.progress.report("Building the level", 0);
    for (const LevelTriangle& triangle : job.assets.level->level(job.workers).triangles) {
        const Vec3 sunk(0, 0,
                        triangle.surface == Surface::Ground && !job.assets.map.roads.empty() ? kSunk : 0);
        const auto& [a, b, c] = triangle.corners;
        parts[static_cast<std::size_t>(triangle.surface)].triangles.push_back(
            {axes.point(a - sunk), axes.point(b - sunk), axes.point(c - sunk)});
    }
    job.progress.report("Writing the level", 0);
    return parts;
}

}  // namespace

Result<std::string> writeLevelGlb(const ExportJob& job) {
    return glbOf(partsOfLevel(job, kYUp), job.assets.map.authored.credit);
}

Result<std::string> writeLevelObj(const ExportJob& job) {
    return objOf(partsOfLevel(job, objAxesOf(job.options.engine)), job.assets.map.authored.credit);
}

}  // namespace backlot
