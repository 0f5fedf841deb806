#include "core/map/level/headroom.h"
#include "core/map/level/level_memo.h"
#include "core/map/level/level_parts.h"
#include "core/map/level/pave.h"

namespace backlot {
namespace {

/// Small squares keep the triangles round an opening local; a vast ground gets larger ones.
std::vector<Bounds> squaresOf(const Bounds& ground) {
    constexpr double kSquare = 256;  // m
    constexpr double kMostAcross = 64;
    const glm::ivec2 counts(glm::min(glm::ceil(ground.size() / kSquare), Vec2(kMostAcross)));
    const auto cornerAt = [&](int x, int y) {
        return glm::mix(ground.min, ground.max, Vec2(x, y) / Vec2(counts));
    };
    std::vector<Bounds> squares;
    for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) {
            squares.push_back({cornerAt(x, y), cornerAt(x + 1, y + 1)});
        }
    }
    return squares;
}

/// Where signs or lights stop the traffic, each arm with pavements has one just past its stop line.
std::vector<Crosswalk> crosswalksOf(const Map& map) {
    constexpr double kWidth = 2.4;    // m
    constexpr double kSetBack = 0.5;  // m
    std::vector<Crosswalk> crosswalks;
    for (std::size_t i = 0; i < map.junctions.size(); ++i) {
        const Junction& junction = map.junctions[i];
        if (junction.control != Control::Signal && junction.control != Control::AllWayStop) {
            continue;
        }
        for (const Arm& arm : junction.arms) {
            const Mouth mouth = mouthOf(map, arm);
            const Vec3 inward(mouth.outward * -(kSetBack + kWidth / 2), 0);
            if (mouth.pavement > 0) {
                crosswalks.push_back(
                    {mouth.left + inward, mouth.right + inward, kWidth, static_cast<std::int32_t>(i)});
            }
        }
    }
    return crosswalks;
}

/// A road that is draped over terrain is no bridge and no cutting, whatever its height.
bool liesOnMesh(const Paving& paving, const Map& map) {
    const auto isHeldUp = [&](Vec3 point) {
        return std::ranges::any_of(map.meshes.floorsAt(Vec2(point)),
                                   [&](double floor) { return std::abs(point.z - floor) < kOtherFloor; });
    };
    return std::ranges::any_of(paving.spines,
                               [&](const auto& spine) { return std::ranges::any_of(spine, isHeldUp); });
}

Hash keyOfGround(const Bounds& square, const PavingIndex& index) {
    MemoKey key("ground");
    for (const Paving* paving : index.near(square)) {
        if (isCutting(*paving)) {
            key.add(paving->key);
        }
    }
    return key.add(square).hash();
}

/// Its neighbours count, since their carriageways cut its pavements.
Hash keyOfSurfaces(const Paving& paving, const PavingIndex& index) {
    MemoKey key("surfaces");
    for (const Shape& pavement : paving.pavements) {
        for (const Paving* other : index.near(boundsOf(pavement.outline))) {
            key.add(other->key);
        }
    }
    return key.add(paving.key).hash();
}

/// Calls `add`, unless a memo already has what that would add.
template <class Key, class Add>
void addRemembered(Level& level, LevelMemo* memo, Key key, Add add) {
    if (!memo) {
        return add(level);
    }
    const std::shared_ptr<const Level> piece = memo->pieces.find(key(), [&] {
        Level fresh;
        add(fresh);
        fresh.triangles.shrink_to_fit();
        return fresh;
    });
    level.triangles.insert(level.triangles.end(), piece->triangles.begin(), piece->triangles.end());
    level.walls.insert(level.walls.end(), piece->walls.begin(), piece->walls.end());
}

/// Its index is no part of the key, since deleting a building renumbers all after it.
void addRememberedBuilding(Level& level, LevelMemo* memo, const Building& building, std::int32_t index) {
    const std::size_t triangles = level.triangles.size();
    const std::size_t walls = level.walls.size();
    addRemembered(
        level, memo,
        [&] {
            return MemoKey("building").addAll(building.outline).add(building.floor, building.height).hash();
        },
        [&](Level& into) { addBuilding(into, building, index); });
    for (LevelTriangle& triangle : std::span(level.triangles).subspan(triangles)) {
        triangle.building = index;
    }
    for (WallSegment& wall : std::span(level.walls).subspan(walls)) {
        wall.building = index;
    }
}

/// Gathers a level in order. A city's is too large to hold twice, so it is kept in blocks that the system
/// takes back one by one.
class Gatherer {
public:
    explicit Gatherer(const Workers& workers) : workers_(workers) {}

