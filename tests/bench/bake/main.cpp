// Baking a mesh's navmesh on one thread, beside Recast and Detour called directly. Usage: bench_bake
// [MESH...]

#include "core/formats/open.h"
#include "core/map/mesh_surfaces.h"
#include "navmesh/navmesh.h"
#include "tests/bench/peers.h"
#include "tests/navmesh/plain_recast.h"

namespace backlot::bench {
namespace {

namespace fs = std::filesystem;
using Tiling = nav::PlainRecast::Tiling;

constexpr int kRuns = 7;

void compare(const fs::path& file) {
    Progress progress;
    const MeshSurfaces surfaces(orThrow(openFile(file, {}, progress)).setup.map.meshes);
    const nav::Settings settings = NavSetup().of(NavProfile::Ped);
    const std::function<void()> bakes[] = {
        [&] {
            const nav::NavMesh mesh(nav::indexGeometry({surfaces.triangles()}), settings);
            mesh.bake(mesh.tilesIn({Vec2(-kInfinity), Vec2(kInfinity)}));
        },
        [&] { nav::PlainRecast(surfaces.triangles(), settings, Tiling::Tiled); },
        [&] { nav::PlainRecast(surfaces.triangles(), settings, Tiling::Solo); }};
    std::array<double, 3> best{kInfinity, kInfinity, kInfinity};
    for (std::size_t turn = 0; turn < kRuns * best.size(); ++turn) {
        best[turn % 3] = std::min(best[turn % 3], secondsFor(bakes[turn % 3], kThreadClock));
    }
    fmt::print("{:<16} {:9} {:8.1f} {:8.1f} {:8.1f} {:9.2f} {:8.2f}\n", file.filename().string(),
               surfaces.triangles().size(), best[0] * 1000, best[1] * 1000, best[2] * 1000, best[0] / best[1],
               best[0] / best[2]);
}

}  // namespace
}  // namespace backlot::bench

int main(int argc, char** argv) {
    const char* shared = std::getenv("BACKLOT_SHARED");
    const auto folder = std::filesystem::path(shared ? shared : "../shared") / "data/mesh";
    std::vector<std::filesystem::path> files(argv + 1, argv + argc);
    if (files.empty() && !std::filesystem::exists(folder)) {
        fmt::print("Skipped: {} is absent. Name some meshes to time those instead.\n", folder.string());
        return 0;
    }
    if (files.empty()) {
        files = {folder / "nav_test.obj", folder / "dungeon.obj", folder / "undulating.obj"};
    }
    fmt::print("The ped profile, with no cache; ms of processor time, best of {}. Recast bakes in tiles of "
               "the same\n"
               "size, and as one solo mesh.\n\n{:<16} {:>9} {:>8} {:>8} {:>8} {:>9} {:>8}\n",
               backlot::bench::kRuns, "", "Triangles", "Backlot", "Tiled", "Solo", "Of tiled", "Of solo");
    try {
        std::ranges::for_each(files, backlot::bench::compare);
        return 0;
    } catch (const std::exception& exception) {
        fmt::print(stderr, "error: {}\n", exception.what());
        return 1;
    }
}
