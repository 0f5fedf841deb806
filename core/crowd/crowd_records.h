#pragma once

#include "core/base/frame.h"
#include "core/crowd/unit_type.h"
#include "core/events/reason.h"

namespace backlot {

NAMED_ENUM(UnitState,
           Walking,    // On its way.
           Queuing,    // On its way, but hardly getting nearer.
           Spreading,  // It overlaps another unit, and moves off it.
           MakingWay,  // It steps aside for a vehicle, a higher rank, or units that press on it.
           Charging,   // It has left its way for an enemy in sight.
           Fighting,   // It stands and strikes an enemy or a base.
           Standing,   // It has no goal, or no speed.
           Arrived,    // At rest at its goal, or in the crowd around it.
           CutOff,     // At rest as near as it can get to a goal that it cannot reach.
           HeldUp)     // At rest behind units that stand in its way.

inline bool isSettled(UnitState state) {
    return state >= UnitState::Fighting;
}

/// Whether lower ranks make way for a unit in this state.
inline bool claimsWay(UnitState state) {
    return !isSettled(state) && state != UnitState::Spreading;
}

inline bool isEngaged(UnitState state) {
    return state == UnitState::Charging || state == UnitState::Fighting;
}

NAMED_ENUM(CrowdPhase, Standing, Spreading, Marching, Gathering, Settled, Fighting)

inline EntityId crowdId(std::uint32_t index) {
    return {EntityKind::Crowd, 0, index};
}

inline EntityId buildingId(std::int32_t index) {
    return {EntityKind::Building, 0, static_cast<std::uint32_t>(index)};
}

inline bool areEnemies(std::int32_t team, std::int32_t other) {
    return team != other && team != 0 && other != 0;
}

inline constexpr std::int32_t kNoFlow = -1;

/// What the units of one crowd share.
struct Crowd {
    float radius = 0.5F;
    float speed = 3;
    std::int32_t rank = 0;
    std::int32_t team = 0;
    float health = 0;
    float damage = 0;
    float range = 0;
    float sight = 0;
    std::int32_t flow = kNoFlow;
    std::uint32_t units = 0;
    std::uint32_t spawned = 0;
    std::uint32_t fallen = 0;
    std::uint32_t wavesLeft = 0;
    std::uint32_t arrived = 0;
    std::uint32_t cutOff = 0;
    std::uint32_t fighting = 0;
    Vec3 home{0};
    Vec2f turnAt{0};
    Frame turnBegan = 0;
    bool hasRightOfWay = false;
    CrowdPhase phase = CrowdPhase::Standing;
    std::array<std::byte, 2> padding{};
    Because because;

    static const RecordType kType;

    bool hasWay() const { return flow != kNoFlow && speed > 0; }
    /// Twice its rank, and one more while it has the right of way.
    std::int32_t precedence() const { return 2 * rank + (hasRightOfWay ? 1 : 0); }
    /// Whether it has units, or will have.
    bool lasts() const { return units > 0 || wavesLeft > 0; }
};

/// With no units, waves or goal.
Crowd crowdOf(const UnitType& type, int team);

NAMED_ENUM(SiteState,
           Standing,  // It is solid.
           Unbuilt,   // It has not yet been raised.
           Rising,    // It waits for units to leave its plot.
           Fallen)    // It was demolished, or destroyed.

/// A building that is a base, or has not stood throughout. Any other has no record, and stands.
struct Site {
    std::int32_t building = 0;
    std::int32_t team = 0;
    float health = 0;
    SiteState state = SiteState::Standing;
    std::array<std::byte, 3> padding{};
    Because because;

    static const RecordType kType;
};

/// Where a goal is at one frame.
struct CrowdGoal {
    Vec3 at{0};
    EntityId entity;
    std::int32_t building = -1;
    float reach = 0;

    static const RecordType kType;
    bool operator==(const CrowdGoal&) const = default;

    /// Whether both are of one thing, wherever that was when each was made.
    bool isSameAs(const CrowdGoal& other) const { return entity ? entity == other.entity : *this == other; }
    /// The building, vehicle or crowd; none for a point.
    EntityId party() const { return building >= 0 ? buildingId(building) : entity; }
};

/// A flow field as it is wanted. Crowds of one radius and rank with one goal share it.
struct CrowdFlow {
    CrowdGoal goal;
    float radius = 0;
    std::int32_t rank = 0;
    std::int32_t dueIn = 0;
    bool surveyed = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
};

}  // namespace backlot
