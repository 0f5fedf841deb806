#pragma once

#include "core/base/frame.h"
#include "core/map/authored_map.h"
#include "core/world/setup.h"

#include <filesystem>
#include <stdexcept>

// The values of options, read strictly and in the same way under every locale.

namespace backlot::cli {

/// Each function here throws this, with what it expected.
struct BadOption : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::uint64_t readWhole(std::string_view text, std::uint64_t least, std::uint64_t most);
double readNumber(std::string_view text, double least, double most);
Frame readFrame(std::string_view text);
/// "10,20,30"
std::vector<Frame> readFrames(std::string_view text);
/// "X,Y" or "X,Y,Z"
Place readPlace(std::string_view text);
/// "WEST,SOUTH,EAST,NORTH" in degrees.
Bounds readCrop(std::string_view text);
DrivingSide readSide(std::string_view text);
std::string readSimd(std::string_view text);
std::filesystem::path readPath(std::string_view text);

TierChoice readTier(std::string_view text);

/// "dummy,far"
std::vector<TierChoice> readTiers(std::string_view text);

AdapterKind readAdapter(std::string_view text);

}  // namespace backlot::cli
