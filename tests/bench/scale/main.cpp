// Each stage of the work on a town, beside the same on one ten times its size.

#include "core/formats/open.h"
#include "core/map/level/level_navmesh.h"
#include "core/replay/recording/recorder.h"
#include "tests/bench/peers.h"
#include "tests/support/osm_grid.h"

namespace backlot::bench {
namespace {

constexpr Frame kLast = 20 * kFramesPerSecond;

using Stages = std::vector<std::pair<const char*, double>>;

/// The blocks, the vehicles and the area to bake all grow with the square of `blocks`.
Stages stagesOf(int blocks, const std::filesystem::path& folder) {
    Stages stages;
    const auto time = [&](const char* name, const auto& work) {
        stages.emplace_back(name, secondsFor(work, CLOCK_PROCESS_CPUTIME_ID));
    };
    const Workers workers(1);
    Progress progress;
    std::ofstream(folder / "town.osm") << test::osmGrid(blocks + 1);
    Setup setup;
    time("Import", [&] { setup = orThrow(openFile(folder / "town.osm", {}, progress)).setup; });
    setup.trafficCount = 2 * blocks * blocks;
    std::shared_ptr<const Assets> assets;
    time("Lanes and junctions", [&] { assets = orThrow(compileAssets(setup, workers, progress)); });
    const nav::NavMesh* mesh = nullptr;
    time("The level", [&] { mesh = &assets->level->navMesh(NavProfile::Ped, workers); });
    Bounds middle;
    for (const double side : {-1, 1}) {
        middle.add(assets->map.bounds.centre() + Vec2(side * 8 * blocks));
    }
    time("Bake", [&] { tilesOf(*mesh, middle, workers, nullptr); });

    std::optional<Player> player;
    time("Spawn", [&] { player = orThrow(Player::open(assets, {.engine = {.threads = 1}}, progress)); });
    time("Run", [&] { player->seek(kLast); });
    time("Record", [&] {
        orThrow(saveSpan(player->run(), 0, kLast, {}, {}, folder / "town.blrec", progress).map([] {
            return true;
        }));
    });
    time("Seek", [&] {
        for (Frame frame = kLast - 100; frame > 0; frame -= 70) {
            player->seek(frame);
        }
    });
    return stages;
}

void compare(const std::filesystem::path& folder) {
    constexpr int kSmall = 19;
    constexpr int kLarge = 60;
    const Stages small = stagesOf(kSmall, folder);
    const Stages large = stagesOf(kLarge, folder);
    fmt::print("{:<20} {:>6} blocks {:>6} blocks {:>6}\n", "Seconds", kSmall * kSmall, kLarge * kLarge,
               "Ratio");
    for (std::size_t i = 0; i < small.size(); ++i) {
        fmt::print("{:<20} {:>13.3f} {:>13.3f} {:>6.1f}\n", small[i].first, small[i].second, large[i].second,
                   large[i].second / small[i].second);
    }
}

}  // namespace
}  // namespace backlot::bench

int main(int /*argc*/, char** argv) {
    return backlot::bench::statusOf([&] { backlot::bench::compare(backlot::bench::peerFolder(argv[0])); });
}
