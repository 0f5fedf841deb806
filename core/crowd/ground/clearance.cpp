#include "core/crowd/ground/barrier.h"

// A gate that fits a unit may have no cell's centre near its middle. So a cell through which the ridge
// between two walls runs is measured on that ridge, and not at its centre.

namespace backlot::crowd {
namespace {

/// Two walls face each other if the cosine between the directions to them is below this.
constexpr double kFacing = 0.3;

struct Probe {
    Vec2 toNearest{0};  ///< A unit vector.
    double nearest = kInfinity;
    double toRidge = kInfinity;  ///< m straight away from the nearest wall
    double onRidge = kInfinity;  ///< m from there to the nearest wall

    bool ridgeInCell() const {
        return toRidge <= (std::abs(toNearest.x) + std::abs(toNearest.y)) * kCellSize / 2 + 1e-3;
    }
};

Vec2 offsetTo(const Barrier& wall, Vec2 point) {
    return glm::mix(wall.from, wall.to, nearestShare(wall.from, wall.to, point)) - point;
}

/// Calls `visit(probe, wall, centre)` for each floor within sight of each wall that stops it.
template <class Visit>
void forEachInSight(const Raster& raster, std::span<Probe> probes, std::span<const Barrier> barriers,
                    double sight, const Visit& visit) {
    for (const Barrier& wall : barriers) {
        if (wall.ledge) {
            continue;
        }
        forEachCellIn(raster.key, wall.bounds().grown(sight), [&](int cell) {
            for (std::size_t floor = cell; floor < raster.cells.size(); floor += kTileCells) {
                if (wall.stops(raster.cells[floor])) {
                    visit(probes[floor], wall, centreOf(raster.key, cell));
                }
            }
        });
    }
}

}  // namespace

void measureClearance(Raster& raster, std::span<const Barrier> barriers, double sight) {
    std::vector<Probe> probes(raster.cells.size());
    forEachInSight(raster, probes, barriers, sight, [](Probe& probe, const Barrier& wall, Vec2 centre) {
        if (const Vec2 offset = offsetTo(wall, centre); glm::length(offset) < probe.nearest) {
            probe = {unitOr(offset), glm::length(offset)};
        }
    });
    forEachInSight(raster, probes, barriers, sight, [](Probe& probe, const Barrier& wall, Vec2 centre) {
        const Vec2 offset = offsetTo(wall, centre);
        if (const double cosine = glm::dot(unitOr(offset), probe.toNearest); cosine < kFacing) {
            probe.toRidge = std::min(probe.toRidge, (glm::length(offset) - probe.nearest) / (1 - cosine));
        }
    });
    forEachInSight(raster, probes, barriers, sight, [](Probe& probe, const Barrier& wall, Vec2 centre) {
        if (probe.ridgeInCell()) {
            const Vec2 ridge = centre - probe.toNearest * probe.toRidge;
            probe.onRidge = std::min(probe.onRidge, glm::length(offsetTo(wall, ridge)));
        }
    });
    for (std::size_t floor = 0; floor < probes.size(); ++floor) {
        const Probe& probe = probes[floor];
        const double clearance = probe.ridgeInCell() ? std::max(probe.nearest, probe.onRidge) : probe.nearest;
        if (RasterCell& cell = raster.cells[floor]; clearance < cell.clearance()) {
            cell.clearanceSteps = static_cast<unsigned>(clearance * RasterCell::kClearanceSteps);
        }
    }
}

}  // namespace backlot::crowd
