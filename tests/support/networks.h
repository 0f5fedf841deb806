#pragma once

#include "core/map/map.h"

#include <filesystem>
#include <set>

namespace backlot::test {

/// Throws if the file is refused.
Map mapIn(const std::filesystem::path& file);

/// Each turn as "ROAD+0>ROAD-1": a road's id, its direction, and the lane from the kerb.
std::set<std::string> connectionsOf(const Map& map);

/// The faults of traffic at 8 vehicles a lane-km, and a stand of over three minutes.
std::vector<std::string> faultsOfTraffic(const std::filesystem::path& file, double seconds);

/// Throws if it fails, and is false if SUMO is not installed.
bool runNetconvert(std::vector<std::string> words, const std::filesystem::path& folder);

}  // namespace backlot::test