    void addEach(std::size_t count, const std::function<void(Level&, std::size_t)>& add) {
        constexpr std::size_t kChunk = 8;
        constexpr std::size_t kBatch = 256 * kChunk;
        for (std::size_t first = 0; first < count; first += kBatch) {
            const std::size_t size = std::min(kBatch, count - first);
            std::vector<Level> parts((size + kChunk - 1) / kChunk);
            workers_.forChunks(size, kChunk, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i) {
                    add(parts[begin / kChunk], first + i);
                }
            });
            std::ranges::for_each(parts, [this](const Level& part) { append(part); });
        }
    }

    Level take() {
        std::size_t triangles = 0;
        for (const std::vector<LevelTriangle>& block : blocks_) {
            triangles += block.size();
        }
        level_.triangles.reserve(triangles);
        for (std::vector<LevelTriangle>& block : blocks_) {
            level_.triangles.insert(level_.triangles.end(), block.begin(), block.end());
            block = std::vector<LevelTriangle>();
        }
        return std::move(level_);
    }

private:
    void append(const Level& part) {
        constexpr std::size_t kBlock = 1 << 19;  // triangles
        if (blocks_.empty() || blocks_.back().size() + part.triangles.size() > kBlock) {
            blocks_.emplace_back().reserve(kBlock);
        }
        blocks_.back().insert(blocks_.back().end(), part.triangles.begin(), part.triangles.end());
        level_.walls.insert(level_.walls.end(), part.walls.begin(), part.walls.end());
    }

    const Workers& workers_;
    std::vector<std::vector<LevelTriangle>> blocks_;
    Level level_;
};

}  // namespace

void addGround(Level& level, const Bounds& square, const PavingIndex& index) {
    Region openings;
    for (const Paving* paving : index.near(square)) {
        if (isCutting(*paving)) {
            openings.insert(openings.end(), paving->whole.begin(), paving->whole.end());
        }
    }
    if (!openings.empty()) {
        // Closes the hairlines between pieces, which would hang over the road.
        constexpr double kHairline = 0.02;  // m
        openings = simplify(offset(offset(unite(openings), kHairline), -kHairline), kHairline / 4);
    }
    for (const auto& [a, b, c] : triangulate(subtract({shapeOf(square)}, openings))) {
        level.triangles.push_back({{Vec3(a, 0), Vec3(b, 0), Vec3(c, 0)}, -1, Surface::Ground});
    }
}

void addBuilding(Level& level, const Building& building, std::int32_t index) {
    const Region plan = regionOf(building.outline);
    const double top = building.floor + building.height;
    forEdges(plan, [&](Vec2 from, Vec2 to) {
        addUpright(level, Surface::Wall, {from, building.floor}, {to, building.floor}, top, top, index);
        level.walls.push_back({from, to, building.floor, top, index});
    });
    for (const auto& [a, b, c] : triangulate(plan)) {
        level.triangles.push_back({{Vec3(a, top), Vec3(b, top), Vec3(c, top)}, index, Surface::Roof});
        if (building.floor > 0) {
            const double z = building.floor;
            level.triangles.push_back({{Vec3(c, z), Vec3(b, z), Vec3(a, z)}, index, Surface::Wall});
        }
    }
}

Level buildLevel(const Map& map, const Workers& workers, LevelMemo* memo) {
    const PavingIndex index(pavingOf(map, workers, memo));
    const std::vector<Bounds> squares = squaresOf(map.ground);
    const std::vector<Building>& buildings = map.authored.buildings;

    Gatherer gatherer(workers);
    gatherer.addEach(squares.size(), [&](Level& part, std::size_t i) {
        addRemembered(
            part, memo, [&] { return keyOfGround(squares[i], index); },
            [&](Level& into) { addGround(into, squares[i], index); });
    });
    gatherer.addEach(index.all().size(), [&](Level& part, std::size_t i) {
        addRemembered(
            part, memo, [&] { return keyOfSurfaces(index.all()[i], index); },
            [&](Level& into) { addSurfaces(into, index.all()[i], index); });
        const std::size_t first = part.triangles.size();
        if (!liesOnMesh(index.all()[i], map)) {
            addStructure(part, index.all()[i], index);
        }
        keepLanesOpen(part.triangles, first, map);
    });
    gatherer.addEach(buildings.size(), [&](Level& part, std::size_t i) {
        addRememberedBuilding(part, memo, buildings[i], static_cast<std::int32_t>(i));
    });

    gatherer.addEach(1, [&](Level& part, std::size_t) { addScenery(part, map); });

    if (memo) {
        memo->pavings.age();
        memo->pieces.age();
    }
    Level level = gatherer.take();
    level.crosswalks = crosswalksOf(map);
    return level;
}

}  // namespace backlot
