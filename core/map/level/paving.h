#pragma once

#include "core/base/hash.h"
#include "core/map/level/region.h"
#include "core/map/map.h"

namespace backlot {

/// A junction or a short stretch of road, in plan. Neighbours abut or overlap.
struct Paving {
    Region carriageway;
    Region whole;       ///< The carriageway with its pavements.
    Region pavements;   ///< Where they would be, if no carriageway lay over them.
    Bounds bounds;      ///< Of the whole.
    double lowest = 0;  ///< m; of the carriageway
    double highest = 0;
    /// Lines along the surface, each of at least two points, from which heightAt works.
    std::vector<std::vector<Vec3>> spines;
    bool atMapEdge = false;  ///< The road goes on from here, unseen.
    Hash key = 0;            ///< Of all that it was made from, if that was with a memo.

    /// The height of the carriageway at a point in or near it.
    double heightAt(Vec2 point) const;
    Vec3 lift(Vec2 point, double above = 0) const { return {point, heightAt(point) + above}; }
    bool isLevel() const { return highest - lowest < 1e-3; }
};

struct LevelMemo;

/// All that a map's roads and junctions cover.
std::vector<Paving> pavingOf(const Map& map, const Workers& workers, LevelMemo* memo = nullptr);

}  // namespace backlot
