#pragma once

#include <algorithm>

// People slow down as the room ahead of them shrinks. The room that a stride needs is in metres, so it
// governs units of a person's size, and hardly touches larger ones. Smaller ones need less in proportion.

namespace backlot::crowd {

inline constexpr float kPersonRadius = 0.2F;  // m

/// The share of its speed that a unit with no room keeps, so that it can still slip past.
inline constexpr float kShortestStride = 0.2F;

/// A neighbour takes room from a stride if it is within about 70 degrees of the way.
inline constexpr float kStrideCosine = 0.35F;

/// m of gap ahead beyond which a unit has a full stride.
inline float roomToStride(float radius, float strideRoom) {
    const float person = std::min(radius, kPersonRadius);
    return strideRoom * person / kPersonRadius - 2 * (radius - person);
}

}  // namespace backlot::crowd
