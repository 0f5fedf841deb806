#include "core/crowd/ground/raster.h"

#include "core/crowd/ground/barrier.h"

namespace backlot::crowd {
namespace {

constexpr int kMostLayers = 32;
constexpr double kStepOver = 0.1;  // m; a unit this near the top of a wall stands on it

/// Inserts a floor in order of height, unless the cell has it already.
void addFloor(Raster& raster, int cell, RasterCell floor) {
    if (raster.layerAt(cell, floor.height) >= 0) {
        return;
    }
    for (int layer = 0; floor.present && layer < kMostLayers; ++layer) {
        if (layer == raster.layers) {
            raster.cells.resize(++raster.layers * kTileCells);
        }
        RasterCell& held = raster.cells[layer * kTileCells + cell];
        if (!held.present || held.height > floor.height) {
            std::swap(held, floor);
        }
    }
}

std::int8_t slopeSteps(double slope) {
    return static_cast<std::int8_t>(std::lround(std::clamp(slope, -1.0, 1.0) * RasterCell::kSlopeSteps));
}

/// The navmesh cuts through hills and floats over hollows, so heights are taken from the mesh that it lies
/// on.
double trueHeightAt(Vec3 point, const MeshSurfaces* meshes) {
    constexpr double kNavMeshError = 1.5;  // m
    double nearest = kInfinity;
    for (const double floor : meshes != nullptr ? meshes->floorsAt(Vec2(point)) : std::vector<double>()) {
        nearest = std::abs(floor - point.z) < std::abs(nearest - point.z) ? floor : nearest;
    }
    return std::abs(nearest - point.z) < kNavMeshError ? nearest : point.z;
}

void layOnMesh(RasterCell& floor, Vec2 centre, const MeshSurfaces& meshes) {
    const double height = trueHeightAt({centre, floor.height}, &meshes);
    const auto slopeAlong = [&](Vec2 half) {
        const double rise =
            trueHeightAt({centre + half, height}, &meshes) - trueHeightAt({centre - half, height}, &meshes);
        return slopeSteps(rise / kCellSize);
    };
    floor.height = static_cast<float>(height);
    floor.slopeX = slopeAlong({kCellSize / 2, 0});
    floor.slopeY = slopeAlong({0, kCellSize / 2});
}

void addTriangle(Raster& raster, const nav::Triangle& triangle, RasterCell floor,
                 const MeshSurfaces* meshes) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 normal = glm::cross(b - a, c - a);
    if (normal.z < 1e-9) {
        return;
    }
    const Vec2 slope = -Vec2(normal) / normal.z;
    floor.slopeX = slopeSteps(slope.x);
    floor.slopeY = slopeSteps(slope.y);
    const std::array<Vec2, 3> plan{Vec2(a), Vec2(b), Vec2(c)};
    const double heightAtFirst = a.z;
    forEachCellIn(raster.key, boundsOf(plan).grown(1e-4), [&](int cell) {
        const Vec2 centre = centreOf(raster.key, cell);
        const auto inside = [&](Vec2 from, Vec2 to) { return cross(to - from, centre - from) > -1e-6; };
        if (inside(plan[0], plan[1]) && inside(plan[1], plan[2]) && inside(plan[2], plan[0])) {
            floor.height = static_cast<float>(heightAtFirst + glm::dot(slope, centre - plan[0]));
            RasterCell laid = floor;
            // A road lies over a mesh, and not on it.
            if (meshes != nullptr && triangle.area == nav::Area::Grass) {
                layOnMesh(laid, centre, *meshes);
            }
            addFloor(raster, cell, laid);
        }
    });
}

/// An edge that slopes, or lies on a mesh, is cut into pieces, so that each stops only the units at its own
/// height.
void addEdge(std::vector<Barrier>& barriers, Vec3 from, Vec3 to, bool ledge, const MeshSurfaces* meshes) {
    constexpr double kMostRise = 0.5;     // m
    constexpr double kLongestOnMesh = 4;  // m
    const double length = meshes != nullptr ? glm::distance(from, to) : 0;
    const int pieces =
        1 + static_cast<int>(std::max(std::abs(to.z - from.z) / kMostRise, length / kLongestOnMesh));
    for (int i = 0; i < pieces; ++i) {
        const Vec3 a = glm::mix(from, to, static_cast<double>(i) / pieces);
        const Vec3 b = glm::mix(from, to, static_cast<double>(i + 1) / pieces);
        const auto [low, high] = std::minmax({a.z, b.z, trueHeightAt(a, meshes), trueHeightAt(b, meshes)});
        barriers.push_back({Vec2(a), Vec2(b), static_cast<float>(low) - kSameFloor,
                            static_cast<float>(high) + kSameFloor, ledge});
    }
}

/// Of a long wall only the part near the tile is kept, since floats would place the whole of it coarsely.
void addWall(std::vector<Barrier>& barriers, const WallSegment& wall, TileKey tile, double sight) {
    const double length = glm::distance(wall.from, wall.to);
    if (length < 1e-4) {
        return;
    }
    const double middle = nearestShare(wall.from, wall.to, centreOf(tile));
    const double half = (kTileSize + 2 * sight) / length;
    barriers.push_back({glm::mix(wall.from, wall.to, std::max(0.0, middle - half)),
                        glm::mix(wall.from, wall.to, std::min(1.0, middle + half)),
                        static_cast<float>(wall.bottom - kOtherFloor),
                        static_cast<float>(wall.top - kStepOver), false});
}

/// Calls `visit(from, to)` for each edge of a tile's navmesh that nothing lies beyond.
template <class Visit>
void forEachEdgeOf(const nav::Tile& tile, const Visit& visit) {
    for (const nav::Polygon& polygon : tile.polygons) {
        for (std::uint32_t i = 0; i < polygon.cornerCount; ++i) {
            if (polygon.neighbours[i] == nav::kWall) {
                visit(polygon.corners[i], polygon.corners[(i + 1) % polygon.cornerCount]);
            }
        }
    }
}

/// Such an edge is only the voxels' copy of the wall, and would narrow a gate if it stopped bodies too.
bool runsAlongWall(Vec3 from, Vec3 to, std::span<const WallSegment> walls) {
    constexpr double kVoxelError = 0.5;  // m
    return std::ranges::all_of(std::array{from, (from + to) / 2.0, to}, [&](Vec3 point) {
        return std::ranges::any_of(walls, [&](const WallSegment& wall) {
            return wall.building < 0 && point.z > wall.bottom - kOtherFloor && point.z < wall.top &&
                   distanceToSegment(wall.from, wall.to, Vec2(point)) < kVoxelError;
        });
    });
}

std::vector<Barrier> barriersOf(const nav::Tile& tile, const Surroundings& around) {
    std::vector<Barrier> barriers;
    for (const WallSegment& wall : around.walls) {
        addWall(barriers, wall, tile.key, around.sight);
    }
    const bool walled = !around.walledTiles.empty();
    forEachEdgeOf(tile, [&](Vec3 from, Vec3 to) {
        addEdge(barriers, from, to, !walled || runsAlongWall(from, to, around.walls), around.meshes);
    });
    for (const nav::Tile* other : around.walledTiles) {
        forEachEdgeOf(*other, [&](Vec3 from, Vec3 to) {
            if (other != &tile && !runsAlongWall(from, to, around.walls)) {
                addEdge(barriers, from, to, false, around.meshes);
            }
        });
    }
    return barriers;
}

/// Takes away the floors within a building. Those above it move down a layer.
void clearPlot(Raster& raster, const Building& building) {
    const auto isWithin = [&](const RasterCell& floor) {
        return floor.present && floor.height > building.floor - kOtherFloor &&
               floor.height < building.floor + building.height - kStepOver;
    };
    forEachCellIn(raster.key, boundsOf(building.outline), [&](int cell) {
        if (!contains(building.outline, centreOf(raster.key, cell))) {
            return;
        }
        for (int layer = 0, kept = 0; layer < raster.layers; ++layer) {
            const RasterCell floor = std::exchange(raster.cells[layer * kTileCells + cell], {});
            if (!isWithin(floor)) {
                raster.cells[kept++ * kTileCells + cell] = floor;
            }
        }
    });
}

void closeSide(Raster& raster, const Barrier& barrier, glm::ivec2 cell, int side) {
    if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= kTileSide) {
        return;
    }
    for (int layer = 0; layer < raster.layers; ++layer) {
        RasterCell& floor = raster.cells[layer * kTileCells + cell.y * kTileSide + cell.x];
        if (barrier.stops(floor)) {
            floor.links &= ~(1U << side);
        }
    }
}

