#pragma once

#include <algorithm>

// People slow down as the room ahead of them fills, and keep apart where there is room to a side. That room
// is in metres, so it governs units of a person's size. Smaller ones need less in proportion, and it shrinks
// to nothing for larger ones, whose bodies take it up.

namespace backlot::crowd {

inline constexpr float kPersonRadius = 0.2F;  // m

/// m by which the room shrinks for each metre of radius beyond a person's.
inline constexpr float kRoomLostToSize = 3;

/// The share of its speed that a unit with no room keeps, so that it can still slip past.
inline constexpr float kShortestStride = 0.25F;

/// m of gap within which a neighbour takes room from a unit; not positive if none does.
inline float roomToStride(float radius, float strideRoom) {
    const float person = std::min(radius, kPersonRadius);
    return strideRoom * person / kPersonRadius - kRoomLostToSize * (radius - person);
}

}  // namespace backlot::crowd
