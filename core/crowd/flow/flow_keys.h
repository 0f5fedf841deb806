#pragma once

#include "core/crowd/crowd_records.h"

#include <vector>

// A flow field is a pure function of the map and of a key that the world holds.

namespace backlot {

/// What shapes the ground of a field and the ways over it, jams aside.
struct FlowPlan {
    CrowdGoal goal;
    Vec2f beyond{0};
    float radius = 0;
    float arrivalArea = 0;
    std::int32_t margin = 1;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;
    bool operator==(const FlowPlan&) const = default;

    /// Where its ways end.
    CrowdGoal end() const {
        CrowdGoal moved = goal;
        moved.at += Vec3(beyond, 0);
        return moved;
    }
};

/// A tile in which units stood, or waves start, when a flow was planned.
struct FlowSource {
    std::int32_t flow = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;

    static const RecordType kType;
    bool operator==(const FlowSource&) const = default;
};

/// A building that did not stand when a flow was planned.
struct FlowClearing {
    std::int32_t flow = 0;
    std::int32_t building = 0;

    static const RecordType kType;
    bool operator==(const FlowClearing&) const = default;
};

/// What it costs a flow to pass through the units in each 2 m patch of one layer of a tile.
struct FlowJam {
    static constexpr int kSide = 16;
    static constexpr float kSteps = 16;  ///< In one extra metre a metre.
    static constexpr float kDearest = 200;

    std::int32_t flow = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t layer = 0;
    std::array<std::uint8_t, kSide * kSide> costs{};

    static const RecordType kType;
    bool operator==(const FlowJam&) const = default;
};

/// What it costs to end a way at each part of the wall of a building.
struct FlowSectors {
    static constexpr std::size_t kCount = 36;
    static constexpr float kSteps = 2;  ///< In a metre.

    std::array<std::uint8_t, kCount> costs{};

    static const RecordType kType;
    bool operator==(const FlowSectors&) const = default;
};

/// The key of one field.
struct FlowKey {
    FlowPlan plan;
    std::vector<FlowSource> sources;      ///< By tile. With none, the field is empty.
    std::vector<FlowClearing> clearings;  ///< By building.
    FlowSectors sectors;
    std::vector<FlowJam> jams;  ///< By tile and layer.

    bool hasGroundOf(const FlowKey& other) const {
        return plan == other.plan && sources == other.sources && clearings == other.clearings;
    }
    bool operator==(const FlowKey&) const = default;
};

/// A key for each flow, as tables that are sorted by flow.
struct FlowKeys {
    std::vector<FlowPlan> plans;
    std::vector<FlowSource> sources;
    std::vector<FlowClearing> clearings;
    std::vector<FlowSectors> sectors;
    std::vector<FlowJam> jams;

    FlowKey of(std::int32_t flow) const;
    bool holds(std::int32_t flow, const FlowKey& key) const;
    /// The key may be another flow's, and the flow the next new one.
    void set(std::int32_t flow, const FlowKey& key);
};

}  // namespace backlot
