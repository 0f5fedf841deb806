#pragma once

#include "navmesh/settings.h"
#include "navmesh/tile.h"

namespace backlot::nav {

/// Detour names a polygon by 22 bits, which its tile and its place in the tile share.
inline constexpr int kDetourRefBits = 22;

/// The flags of polygons and links in the file. Their areas are numbered as Area is.
inline constexpr unsigned short kWalkFlag = 1;
inline constexpr unsigned short kLinkFlag = 8;

struct DetourFile {
    std::string bytes;                      ///< Empty if there is a problem.
    std::string problem;                    ///< Why Detour cannot hold this navmesh.
    std::vector<std::size_t> linksLeftOut;  ///< Detour links a tile only to those beside it.
};

/// The tiles as RecastDemo saves them, in its axes: x east, y up and z south.
DetourFile detourFileOf(std::span<const Tile* const> tiles, std::span<const Link> links,
                        const Settings& settings);

}  // namespace backlot::nav
