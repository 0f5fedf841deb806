#include "core/crowd/flow/floor_graph.h"

#include <numeric>

namespace backlot::crowd {
namespace {

/// A narrowing corner leaves single cells that fit a unit and join nothing. Their units look further.
constexpr std::size_t kSmallestIsland = 8;

/// From the first cell of a patch to the first along each side, and from that to the next along it.
constexpr std::array<int, kSides> kSideStarts{kPatchSide - 1, (kPatchSide - 1) * kTileSide, 0, 0};
constexpr std::array<int, kSides> kSideStrides{kTileSide, 1, kTileSide, 1};

bool leavesTile(int cell, int side) {
    const int x = cell % kTileSide + kSideX[side];
    const int y = cell / kTileSide + kSideY[side];
    return std::min(x, y) < 0 || std::max(x, y) >= kTileSide;
}

int cellAcross(int cell, int side) {
    return ((cell / kTileSide + kSideY[side]) & (kTileSide - 1)) * kTileSide +
           ((cell + kSideX[side]) & (kTileSide - 1));
}

}  // namespace

// Halfway between two cells a corner can be nearer than it is to either, so a cell needs a little more room
// than the radius.
FloorGraph::FloorGraph(double radius, const Bounds& detailed)
    : neededClearance_(static_cast<float>(std::min(std::hypot(radius, kCellSize / 2), 1.13 * radius))),
      openClearance_(std::max(static_cast<float>(radius) + kWallShyness, neededClearance_)),
      detailed_(detailed) {}

FloorGraph::FloorGraph(std::span<const std::shared_ptr<const Raster>> rasters, double radius)
    : FloorGraph(radius, Bounds()) {
    std::ranges::for_each(rasters, [&](const auto& raster) { addTile(raster); });
    std::ranges::for_each(tiles_, [&](const Tile& tile) { linkTile(tile); });
    std::ranges::for_each(tiles_, [&](const Tile& tile) { surveyTile(tile); });
}

void FloorGraph::addPatch(const Raster& raster, int layer, int patch) {
    const RasterPatch& whole = raster.patches[layer * kTilePatches + patch];
    const int first = firstCellOf(patch);
    const auto spotAt = [&](int cell) {
        return Spot{.cell = static_cast<std::uint16_t>(cell),
                    .layer = static_cast<std::uint8_t>(layer),
                    .fits = fits(raster.at(layer, cell))};
    };
    if (whole.mostClearance < neededClearance_) {
        patches_.emplace_back();
        return;
    }
    const Vec2 corner = centreOf(raster.key, first) - kCellSize / 2;
    if (whole.openClearance >= openClearance_ && !detailed_.overlaps({corner, corner + kPatchSize})) {
        patches_.push_back({static_cast<Node>(size()), 0});
        spots_.emplace_back(spotAt(first)).wide = true;
        return;
    }
    patches_.push_back({static_cast<Node>(size()), kPatchCells - 1});
    for (int i = 0; i < kPatchCells; ++i) {
        spots_.push_back(spotAt(first + i / kPatchSide * kTileSide + i % kPatchSide));
    }
}

void FloorGraph::addTile(std::shared_ptr<const Raster> raster) {
    Tile tile{raster->key, std::move(raster), static_cast<std::uint32_t>(patches_.size()),
              static_cast<Node>(size())};
    for (int patch = 0; patch < tile.raster->layers * kTilePatches; ++patch) {
        addPatch(*tile.raster, patch / kTilePatches, patch % kTilePatches);
    }
    tile.endNode = static_cast<Node>(size());
    tiles_.push_back(std::move(tile));
}

const FloorGraph::Tile* FloorGraph::find(TileKey key) const {
    const auto found = std::ranges::lower_bound(tiles_, key, {}, &Tile::key);
    return found != tiles_.end() && found->key == key ? &*found : nullptr;
}

/// The node across one side of one of a node's cells.
inline FloorGraph::Node FloorGraph::across(const Tile& tile, const TilesBeside& beside, Node node, int cell,
                                           int side) {
    const RasterCell& from = tile.raster->at(spots_[node].layer, cell);
    if (!from.isOpen(side)) {
        return kNowhere;
    }
    const Tile* other = leavesTile(cell, side) ? beside[side] : &tile;
    if (other == nullptr) {
        spots_[node].leadsOut = true;
        return kNowhere;
    }
    const int next = cellAcross(cell, side);
    const int layer = other->raster->layerAt(next, from.height);
    if (layer < 0 || !fits(other->raster->at(layer, next)) ||
        !other->raster->at(layer, next).isOpen(side ^ 2)) {
        return kNowhere;
    }
    return nodeAt(*other, layer, next);
}

FloorGraph::Node FloorGraph::linkOfWide(const Tile& tile, const TilesBeside& beside, Node node, int side) {
    Fan fan{};
    for (int i = 0; i < kPatchSide; ++i) {
        fan[i] = across(tile, beside, node, cellOf(node) + kSideStarts[side] + i * kSideStrides[side], side);
        if (isWide(fan[i])) {
            return fan[i];
        }
    }
    if (fan == Fan{}) {
        return kNowhere;
    }
    fans_.push_back(fan);
    return kFirstFan + static_cast<Node>(fans_.size() - 1);
}

FloorGraph::Node FloorGraph::rootOf(Node node) {
    while (islandOf_[node] != node) {
        node = islandOf_[node] = islandOf_[islandOf_[node]];
    }
    return node;
}

void FloorGraph::linkTile(const Tile& tile) {
    if (islandOf_.empty()) {
        links_.reserve(size());
        islandOf_.resize(size());
        std::iota(islandOf_.begin(), islandOf_.end(), 0);
    }
    links_.resize(tile.endNode);
    TilesBeside beside{};
    for (int side = 0; side < kSides; ++side) {
        beside[side] = find({tile.key.x + kSideX[side], tile.key.y + kSideY[side]});
    }
    for (Node node = tile.firstNode; node < tile.endNode; ++node) {
        for (int side = 0; side < kSides && spots_[node].fits; ++side) {
            links_[node][side] = isWide(node) ? linkOfWide(tile, beside, node, side)
                                              : across(tile, beside, node, cellOf(node), side);
        }
        Node root = rootOf(node);
        forEachJoined(node, [&](Node other) {
            if (other != kNowhere) {
                spots_[node].regular &= isWide(other) == isWide(node);
                const Node theirs = rootOf(other);
                islandOf_[std::max(root, theirs)] = std::min(root, theirs);
                root = std::min(root, theirs);
            }
        });
    }
}

void FloorGraph::surveyTile(const Tile& tile) {
    for (Node node = tile.firstNode; node < tile.endNode; ++node) {
        if (!spots_[node].fits) {
            continue;
        }
        if (const Node lower = islandOf_[node]; lower != node) {
            islandOf_[node] = islandOf_[lower];
        } else {
            islandOf_[node] = static_cast<std::uint32_t>(islands_.size());
            islands_.emplace_back();
        }
        Island& island = islands_[islandOf_[node]];
        island.cells += isWide(node) ? kPatchCells : 1;
        island.open = island.open || spots_[node].leadsOut;
    }
}

std::uint32_t FloorGraph::islandOf(Node node) const {
    return spots_[node].fits && islands_[islandOf_[node]].cells >= kSmallestIsland ? islandOf_[node] : kNone;
}

Vec3 FloorGraph::positionOf(const Tile& tile, Node node) const {
    const double offset = isWide(node) ? (kPatchSize - kCellSize) / 2 : 0;
    return {centreOf(tile.key, cellOf(node)) + offset, floorOf(tile, node).height};
}

}  // namespace backlot::crowd
