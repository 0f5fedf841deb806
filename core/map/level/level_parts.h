#pragma once

#include "core/map/level/level.h"
#include "core/map/level/paving_index.h"

// Each of these adds one kind of geometry to a level.

namespace backlot {

/// Pavings whose heights differ by less than this many metres run into each other.
inline constexpr double kSameDeck = 1;

inline void addQuad(Level& level, Surface surface, const std::array<Vec3, 4>& corners, int building = -1) {
    level.triangles.push_back({{corners[0], corners[1], corners[2]}, building, surface});
    level.triangles.push_back({{corners[0], corners[2], corners[3]}, building, surface});
}

/// An upright face on the line from `from` to `to`, seen from the right of it.
inline void addUpright(Level& level, Surface surface, Vec3 from, Vec3 to, double topAtFrom, double topAtTo,
                       int building = -1) {
    addQuad(level, surface, {from, to, Vec3(Vec2(to), topAtTo), Vec3(Vec2(from), topAtFrom)}, building);
}

/// The carriageway, and the pavements with their kerbs.
void addSurfaces(Level& level, const Paving& paving, const PavingIndex& index);

/// What holds up a bridge or holds back the earth; nothing on the ground.
void addStructure(Level& level, const Paving& paving, const PavingIndex& index);

/// Whether a paving lies below the ground but is open to the sky.
bool isCutting(const Paving& paving);

/// One rectangle of the ground, with an opening for each cutting.
void addGround(Level& level, const Bounds& square, const PavingIndex& index);

void addBuilding(Level& level, const Building& building, std::int32_t index);

/// Walls, props and meshes.
void addScenery(Level& level, const Map& map);

}  // namespace backlot
