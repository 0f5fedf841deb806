#pragma once

#include "core/base/frame.h"
#include "core/crowd/box_tree.h"

#include <bit>

// What kernels read and write. Each lane is one unit, and speeds are in metres a frame. A rank here is a
// crowd's precedence.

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

/// What every neighbour needs in every frame.
struct alignas(16) BodyMotion {
    Ticks x;
    Ticks y;
    std::int16_t stepX;  ///< The last, in ticks.
    std::int16_t stepY;
    std::uint16_t way;       ///< As in a FlowCell; zero if there is none.
    std::uint16_t pressure;  ///< The high half of a float.
};

/// What is needed only where units differ, and when they look around.
struct alignas(16) BodyBuild {
    static constexpr float kSteps = 4096;  ///< Of the two shares.

    float z = 0;
    float radius = 0;
    std::int16_t sideStep = 0;
    std::int16_t congestion = 0;
    std::int16_t rank = 0;
    std::int16_t team = 0;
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
    Ticks reach = 0;  ///< Two units whose reaches do not meet cannot affect each other in this frame.
    std::int16_t rank = 0;
    std::int16_t team = 0;
};

inline constexpr std::int16_t kSeveral = -1;

/// What is known of a group's units beside their bodies.
struct GroupNotes {
    LaneBits atEnd = 0;  ///< These three are as in Situation.
    LaneBits gathering = 0;
    LaneBits cutOff = 0;
    LaneBits settled = 0;
    LaneBits gathered = 0;  ///< At rest in the crowd at the end of their way.
    LaneBits used = 0;      ///< The lanes that hold a unit.
    std::int16_t team = 0;  ///< The only one but 0 that its units have, or kSeveral.
    std::int16_t lowestRank = 0;
    std::int16_t highestRank = 0;
};

/// What the groups round one need to know of it, in one word so that they can be summed up quickly.
struct GroupMarks {
    static constexpr std::uint64_t kSettled = 1;   ///< Some unit is at rest.
    static constexpr std::uint64_t kStirring = 2;  ///< Some unit is not, or moves, or is under pressure.
    static constexpr std::uint64_t kPressed = 4;   ///< Some unit is under pressure.
    static constexpr std::uint64_t kMixed = 8;     ///< Its units differ in kind or in height.
    static constexpr std::uint64_t kSeveralCrowds = 16;
    static constexpr std::uint64_t kCrowd = 0xFFE0;  ///< The index of their crowd.
    /// Their kind, of which all have one radius, reach and rank, and the bits of their height.
    static constexpr std::uint64_t kLikeness = ~std::uint64_t{0xFFFF};

    /// An index that does not fit counts as several crowds.
    static std::uint64_t crowdOf(std::uint16_t crowd, bool alone) {
        const std::uint64_t bits = std::uint64_t{crowd} << 5;
        return alone && bits <= kCrowd ? bits : kSeveralCrowds;
    }
    static std::uint64_t likenessOf(std::uint16_t kind, float height) {
        return std::uint64_t{kind} << 16 | std::uint64_t{std::bit_cast<std::uint32_t>(height)} << 32;
    }
};

/// What the first pass makes of every group.
struct Bodies {
    const CrowdTraits* traits = nullptr;  ///< By crowd.
    BodyMotion* motions = nullptr;
    BodyBuild* builds = nullptr;
    Spots spots;
    GroupNotes* notes = nullptr;  ///< By group.
    std::uint32_t nobody = 0;     ///< A body that is far from every other.
    float lastStretch = 0;        ///< m to go beyond which no unit heads straight for its goal
};

/// What the first pass tells its caller of one group.
struct GroupSurvey {
    TickBox reach;             ///< Around the reaches of its units.
    LaneBits lastStretch = 0;  ///< Those on it, and those to whom the field gives no way.
    bool oneCrowd = true;
    std::uint64_t marks = 0;  ///< Those of GroupMarks that its crowds do not decide.
};

/// What a group saw when it looked around, beside what its columns hold.
struct alignas(64) Encounters {
    Batch<float> overlap;         ///< The deepest, as a share of the unit's diameter.
    Batch<float> blockage;        ///< 1 for a touching unit dead ahead; less as it is farther away or aside.
    Batch<std::int32_t> blocker;  ///< That unit, as in Limit::candidate.
    LaneBits mayChangeState = 0;
};

/// An overlap deeper than this share of the diameter frees a unit from keeping its distance, so that a
/// stack can spread.
inline constexpr float kDeepOverlap = 0.1F;

/// Frames between a unit's looks around. Groups take turns.
inline constexpr Frame kLookEvery = 3;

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
    bool solid = true;  ///< A vehicle, rather than ground that something is about to cover.
    /// Of the unit whose way it is. Only lower ranks that are not its enemies keep out of it.
    std::int32_t rank = std::numeric_limits<std::int32_t>::max();
    std::int32_t team = 0;
    bool insists = false;  ///< Higher ranks that rest keep out of it too.
};

/// For each lane, a step may go at most `allowed` along the unit vector (x, y).
struct alignas(64) Limit {
    Batch<float> x;
    Batch<float> y;
    Batch<float> allowed;
    // While neighbours are sensed, the one that it is for, and the last two words of its motion.
    Batch<std::int32_t> candidate;  ///< In bytes of Vicinity::candidateMotions.
    Batch<std::int32_t> step;
    Batch<std::int32_t> intent;
};

/// One group and all that is near it.
struct Vicinity {
    float turn = 0;  ///< Tangent of the most that a unit turns in a frame.
    std::uint32_t group = 0;
    TickBox reach;
    bool looksAround = false;
    bool alike = false;  ///< All units nearby are of one kind and at one height.
    bool ranksDiffer = false;
    bool anyPressure = false;
    bool mayMeetEnd = false;  ///< Some unit nearby is at rest, or may be a goal.
    std::span<const std::uint32_t> otherGroups;
    std::span<const Wall> walls;
    std::span<const Obstacle> obstacles;
    std::uint32_t* candidates =
        nullptr;  ///< Scratch, with room for the bodies of all these groups and one more.
    BodyMotion* candidateMotions = nullptr;  ///< Scratch, with as much room.
    Limit* limits =
        nullptr;  ///< Scratch, with room for two for each body, and one for each wall and obstacle.
};

}  // namespace backlot::crowd
