#pragma once

#include <array>
#include <string_view>

// The words on which the reader and the writer agree.

namespace backlot::xodr {

/// In the order of RoadClass.
inline constexpr std::array<std::string_view, 6> kRoadTypes{"lowSpeed",     "townLocal",      "townCollector",
                                                            "townArterial", "townExpressway", "motorway"};

// The standard's own traffic light, and signs by their German numbers, as most files give them.
inline constexpr const char* kTrafficLight = "1000001";
inline constexpr const char* kGiveWaySign = "205";
inline constexpr const char* kStopSign = "206";
inline constexpr const char* kNoPrioritySign = "102";

// Codes of user data, for what the format has no place for.
inline constexpr const char* kIdCode = "backlot:id";
inline constexpr const char* kGreenCode = "backlot:green";
inline constexpr const char* kAllRedCode = "backlot:all_red";
inline constexpr const char* kOffsetCode = "backlot:offset";
inline constexpr const char* kLaneWidthCode = "backlot:lane_width";
inline constexpr const char* kRoundaboutCode = "backlot:roundabout";
inline constexpr const char* kCreditCode = "backlot:credit";

}  // namespace backlot::xodr
