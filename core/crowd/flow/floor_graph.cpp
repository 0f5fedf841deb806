#include "core/crowd/flow/floor_graph.h"

namespace backlot::crowd {
namespace {

/// A narrowing corner leaves single cells that fit a unit and join nothing. Their units look further.
constexpr std::size_t kSmallestIsland = 8;

bool leavesTile(int cell, int side) {
    const int x = cell % kTileSide + kSideX[side];
    const int y = cell / kTileSide + kSideY[side];
    return std::min(x, y) < 0 || std::max(x, y) >= kTileSide;
}

int cellAcross(int cell, int side) {
    return ((cell / kTileSide + kSideY[side]) & (kTileSide - 1)) * kTileSide +
           ((cell + kSideX[side]) & (kTileSide - 1));
}

bool isOpen(const RasterCell& cell, int side) {
    return (cell.links >> side & 1U) != 0;
}

}  // namespace

// Halfway between two cells a corner can be nearer than it is to either, so a cell needs a little more room
// than the radius.
FloorGraph::FloorGraph(std::vector<std::shared_ptr<const Raster>> rasters, double radius,
                       const Workers& workers)
    : neededClearance_(static_cast<float>(std::min(std::hypot(radius, kCellSize / 2), 1.13 * radius))) {
    for (std::shared_ptr<const Raster>& raster : rasters) {
        const auto first = static_cast<Node>(tileOfSheet_.size() * kTileCells);
        tileOfSheet_.insert(tileOfSheet_.end(), raster->layers, static_cast<std::uint32_t>(tiles_.size()));
        tiles_.push_back({raster->key, std::move(raster), first});
    }
    for (Tile& tile : tiles_) {
        for (int side = 0; side < kSides; ++side) {
            tile.beside[side] = find({tile.raster->key.x + kSideX[side], tile.raster->key.y + kSideY[side]});
        }
    }
    links_.resize(tileOfSheet_.size() * kTileCells);
    workers.forEach(tileOfSheet_.size(), [&](std::size_t sheet) { linkSheet(sheet); });
    findIslands();
}

std::uint32_t FloorGraph::find(TileKey key) const {
    const auto found = std::ranges::lower_bound(tiles_, key, {}, &Tile::key);
    return found != tiles_.end() && found->key == key ? static_cast<std::uint32_t>(found - tiles_.begin())
                                                      : kNone;
}

FloorGraph::Node FloorGraph::across(Node node, int side) const {
    const int cell = static_cast<int>(node % kTileCells);
    const std::uint32_t index =
        leavesTile(cell, side) ? tileOf(node).beside[side] : tileOfSheet_[node / kTileCells];
    if (index == kNone) {
        return kNone;
    }
    const Tile& tile = tiles_[index];
    const int next = cellAcross(cell, side);
    const int layer = tile.raster->layerAt(next, cellOf(node).height);
    if (layer < 0 || !fits(tile.raster->at(layer, next)) || !isOpen(tile.raster->at(layer, next), side ^ 2)) {
        return kNone;
    }
    return tile.first + layer * kTileCells + next;
}

/// As across, for a link that is known to be there. Into a tile of one layer, that needs none of its cells.
FloorGraph::Node FloorGraph::follow(Node node, int side) const {
    const int cell = static_cast<int>(node % kTileCells);
    if (leavesTile(cell, side)) {
        if (const Tile& tile = tiles_[tileOf(node).beside[side]]; tile.raster->layers == 1) {
            return tile.first + cellAcross(cell, side);
        }
    }
    return across(node, side);
}

void FloorGraph::linkSheet(std::size_t sheet) {
    const auto first = static_cast<Node>(sheet * kTileCells);
    const RasterCell* cells = &cellOf(first);
    for (int cell = 0; cell < kTileCells; ++cell) {
        unsigned bits = 0;
        for (int side = 0; side < kSides && fits(cells[cell]); ++side) {
            const RasterCell& next = cells[cellAcross(cell, side)];
            if (!isOpen(cells[cell], side)) {
                continue;
            }
            if (!leavesTile(cell, side) && fits(next) && isOpen(next, side ^ 2) &&
                std::abs(next.height - cells[cell].height) < kSameFloor) {
                bits |= kPlainLink << side;
            } else if (across(first + cell, side) != kNone) {
                bits |= kFarLink << side;
            }
        }
        links_[first + cell] = static_cast<std::uint8_t>(bits);
    }
}

bool FloorGraph::leadsOut(Node node) const {
    for (int side = 0; side < kSides; ++side) {
        if (leavesTile(static_cast<int>(node % kTileCells), side) && tileOf(node).beside[side] == kNone &&
            isOpen(cellOf(node), side)) {
            return true;
        }
    }
    return false;
}

void FloorGraph::findIslands() {
    islandOf_.assign(size(), kNone);
    std::vector<Node> members;
    for (Node start = 0; start < size(); ++start) {
        if (links_[start] == 0 || islandOf_[start] != kNone) {
            continue;
        }
        const auto index = static_cast<std::uint32_t>(islands_.size());
        bool open = false;
        islandOf_[start] = index;
        members.assign(1, start);
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Node node = members[i];
            open = open || (!isPlain(node) && leadsOut(node));
            for (int side = 0; side < kSides; ++side) {
                if (const Node next = neighbour(node, side); next != kNone && islandOf_[next] == kNone) {
                    islandOf_[next] = index;
                    members.push_back(next);
                }
            }
        }
        if (members.size() >= kSmallestIsland) {
            islands_.push_back({members.size(), open});
            continue;
        }
        for (const Node node : members) {
            islandOf_[node] = kNone;
            links_[node] = 0;
        }
    }
}

}  // namespace backlot::crowd
