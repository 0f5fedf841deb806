#pragma once

#include "core/base/named_enum.h"

namespace backlot {

/// Names a door of any vehicle. Left and right alternate, so that flipping the lowest bit mirrors one.
NAMED_ENUM(DoorPlace, FrontLeft, FrontRight, MiddleLeft, MiddleRight, RearLeft, RearRight, None)

inline constexpr std::size_t kDoorPlaces = static_cast<std::size_t>(DoorPlace::None);

constexpr std::size_t indexOf(DoorPlace door) {
    return static_cast<std::size_t>(door);
}

}  // namespace backlot
