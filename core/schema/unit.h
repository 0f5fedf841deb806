#pragma once

#include <cstdint>
#include <string_view>

namespace backlot {

/// What a number measures. `Frame` is a moment of the run, and `Lane` an index into the map's lanes.
enum class Unit : std::uint8_t {
    None,
    Metres,
    Seconds,
    MetresPerSecond,
    MetresPerSecondSquared,
    Degrees,
    Kilograms,
    Frame,
    Lane,
};

/// "m/s"; empty for what has no symbol.
constexpr std::string_view symbolOf(Unit unit) {
    switch (unit) {
    case Unit::Metres:
        return "m";
    case Unit::Seconds:
        return "s";
    case Unit::MetresPerSecond:
        return "m/s";
    case Unit::MetresPerSecondSquared:
        return "m/s²";
    case Unit::Degrees:
        return "°";
    case Unit::Kilograms:
        return "kg";
    default:
        return "";
    }
}

}  // namespace backlot
