#pragma once

#include "core/crowd/box_tree.h"

#include <bit>

// What kernels read and write. Each lane is one unit, and speeds are in metres a frame.

namespace backlot::crowd {

/// For each byte, the positions of its set bits in rising order.
inline constexpr auto kSetBits = [] {
    std::array<std::array<std::uint32_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (unsigned bit = 0, count = 0; bit < 8; ++bit) {
            if ((byte >> bit & 1U) != 0) {
                table[byte][count++] = bit;
            }
        }
    }
    return table;
}();

/// A bit for each lane of a group.
using LaneBits = std::uint32_t;

constexpr bool hasLane(LaneBits bits, std::size_t lane) {
    return (bits >> lane & 1U) != 0;
}

// A body is a unit as all others see it during a step. Its index is group × kBatch + lane. These records are
// of four words each, so that a kernel fetches one for each lane with a few loads and shuffles.

struct alignas(16) BodyPlace {
    Ticks x = 0;
    Ticks y = 0;
    float z = 0;
    float radius = 0;
};

struct alignas(16) BodyMotion {
    std::int32_t step = 0;  ///< The last, in ticks: x in the low half and y in the high.
    float wayX = 0;         ///< A unit vector towards the goal; zero if there is none.
    float wayY = 0;
    float pressure = 0;
};

/// The bodies once more, in 16 bits, so that a kernel sifts a whole group at once. Coordinates wrap round,
/// which can make a far body seem near, but never a near one far.
struct Spots {
    /// The longest reach is at most this. Two of them then span no more than an eighth of the wrap.
    static constexpr Ticks kLongestReach = 1 << 12;

    int shift = 0;  ///< From ticks to the scale of these.
    std::int16_t* x = nullptr;
    std::int16_t* y = nullptr;
    std::int16_t* reach = nullptr;  ///< Rounded up by enough to cover the rounding of x and y.
};

/// What the units of one crowd share.
struct alignas(16) CrowdTraits {
    float radius = 0;
    float topStep = 0;
    Ticks reach = 0;        ///< Two units whose reaches do not meet cannot affect each other in this frame.
    float lastStretch = 0;  ///< m to go within which a unit may head straight for its goal
};

/// What is known of a group's units beside their bodies.
struct GroupNotes {
    LaneBits atEnd = 0;  ///< These three are as in Situation.
    LaneBits gathering = 0;
    LaneBits cutOff = 0;
    LaneBits settled = 0;
    LaneBits used = 0;  ///< The lanes that hold a unit.
    bool calm = false;  ///< All its units are at rest, and none is under pressure.
};

/// What the first pass makes of every group.
struct Bodies {
    const CrowdTraits* traits = nullptr;  ///< By crowd.
    BodyPlace* places = nullptr;
    BodyMotion* motions = nullptr;
    Spots spots;
    GroupNotes* notes = nullptr;  ///< By group.
    std::uint32_t nobody = 0;     ///< A body that is on no floor.
};

/// What the first pass tells its caller of one group.
struct GroupSurvey {
    TickBox reach;             ///< Around the reaches of its units.
    LaneBits lastStretch = 0;  ///< Those on it, and those to whom the field gives no way.
};

/// What a group met in a step, beside what its columns hold.
struct alignas(64) Encounters {
    Batch<float> overlap;         ///< The deepest, as a share of the unit's diameter.
    Batch<float> blockage;        ///< 1 for a touching unit dead ahead; less as it is farther away or aside.
    Batch<std::int32_t> blocker;  ///< That unit's body.
    LaneBits mayChangeState = 0;
};

/// An overlap deeper than this share of the diameter frees a unit from keeping its distance, so that a
/// stack can spread.
inline constexpr float kDeepOverlap = 0.1F;

/// Pressure below this is none.
inline constexpr float kLeastPressure = 0.05F;

/// A line that units do not cross.
struct Wall {
    Ticks x = 0;  ///< Where it starts.
    Ticks y = 0;
    Vec2f along{0};    ///< m to its end
    float lowest = 0;  ///< m; it stops units that stand between these heights
    float highest = 0;
    bool ledge = false;  ///< It stops a unit's centre rather than its body.
};

/// A rectangle that units keep out of.
struct Obstacle {
    Ticks x = 0;  ///< Its centre.
    Ticks y = 0;
    float z = 0;
    Vec2f forward{1, 0};
    float halfLength = 0;
    float halfWidth = 0;
    bool solid = true;  ///< A vehicle, rather than ground that it is about to cover.
};

/// For each lane, a step may go at most `allowed` along the unit vector (x, y).
struct alignas(64) Limit {
    Batch<float> x;
    Batch<float> y;
    Batch<float> allowed;
    Batch<std::int32_t> body;  ///< While neighbours are sensed, the one that it is for.
};

/// One group and all that is near it.
struct Vicinity {
    Vec2f turn{1, 0};  ///< Cosine and sine of the most that a unit turns in a frame.
    std::uint32_t group = 0;
    TickBox reach;
    bool mayMeetEnd = false;  ///< Some unit nearby is at rest, or may be a goal.
    std::span<const std::uint32_t> otherGroups;
    std::span<const Wall> walls;
    std::span<const Obstacle> obstacles;
    std::uint32_t* candidates =
        nullptr;              ///< Scratch, with room for the bodies of all these groups and one more.
    Limit* limits = nullptr;  ///< Scratch, with room for one for each of those bodies, walls and obstacles.
};

}  // namespace backlot::crowd
