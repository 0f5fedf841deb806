#pragma once

#include "core/crowd/ground/raster.h"

#include <memory>

namespace backlot::crowd {

/// The ground of some tiles on which a unit of one radius fits, and how it joins. A patch in the open is one
/// wide node. Near walls, each cell of a patch is a node.
class FloorGraph {
public:
    using Node = std::uint32_t;
    /// The node of all ground on which no unit fits. It joins nothing.
    static constexpr Node kNowhere = 0;
    static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

    /// Ways keep off walls by up to this many metres, so a patch that is nearer to one is not in the open.
    static constexpr float kWallShyness = 0.75F;

    struct Tile {
        TileKey key;
        std::shared_ptr<const Raster> raster;
        std::uint32_t firstPatch = 0;
        Node firstNode = 0;
        Node endNode = 0;
    };

    /// Ground within which a unit can get from any node to any other.
    struct Island {
        std::size_t cells = 0;
        bool open = false;  ///< It runs on into a tile that is not in the graph.
    };

    /// The nodes of one patch.
    struct Patch {
        Node first = kNowhere;
        std::uint32_t cellMask = 0;  ///< Zero if all its cells are that one node.

        Node nodeOf(int cell) const { return first + (cellInPatch(cell) & cellMask); }
    };

    /// What lies across one side of a node, cell by cell along that side.
    using Fan = std::array<Node, kPatchSide>;

    /// The patches that touch `detailed` are never wide.
    FloorGraph(double radius, const Bounds& detailed);
    /// Builds it all at once. `rasters` must be sorted by key.
    FloorGraph(std::span<const std::shared_ptr<const Raster>> rasters, double radius);

    // To build it piece by piece, add each tile in the order of their keys, then link each, then survey each.
    void addTile(std::shared_ptr<const Raster> raster);
    void linkTile(const Tile& tile);
    void surveyTile(const Tile& tile);

    std::size_t size() const { return spots_.size(); }
    std::span<const Tile> tiles() const { return tiles_; }
    /// Null if the tile is not in the graph.
    const Tile* find(TileKey key) const;

    /// Layer by layer, like those of its raster.
    std::span<const Patch> patchesOf(const Tile& tile) const {
        return std::span(patches_).subspan(tile.firstPatch, tile.raster->patches.size());
    }
    std::size_t patchCount() const { return patches_.size(); }
    Node nodeAt(const Tile& tile, int layer, int cell) const {
        return patches_[tile.firstPatch + layer * kTilePatches + patchOf(cell)].nodeOf(cell);
    }

    std::span<const Island> islands() const { return islands_; }
    /// kNone where no unit fits, and in nooks too small to matter.
    std::uint32_t islandOf(Node node) const;

    bool isWide(Node node) const { return spots_[node].wide; }
    /// Whether all that it joins is of its own size.
    bool isRegular(Node node) const { return spots_[node].regular; }
    /// A wide node's is its first.
    int cellOf(Node node) const { return spots_[node].cell; }
    const RasterCell& floorOf(const Tile& tile, Node node) const {
        return tile.raster->at(spots_[node].layer, spots_[node].cell);
    }
    Vec3 positionOf(const Tile& tile, Node node) const;

    /// The node across each side. For a side that has a fan, it is no node: see fanOf.
    const std::array<Node, kSides>& linksOf(Node node) const { return links_[node]; }
    /// Null unless the link is that of a wide node to several cells.
    const Fan* fanOf(Node link) const { return link >= kFirstFan ? &fans_[link - kFirstFan] : nullptr; }

    /// Calls `visit(node)` for each node that one joins, and for kNowhere where it joins none.
    template <class Visit>
    void forEachJoined(Node node, const Visit& visit) const {
        for (const Node link : links_[node]) {
            if (const Fan* fan = fanOf(link)) {
                std::ranges::for_each(*fan, visit);
            } else {
                visit(link);
            }
        }
    }

private:
    static constexpr Node kFirstFan = 1U << 31;

    struct Spot {
        std::uint16_t cell = 0;
        std::uint8_t layer = 0;
        bool wide : 1 = false;
        bool regular : 1 = true;
        bool fits : 1 = false;
        bool leadsOut : 1 = false;
    };

    using TilesBeside = std::array<const Tile*, kSides>;

    bool fits(const RasterCell& cell) const { return cell.present && cell.clearance() >= neededClearance_; }
    void addPatch(const Raster& raster, int layer, int patch);
    Node across(const Tile& tile, const TilesBeside& beside, Node node, int cell, int side);
    Node linkOfWide(const Tile& tile, const TilesBeside& beside, Node node, int side);
    Node rootOf(Node node);

    float neededClearance_;
    float openClearance_;
    Bounds detailed_;
    std::vector<Tile> tiles_;
    std::vector<Patch> patches_;
    std::vector<Spot> spots_{Spot()};
    std::vector<std::array<Node, kSides>> links_;
    std::vector<Fan> fans_;
    /// While linking, a lower node of the same island, or the node itself. Surveying makes it the island.
    std::vector<std::uint32_t> islandOf_;
    std::vector<Island> islands_;
};

}  // namespace backlot::crowd
