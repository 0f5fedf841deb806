// The time to open an OpenStreetMap file, beside SUMO's netconvert. Usage: bench_open [FILE]

#include "core/formats/open.h"
#include "core/map/level/level.h"
#include "core/world/assets.h"
#include "tests/bench/peers.h"

#include <osmium/io/any_compression.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/io/xml_output.hpp>

namespace backlot::bench {
namespace {

namespace fs = std::filesystem;

constexpr int kRuns = 3;

/// netconvert reads no PBF.
void copyAsXml(const fs::path& from, const fs::path& to) {
    osmium::io::Reader reader(from.string());
    osmium::io::Writer writer(to.string(), reader.header(), osmium::io::overwrite::allow);
    while (osmium::memory::Buffer buffer = reader.read()) {
        writer(std::move(buffer));
    }
    writer.close();
    reader.close();
}

/// All that the window needs before it can show the map.
void openMap(const fs::path& file, int threads) {
    const Workers workers(threads);
    Progress progress;
    const auto assets =
        orThrow(compileAssets(orThrow(openFile(file, {}, progress)).setup, workers, progress));
    buildLevel(assets->map, workers);
}

double printBest(std::string_view name, const std::function<void()>& work) {
    double best = kInfinity;
    for (int run = 0; run < kRuns; ++run) {
        best = std::min(best, secondsFor(work));
    }
    fmt::print("{:<40} {:7.2f} s\n", name, best);
    std::fflush(stdout);
    return best;
}

void compare(const fs::path& file, const fs::path& folder) {
    fmt::print("{}, best of {} runs. Backlot imports, compiles lanes and junctions, and builds the level's\n"
               "triangles; netconvert imports roads, joins junctions and writes its network.\n\n",
               file.filename().string(), kRuns);
    printBest("Backlot, the file as given", [&] { openMap(file, 0); });
    const fs::path xml = folder / "map.osm";
    copyAsXml(file, xml);
    const double ours = printBest("Backlot, as XML", [&] { openMap(xml, 0); });
    printBest("Backlot, as XML, compiling on one thread", [&] { openMap(xml, 1); });
    const double theirs = printBest("netconvert, as XML", [&] {
        runSumoProgram("netconvert --osm-files map.osm --keep-edges.by-vclass passenger --geometry.remove "
                       "--junctions.join --tls.guess-signals --tls.discard-simple --tls.join -o map.net.xml",
                       folder);
    });
    fmt::print("\nOn the same XML, Backlot takes {:.2f} times as long as netconvert.\n", ours / theirs);
}

}  // namespace
}  // namespace backlot::bench

int main(int argc, char** argv) {
    const char* shared = std::getenv("BACKLOT_SHARED");
    const auto usual = std::filesystem::path(shared ? shared : "../shared") / "data/osm/kotka.osm.pbf";
    if (argc < 2 && !std::filesystem::exists(usual)) {
        fmt::print("Skipped: {} is absent. Name an OpenStreetMap file to time that instead.\n",
                   usual.string());
        return 0;
    }
    return backlot::bench::statusOf(
        [&] { backlot::bench::compare(argc < 2 ? usual : argv[1], backlot::bench::peerFolder(argv[0])); });
}
