#pragma once

#include "core/base/workers.h"
#include "core/crowd/ground/raster.h"

#include <memory>

namespace backlot::crowd {

/// The cells of some tiles in which a unit of one radius fits, and how they join.
class FloorGraph {
public:
    /// Nodes come in sheets of kTileCells, one sheet for each layer of each tile.
    using Node = std::uint32_t;
    static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

    struct Tile {
        TileKey key;
        std::shared_ptr<const Raster> raster;
        Node first = 0;
        std::array<std::uint32_t, kSides> beside{};  ///< Indices of tiles, or kNone.
    };

    /// Ground within which a unit can get from any cell to any other.
    struct Island {
        std::size_t cells = 0;
        bool open = false;  ///< It runs on into a tile that is not in the graph.
    };

    /// `rasters` must be sorted by key.
    FloorGraph(std::vector<std::shared_ptr<const Raster>> rasters, double radius, const Workers& workers);

    std::size_t size() const { return links_.size(); }
    std::span<const Tile> tiles() const { return tiles_; }
    /// The index of a tile, or kNone.
    std::uint32_t find(TileKey key) const;

    std::span<const Island> islands() const { return islands_; }
    /// kNone where no unit fits, and in nooks too small to matter.
    std::uint32_t islandOf(Node node) const { return islandOf_[node]; }

    const Tile& tileOf(Node node) const { return tiles_[tileOfSheet_[node / kTileCells]]; }
    const RasterCell& cellOf(Node node) const {
        return tileOf(node).raster->cells[node - tileOf(node).first];
    }
    Vec3 positionOf(Node node) const {
        return {centreOf(tileOf(node).raster->key, static_cast<int>(node % kTileCells)), cellOf(node).height};
    }

    /// Whether all four sides of a node lead to the cells beside it in its own sheet.
    bool isPlain(Node node) const { return links_[node] == kFarLink - 1; }

    /// The node across one side, or kNone.
    Node neighbour(Node node, int side) const {
        const unsigned bits = links_[node] >> side;
        if ((bits & kPlainLink) != 0) {
            return node + kSideY[side] * kTileSide + kSideX[side];
        }
        return (bits & kFarLink) != 0 ? follow(node, side) : kNone;
    }

private:
    // A link within one sheet, and one to another tile or layer. Each is shifted left by its side.
    static constexpr unsigned kPlainLink = 1;
    static constexpr unsigned kFarLink = 1 << kSides;

    bool fits(const RasterCell& cell) const { return cell.present && cell.clearance() >= neededClearance_; }
    Node across(Node node, int side) const;
    Node follow(Node node, int side) const;
    void linkSheet(std::size_t sheet);
    bool leadsOut(Node node) const;
    void findIslands();

    float neededClearance_;
    std::vector<Tile> tiles_;
    std::vector<std::uint32_t> tileOfSheet_;
    std::vector<std::uint8_t> links_;
    std::vector<std::uint32_t> islandOf_;
    std::vector<Island> islands_;
};

}  // namespace backlot::crowd