/// Closes the links along one axis, 0 for x or 1 for y, that the barrier crosses.
void cutLinks(Raster& raster, const Barrier& barrier, int axis) {
    const Vec2 a = (barrier.from - cornerOf(raster.key)) / kCellSize - 0.5;
    const Vec2 b = (barrier.to - cornerOf(raster.key)) / kCellSize - 0.5;
    const int other = 1 - axis;
    if (a[other] == b[other]) {
        return;
    }
    const int last = std::min(kTileSide - 1, static_cast<int>(std::floor(std::max(a[other], b[other]))));
    for (int line = std::max(0, static_cast<int>(std::ceil(std::min(a[other], b[other])))); line <= last;
         ++line) {
        glm::ivec2 cell(line);
        cell[axis] = static_cast<int>(
            std::floor(glm::mix(a[axis], b[axis], (line - a[other]) / (b[other] - a[other]))));
        closeSide(raster, barrier, cell, axis);
        ++cell[axis];
        closeSide(raster, barrier, cell, axis + 2);
    }
}

std::optional<float> levelOf(const Raster& raster) {
    const auto isLevel = [&](const RasterCell& cell) {
        return cell.present && cell.height == raster.cells.front().height && cell.slopeX == 0 &&
               cell.slopeY == 0;
    };
    return raster.layers == 1 && std::ranges::all_of(raster.cells, isLevel)
               ? std::optional(raster.cells.front().height)
               : std::nullopt;
}

