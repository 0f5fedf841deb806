#pragma once

#include "core/base/frame.h"
#include "core/events/reason.h"

namespace backlot {

NAMED_ENUM(UnitState,
           Walking,    // On its way.
           Queuing,    // On its way, but hardly getting nearer.
           Spreading,  // It overlaps another unit, and moves off it.
           MakingWay,  // It steps aside for a vehicle, or for units that press on it.
           Standing,   // It has no goal, or no speed.
           Arrived,    // At rest at its goal, or in the crowd around it.
           CutOff,     // At rest as near as it can get to a goal that it cannot reach.
           HeldUp)     // At rest behind units that stand in its way.

inline bool isSettled(UnitState state) {
    return state >= UnitState::Standing;
}

NAMED_ENUM(CrowdPhase, Standing, Spreading, Marching, Gathering, Settled)

inline EntityId crowdId(std::uint32_t index) {
    return {EntityKind::Crowd, 0, index};
}

inline constexpr std::int32_t kNoFlow = -1;

/// What the units of one crowd share.
struct Crowd {
    float radius = 0.5F;
    float speed = 3;
    std::int32_t rank = 0;
    std::int32_t team = 0;
    std::int32_t flow = kNoFlow;
    std::uint32_t units = 0;
    std::uint32_t arrived = 0;
    std::uint32_t cutOff = 0;
    CrowdPhase phase = CrowdPhase::Standing;
    std::array<std::byte, 7> padding{};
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
};

/// With its FlowSources and FlowJams, the key of a flow field: the field is a pure function of these and the
/// map. Crowds of one radius with one goal share it.
struct CrowdFlow {
    CrowdGoal goal;
    float radius = 0;
    float arrivalArea = 0;
    std::int32_t margin = 1;
    std::int32_t jamsDueIn = 0;  ///< Not part of the key.

    static const RecordType kType;
    bool operator==(const CrowdFlow&) const = default;
};

/// A tile in which units stood when their flow was planned.
struct FlowSource {
    std::int32_t flow = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;

    static const RecordType kType;
    auto operator<=>(const FlowSource&) const = default;
};

/// What it costs a flow to pass through the units in each 2 m patch of a tile. It is part of the flow's key.
struct FlowJam {
    static constexpr int kSide = 16;
    static constexpr float kSteps = 16;  ///< In one extra metre a metre.
    static constexpr float kDearest = 200;

    std::int32_t flow = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::array<std::uint8_t, kSide * kSide> costs{};

    static const RecordType kType;
    bool operator==(const FlowJam&) const = default;
};

}  // namespace backlot
