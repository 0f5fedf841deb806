#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace backlot::nav {

/// An agent's profile and Recast's settings. settingTable has the unit, range and meaning of each.
struct Settings {
    double agentRadius = 0.5;
    double agentHeight = 1.8;
    double agentClimb = 0.4;
    double agentSlope = 45;
    double tileSize = 32;
    double cellSize = 0.25;
    double cellHeight = 0.05;
    double smallestRegion = 2;
    double mergedRegion = 25;
    double longestEdge = 0;
    double edgeError = 1.1;
    double polygonCorners = 6;
    double detailSpacing = 3;
    double detailError = 0.15;
    double partition = 0;
    double stepOverLowObstacles = 1;
    double avoidLedges = 1;
    double needHeadroom = 1;

    bool operator==(const Settings&) const = default;
};

struct Setting {
    std::string_view key;
    double Settings::*value;
    std::string_view unit;  ///< Empty for counts and choices, which are whole numbers.
    double least;
    double most;
    std::string_view help;
};

std::span<const Setting> settingTable();

/// Names the first setting that is out of range, and its range.
std::optional<std::string> problemWith(const Settings& settings);

inline constexpr double kLargestRadius = 20;  // m

/// A walker of this radius, with cells to suit it. Tiles are 32 m wide for every radius.
Settings walkerProfile(double radius);
/// A car, which mounts a kerb but no stair.
Settings vehicleProfile();

}  // namespace backlot::nav
