#include "core/formats/osm/osm_import.h"

#include "core/formats/osm/driving_side.h"
#include "core/formats/osm/stages.h"
#include "core/formats/osm/write_buildings.h"

#include <functional>

namespace backlot {
namespace osm {
namespace {

constexpr double kGreatestRange = 50'000;  // m from the centre

/// About the centre of the roads, or of the buildings if there are no roads.
Result<Projection> projectionFor(const std::vector<Run>& runs, const std::vector<Plot>& plots) {
    std::vector<Vec2> positions;
    for (const Run& run : runs) {
        std::ranges::transform(run.points, std::back_inserter(positions), &RunPoint::degrees);
    }
    const std::size_t ofRoads = positions.size();
    for (const Plot& plot : plots) {
        const Bounds bounds = boundsOf(plot.outline);
        positions.insert(positions.end(), {bounds.min, bounds.max});
    }
    const Projection projection({positions.data(), ofRoads > 0 ? ofRoads : positions.size()});
    for (const Vec2 position : positions) {
        if (const double range = projection.rangeTo(position); range > kGreatestRange) {
            return failure(fmt::format("longitude {:.5f}, latitude {:.5f}", position.x, position.y),
                           fmt::format("{:.0f} km from the centre of the map, and the limit is {:.0f} km; "
                                       "choose a part with --crop",
                                       range / 1000, kGreatestRange / 1000));
        }
    }
    return projection;
}

Result<AuthoredMap> convert(const Extract& extract, const ImportOptions& options, Omissions& omissions,
                            Progress& progress) {
    const std::vector<Run> runs = findRuns(extract, options, omissions);
    const std::vector<Plot> plots = findPlots(extract, options.crop, omissions);
    const Result<Projection> projection = projectionFor(runs, plots);
    if (!projection) {
        return failure(projection.error());
    }
    AuthoredMap map;
    map.credit = kOsmCredit;
    map.driveOn = options.driveOn.value_or(taggedSide(extract, runs));
    Network network = buildNetwork(runs, *projection, omissions);
    network.driveOn = map.driveOn;
    if (!options.driveOn && map.driveOn == DrivingSide::Right) {
        countClockwiseRings(network, omissions);
    }
    const std::vector<std::function<void()>> stages{
        [&] { openSmallLoops(network); },
        [&] { markEdges(network, extract); },
        [&] { addBans(network, extract, omissions); },
        [&] { joinLinks(network); },
        [&] { addControls(network, extract, omissions); },
        [&] {
            for (const std::size_t link : separateRoads(network)) {
                omissions.add(kLevelCrossings, "way", network.links[link].way);
            }
        },
        [&] { writeRoads(network, map); },
    };
    for (std::size_t i = 0; i < stages.size(); ++i) {
        if (progress.cancelled()) {
            return failure({}, kCancelled);
        }
        progress.report("Laying out roads", static_cast<double>(i) / stages.size());
        stages[i]();
    }
    progress.report("Fitting buildings to roads", 0);
    if (const Result<> written = writeBuildings(plots, *projection, map, omissions); !written) {
        return failure(written.error());
    }
    if (map.roads.empty() && map.buildings.empty()) {
        return failure(options.crop ? "inside the crop" : "whole file",
                       "no roads open to cars and no buildings");
    }
    return map;
}

}  // namespace
}  // namespace osm

Result<ImportedMap> importOsm(const std::filesystem::path& file, const ImportOptions& options,
                              Progress& progress) {
    Omissions omissions;
    Result<AuthoredMap> map = osm::readExtract(file, progress).and_then([&](const osm::Extract& extract) {
        return osm::convert(extract, options, omissions, progress);
    });
    if (!map) {
        map.error().file = file.string();
        return failure(map.error());
    }
    return ImportedMap{std::move(*map), omissions.warnings(file.string())};
}

}  // namespace backlot
