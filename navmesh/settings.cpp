#include "navmesh/settings.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace backlot::nav {
namespace {

constexpr Setting kSettings[] = {
    {"agent_radius", &Settings::agentRadius, "m", 0, kLargestRadius, "How far the mesh keeps from walls"},
    {"agent_height", &Settings::agentHeight, "m", 0.3, 10, "The headroom that the agent needs"},
    {"agent_climb", &Settings::agentClimb, "m", 0, 5, "The highest step that the agent takes"},
    {"agent_slope", &Settings::agentSlope, "°", 0, 89, "The steepest slope that the agent walks on"},
    {"tile_size", &Settings::tileSize, "m", 4, 256, "The width of a tile, which is baked as one"},
    {"cell_size", &Settings::cellSize, "m", 0.02, 2,
     "The width of a voxel; half as wide finds narrower gaps and takes four times as long"},
    {"cell_height", &Settings::cellHeight, "m", 0.01, 1, "The height of a voxel"},
    {"smallest_region", &Settings::smallestRegion, "m²", 0, 1000, "Smaller islands are dropped"},
    {"merged_region", &Settings::mergedRegion, "m²", 0, 10000,
     "Smaller regions join a neighbour if they can"},
    {"longest_edge", &Settings::longestEdge, "m", 0, 256,
     "Longer edges along walls are split; 0 splits none"},
    {"edge_error", &Settings::edgeError, "cells", 0.1, 3, "How far an edge may stray from its voxels"},
    {"polygon_corners", &Settings::polygonCorners, "", 3, 6, "The most corners that a polygon has"},
    {"detail_spacing", &Settings::detailSpacing, "m", 0.5, 32,
     "The distance between samples of the height inside a polygon"},
    {"detail_error", &Settings::detailError, "m", 0, 5, "How far the mesh may lie from those samples"},
    {"partition", &Settings::partition, "", 0, 2,
     "0 watershed, for the best shapes; 1 monotone, the fastest; 2 layers"},
    {"step_over_low_obstacles", &Settings::stepOverLowObstacles, "", 0, 1,
     "1 walks over whatever is lower than a step"},
    {"avoid_ledges", &Settings::avoidLedges, "", 0, 1, "1 drops voxels beside a fall of more than a step"},
    {"need_headroom", &Settings::needHeadroom, "", 0, 1, "1 drops voxels with too little room above them"},
};
static_assert(std::size(kSettings) * sizeof(double) == sizeof(Settings), "a setting is not in the table");

constexpr int kMostTileCells = 1024;
constexpr int kMostRadiusCells = 120;  // Recast counts half cells of erosion in a byte.

}  // namespace

std::span<const Setting> settingTable() {
    return kSettings;
}

std::optional<std::string> problemWith(const Settings& settings) {
    for (const Setting& setting : kSettings) {
        const double value = settings.*setting.value;
        const bool whole = setting.unit.empty();
        if (std::isnan(value) || value < setting.least || value > setting.most ||
            (whole && value != std::floor(value))) {
            std::ostringstream text;
            text << setting.key << " is " << value << ", and must be " << (whole ? "a whole number " : "")
                 << "from " << setting.least << " to " << setting.most << (whole ? "" : " ") << setting.unit;
            return text.str();
        }
    }
    if (settings.tileSize > settings.cellSize * kMostTileCells) {
        return "tile_size must be at most " + std::to_string(kMostTileCells) + " times cell_size";
    }
    if (settings.agentRadius > settings.cellSize * kMostRadiusCells) {
        return "agent_radius must be at most " + std::to_string(kMostRadiusCells) + " times cell_size";
    }
    return std::nullopt;
}

Settings walkerProfile(double radius) {
    Settings settings;
    settings.agentRadius = radius;
    // Erosion works in whole cells, so a radius of two or three cells wastes the least room.
    const double cellsInRadius = std::max(2.0, std::ceil(radius / 0.4));
    const double cell = std::max(0.15, radius / cellsInRadius);
    settings.cellSize = settings.tileSize / std::floor(settings.tileSize / cell + 1e-9);
    return settings;
}

Settings vehicleProfile() {
    Settings settings = walkerProfile(1);
    settings.agentClimb = 0.2;
    settings.agentSlope = 25;
    settings.smallestRegion = 20;
    return settings;
}

}  // namespace backlot::nav
