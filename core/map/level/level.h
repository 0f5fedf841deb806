#pragma once

#include "core/map/map.h"

#include <array>

// The one ground truth of a map: what is drawn, walked on and driven into.

namespace backlot {

inline constexpr double kKerbHeight = 0.12;  // m

NAMED_ENUM(Surface,
           Ground,     // At z = 0. It runs on under roads at that height, so draw it first or biased back.
           Road,       // Carriageways and junctions, at the height of their lanes.
           Pavement,   // kKerbHeight above the road beside it.
           Kerb,       // The upright edges of a pavement.
           Structure,  // Of bridges and tunnels: decks, piers, parapets, walls and ceilings.
           Wall,       // Of a building.
           Roof,
           FreeWall,  // One that is no part of a building.
           Prop, Mesh)

struct LevelTriangle {
    std::array<Vec3, 3> corners{};  ///< Anticlockwise seen from outside.
    std::int32_t building = -1;     ///< Of a wall or a roof: an index into the authored buildings.
    Surface surface = Surface::Ground;

    bool operator==(const LevelTriangle&) const = default;
};

/// The foot of something upright that stops a walker: a side of a building, a parapet, a tunnel's wall.
struct WallSegment {
    Vec2 from{0};  ///< The open side is on the right, going from here.
    Vec2 to{0};
    double bottom = 0;  ///< m
    double top = 0;
    std::int32_t building = -1;

    bool operator==(const WallSegment&) const = default;
};

/// Where people cross one arm of a junction.
struct Crosswalk {
    Vec3 from{0};  ///< Its middle line, from kerb to kerb.
    Vec3 to{0};
    double width = 0;  ///< m
    std::int32_t junction = 0;

    bool operator==(const Crosswalk&) const = default;
};

struct Level {
    std::vector<LevelTriangle> triangles;
    std::vector<WallSegment> walls;
    std::vector<Crosswalk> crosswalks;

    bool operator==(const Level&) const = default;
};

struct LevelMemo;

/// A pure function of the map, whatever the thread count, and whatever a memo holds.
Level buildLevel(const Map& map, const Workers& workers, LevelMemo* memo = nullptr);

}  // namespace backlot
