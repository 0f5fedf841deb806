#pragma once

#include "core/crowd/flow/chore.h"
#include "core/crowd/flow/flow_field.h"
#include "core/crowd/flow/flow_keys.h"
#include "core/crowd/ground/terrain.h"

// Efforts are counted in nodes marched over, each of which takes about 30 ns.

namespace backlot::crowd {

inline constexpr std::size_t kEffortOfBaking = 60'000;  ///< A tile.
inline constexpr std::size_t kEffortOfGround = 4;       ///< A node.
inline constexpr std::size_t kEffortOfSteering = 2;     ///< A node.

/// The straight ways from the sources and the ground around the goal, with a margin, sorted.
std::vector<TileKey> tilesFor(const FlowKey& key, const Terrain& terrain);

/// Leaves the field of a key in `made`. `ground` is that of another field with the same ground, or null. It
/// only reads the terrain. What it refers to must outlive it.
Chore makeField(const FlowKey& key, const Terrain& terrain, std::shared_ptr<const FlowGround> ground,
                std::optional<FlowField>& made);

/// 2 km². Beyond the tiles nearest its goal, units walk straight towards it.
inline constexpr std::size_t kMostFieldTiles = 2048;

}  // namespace backlot::crowd
