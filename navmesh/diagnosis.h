#pragma once

#include "navmesh/navmesh.h"

namespace backlot::nav {

enum class Verdict : std::uint8_t {
    Walkable,
    NoSurface,
    Blocked,
    TooSteep,     ///< Degrees.
    TooLow,       ///< m of headroom.
    TooNarrow,    ///< m between two walls.
    TooCoarse,    ///< m between two walls, which would do if the voxels were finer.
    NearWall,     ///< m to it.
    NearEdge,     ///< m to a drop, or to ground that cannot be walked on.
    SmallRegion,  ///< m².
    CutOff,       ///< m² of the island.
    FacesDown,
};

/// Why there is navmesh at a spot, or none.
struct Diagnosis {
    Verdict verdict = Verdict::NoSurface;
    Vec3 at{0};  ///< On the surface that it concerns.
    double measured = 0;
    double limit = 0;
    Area area = Area::Grass;  ///< Of a walkable spot.
};

/// "too_narrow"
std::string_view keyOf(Verdict verdict);

/// A sentence that names the stage, the numbers and the setting to change.
std::string textOf(const Diagnosis& diagnosis);

/// A part of the navmesh with no way to the rest.
struct Island {
    Vec3 at{0};       ///< On it.
    double area = 0;  ///< m²
};

}  // namespace backlot::nav