void listWalls(Raster& raster, std::span<const Barrier> barriers) {
    const Bounds tile = Bounds{cornerOf(raster.key), cornerOf(raster.key) + kTileSize}.grown(0.01);
    std::vector<TickBox> boxes;
    for (const Barrier& barrier : barriers) {
        if (barrier.bounds().overlaps(tile) && barrier.from != barrier.to) {
            raster.walls.push_back({toTicks(barrier.from.x), toTicks(barrier.from.y),
                                    Vec2f(barrier.to - barrier.from), barrier.lowest, barrier.highest,
                                    barrier.ledge});
            boxes.push_back(TickBox::of(barrier.bounds()));
        }
    }
    raster.wallBoxes = BoxTree(boxes);
}

RasterPatch patchAt(const Raster& raster, int layer, int patch) {
    RasterPatch whole{.openClearance = std::numeric_limits<float>::max()};
    for (int i = 0; i < kPatchCells; ++i) {
        const int cell = firstCellOf(patch) + i / kPatchSide * kTileSide + i % kPatchSide;
        const RasterCell& floor = raster.at(layer, cell);
        const auto joins = [&](bool inPatch, int other) {
            return !inPatch || std::abs(raster.at(layer, other).height - floor.height) < kSameFloor;
        };
        const bool open = floor.present && floor.links == (1U << kSides) - 1 &&
                          joins(i % kPatchSide > 0, cell - 1) && joins(i >= kPatchSide, cell - kTileSide);
        whole.mostClearance = std::max(whole.mostClearance, floor.present ? floor.clearance() : -1);
        whole.openClearance = std::min(whole.openClearance, open ? floor.clearance() : 0);
    }
    return whole;
}

}  // namespace

Raster makeRaster(const nav::Tile& tile, const Surroundings& around) {
    const double sight = around.sight;
    Raster raster{.key = tile.key};
    RasterCell open;
    open.clearanceSteps = static_cast<unsigned>(std::min(sight, 31.0) * RasterCell::kClearanceSteps);
    open.links = (1U << kSides) - 1;
    open.present = 1;
    for (const nav::Triangle& triangle : tile.triangles) {
        addTriangle(raster, triangle, open, around.meshes);
    }
    for (const Building* building : around.buildings) {
        clearPlot(raster, *building);
    }
    const std::vector<Barrier> barriers = barriersOf(tile, around);
    for (const Barrier& barrier : barriers) {
        cutLinks(raster, barrier, 0);
        cutLinks(raster, barrier, 1);
    }
    measureClearance(raster, barriers, sight);
    listWalls(raster, barriers);
    raster.level = levelOf(raster);
    for (int patch = 0; patch < raster.layers * kTilePatches; ++patch) {
        raster.patches.push_back(patchAt(raster, patch / kTilePatches, patch % kTilePatches));
    }
    if (raster.level && std::ranges::count(raster.cells, raster.cells.front()) == kTileCells) {
        raster.cells = std::vector{raster.cells.front()};
    }
    return raster;
}

}  // namespace backlot::crowd
