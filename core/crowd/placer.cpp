#include "core/crowd/placer.h"

#include <fmt/format.h>

namespace backlot::crowd {
namespace {

/// 17 km² and half a gigabyte of rasters.
constexpr std::size_t kMostTiles = 16384;

constexpr double kLeastSpacing = 0.02;  // m

/// In radii, of a crowd that has no area: enough room to walk at full speed.
constexpr double kEasySpacing = 2.6;

constexpr double kVehicleBerth = 0.1;  // m

/// Points that give each `spacing` squared of the bounds. A square lattice is fitted to the bounds; where
/// that would make units touch, alternate rows are shifted, which packs a seventh more.
std::vector<Vec2> latticeIn(const Bounds& bounds, double spacing, double radius) {
    const double touching = 2.02 * radius;
    const bool shifted = spacing < touching;
    const Vec2 counts =
        shifted ? glm::floor(bounds.size() / (Vec2(1.0746, 0.9306) * spacing))
                : glm::min(glm::round(bounds.size() / spacing), glm::floor(bounds.size() / touching));
    const glm::ivec2 size(glm::max(counts, Vec2(1)));
    const Vec2 pitch = bounds.size() / Vec2(size);
    std::vector<Vec2> points;
    points.reserve(static_cast<std::size_t>(size.x) * size.y);
    for (int row = 0; row < size.y; ++row) {
        const double shift = shifted && size.y > 1 ? (row % 2 - 0.5) / 2 : 0;
        for (int column = 0; column < size.x; ++column) {
            points.push_back(bounds.min + Vec2(column + 0.5 + shift, row + 0.5) * pitch);
        }
    }
    return points;
}

/// The points of a square lattice through `centre` that lie within both `reach` of it and the bounds.
std::vector<Vec2> latticeAround(Vec2 centre, double reach, double spacing, const Bounds& bounds) {
    const glm::ivec2 low(glm::ceil((bounds.min - centre) / spacing));
    const glm::ivec2 high(glm::floor((bounds.max - centre) / spacing));
    std::vector<Vec2> points;
    for (int row = low.y; row <= high.y; ++row) {
        for (int column = low.x; column <= high.x; ++column) {
            if (const Vec2 offset = Vec2(column, row) * spacing; glm::length(offset) <= reach) {
                points.push_back(centre + offset);
            }
        }
    }
    return points;
}

/// Drops the surplus evenly.
std::vector<Vec3> thinned(std::vector<Vec3> spots, std::size_t count) {
    if (spots.size() > count) {
        for (std::size_t i = 0; i < count; ++i) {
            spots[i] = spots[(2 * i + 1) * spots.size() / (2 * count)];
        }
        spots.resize(count);
    }
    return spots;
}

std::vector<Vec3> nearestFirst(std::span<const Vec3> spots, const GoalShape& goal, std::size_t count) {
    std::vector<std::pair<double, std::size_t>> order;
    for (const Vec3& spot : spots) {
        order.emplace_back(goal.distanceFrom(spot), order.size());
    }
    std::ranges::sort(order);
    std::vector<Vec3> nearest(std::min(count, spots.size()));
    for (std::size_t i = 0; i < nearest.size(); ++i) {
        nearest[i] = spots[order[i].second];
    }
    return nearest;
}

/// The factor by which a spacing must shrink to turn `found` spots into `wanted`.
double shrinkage(std::size_t found, std::size_t wanted) {
    return std::sqrt(static_cast<double>(found) / static_cast<double>(wanted));
}

}  // namespace

Placer::Placer(Terrain& terrain, std::span<const Footprint> vehicles, double radius, Progress* progress)
    : terrain_(&terrain), vehicles_(vehicles), radius_(radius), progress_(progress) {
    std::vector<TickBox> boxes;
    for (const Footprint& vehicle : vehicles) {
        boxes.push_back(TickBox::of(vehicle.bounds().grown(2 * (radius + kVehicleBerth))));
    }
    vehicleBoxes_ = BoxTree(boxes);
}

Result<> Placer::requireAround(std::span<const Vec2> points) {
    TileList tiles;
    for (const Vec2 point : points) {
        tiles.add(TickBox::around(toTicks(point.x), toTicks(point.y), toTicks(radius_ + 2 * kCellSize)));
    }
    tiles_ = std::move(tiles).sorted();
    if (tiles_.size() > kMostTiles) {
        return failure({}, fmt::format("its units stand on more than {:.0f} km² of ground",
                                       std::floor(kMostTiles * square(kTileSize / 1000))));
    }
    return terrain_->require(tiles_, progress_) ? Result<>() : failure({}, kCancelled);
}

bool Placer::isFree(Vec3 point) const {
    bool free = terrain_->hasRoomAt(point, radius_);
    vehicleBoxes_.forEachIn(TickBox::around(toTicks(point.x), toTicks(point.y), 0), [&](std::size_t index) {
        const Footprint& vehicle = vehicles_[index];
        free = free &&
               !overlap(vehicle, {point, vehicle.forward, radius_ + kVehicleBerth, radius_ + kVehicleBerth});
    });
    return free;
}

std::vector<Vec3> Placer::freeOnFloor(std::span<const Vec2> points, std::optional<double> floor) const {
    std::vector<Vec3> spots;
    spots.reserve(points.size());
    for (const Vec2 point : points) {
        if (const auto height = terrain_->floorAt(point, floor); height && isFree({point, *height})) {
            spots.emplace_back(point, *height);
        }
    }
    return spots;
}

Result<std::vector<Vec3>> Placer::fill(const Outline& area, std::optional<double> floor, std::size_t count) {
    const Bounds bounds = terrain_->clip(boundsOf(area));
    if (bounds.empty()) {
        return std::vector<Vec3>();
    }
    const Vec2 size = bounds.size();
    const auto wanted = static_cast<double>(count);
    const double ground = std::min(std::abs(signedArea(area)), size.x * size.y);
    // However little of the bounds is walkable, the lattice stays within a fixed multiple of the count.
    const double least =
        std::max(kLeastSpacing, std::sqrt(size.x * size.y / (std::min(64 * wanted, 8e6) + 1e5)));
    for (double spacing = std::max({std::sqrt(ground / wanted), std::max(size.x, size.y) / wanted, least});
         ;) {
        std::vector<Vec2> points = latticeIn(bounds, spacing, radius_);
        std::erase_if(points, [&](Vec2 point) { return distanceOutside(area, point) > 1e-6; });
        if (const Result<> ready = requireAround(points); !ready) {
            return failure(ready.error());
        }
        std::vector<Vec3> spots = freeOnFloor(points, floor);
        if (spots.size() >= count || spacing <= least) {
            return thinned(std::move(spots), count);
        }
        spacing = std::max(least, spacing * std::clamp(shrinkage(spots.size(), count), 0.5, 0.99));
    }
}

Placer::Pick Placer::pickIsland(std::span<const Vec2> points, const GoalShape& goal, std::size_t count,
                                const UnitFinder& others) {
    const FloorGraph graph(terrain_->share(tiles_), radius_);
    std::vector<std::vector<Vec3>> spots(graph.islands().size());
    for (const Vec2 point : points) {
        const Ticks x = toTicks(point.x);
        const Ticks y = toTicks(point.y);
        const FloorGraph::Tile& tile = *graph.find(tileAt(x, y));
        for (int layer = 0; layer < tile.raster->layers; ++layer) {
            const std::uint32_t island = graph.islandOf(graph.nodeAt(tile, layer, cellAt(x, y)));
            const Vec3 spot(point, tile.raster->at(layer, cellAt(x, y)).heightAt(x, y));
            if (island != FloorGraph::kNone && isFree(spot) &&
                !others.anyIn({spot, {1, 0}, radius_, radius_})) {
                spots[island].push_back(spot);
            }
        }
    }

    // The nearest island that is large enough or may prove so; failing that, the largest.
    const std::vector<double> shortfalls = findApproaches(graph, goal).shortfalls;
    const auto rank = [&](std::size_t island) {
        const bool promising = spots[island].size() >= count || graph.islands()[island].open;
        return std::pair(!promising,
                         promising ? shortfalls[island] : -static_cast<double>(spots[island].size()));
    };
    std::optional<std::size_t> best;
    for (std::size_t island = 0; island < spots.size(); ++island) {
        best = !best || rank(island) < rank(*best) ? island : *best;
    }
    return best ? Pick{spots[*best], spots[*best].size() >= count} : Pick{};
}

Result<std::vector<Vec3>> Placer::fillAround(const GoalShape& goal, std::size_t count,
                                             const UnitFinder& others) {
    const Bounds& extent = terrain_->extent();
    if (extent.empty()) {
        return std::vector<Vec3>();
    }
    const Vec2 centre = glm::clamp(goal.bounds().centre(), extent.min, extent.max);
    double spacing = kEasySpacing * radius_;
    double reach = (std::sqrt(static_cast<double>(count) / kPi) * 1.05 + 2) * spacing +
                   glm::length(goal.bounds().size()) / 2;
    const double farthest =
        std::min(glm::length(glm::max(centre - extent.min, extent.max - centre)), 3 * reach + 200);
    for (bool squeezed = false;;) {
        const std::vector<Vec2> points =
            latticeAround(centre, reach, spacing, terrain_->clip(Bounds{centre, centre}.grown(reach)));
        if (const Result<> ready = requireAround(points); !ready) {
            return failure(ready.error());
        }
        const Pick pick = pickIsland(points, goal, count, others);
        if (pick.final || squeezed) {
            return nearestFirst(pick.spots, goal, count);
        }
        const double shrink = std::max(shrinkage(pick.spots.size(), count) * 0.97, 0.25);
        if (reach < farthest) {
            reach = std::min(farthest, reach * std::clamp(1 / shrink, 1.1, 2.0));
        } else {
            spacing *= shrink;
            squeezed = true;
        }
    }
}

}  // namespace backlot::crowd
