#pragma once

#include "core/crowd/crowd_records.h"
#include "core/crowd/crowd_tuning.h"
#include "core/crowd/flow/flow_keys.h"
#include "core/crowd/ticks.h"
#include "core/schema/tables.h"

namespace backlot {

/// The layer of a unit whose centre is over a cell with no floor, as it can be close to a ledge.
inline constexpr std::uint8_t kNoLayer = 255;

/// The units of all crowds, as columns. A unit's row may change from frame to frame; its id does not.
struct CrowdState {
    CrowdTuning tuning;
    std::vector<Crowd> crowds;  ///< In the order of the scene.
    std::vector<Site> sites;    ///< By building.
    std::vector<CrowdFlow> flows;
    FlowKeys presentKeys;
    FlowKeys comingKeys;  ///< Each replaces its flow's present one when that is due.
    /// Rows are ordered by place and cut into groups of close units, which kernels move together. These are
    /// the rows after each group's last.
    std::vector<std::uint32_t> groupEnds;

    std::vector<Ticks> x;
    std::vector<Ticks> y;
    std::vector<float> z;
    std::vector<std::int16_t> stepX;
    std::vector<std::int16_t> stepY;
    std::vector<float> facingX;
    std::vector<float> facingY;
    std::vector<float> congestion;
    std::vector<float> stride;
    std::vector<float> sideStep;
    std::vector<float> pressure;
    std::vector<float> stalled;
    std::vector<std::int32_t> flowCell;
    std::vector<float> toGo;
    std::vector<float> health;
    std::vector<std::uint16_t> aim;
    std::vector<UnitState> state;
    std::vector<std::uint8_t> layer;
    std::vector<std::uint16_t> crowd;
    std::vector<std::uint32_t> serial;

    // Code outside this folder reads units through these.
    std::size_t size() const { return x.size(); }
    EntityId idAt(std::size_t row) const { return {EntityKind::Unit, crowd[row], serial[row]}; }
    Vec3 positionAt(std::size_t row) const { return {toMetres(x[row]), toMetres(y[row]), z[row]}; }
    Vec2f facingAt(std::size_t row) const { return {facingX[row], facingY[row]}; }
    Vec2f velocityAt(std::size_t row) const {
        return Vec2f(stepX[row], stepY[row]) * (kMetresPerTick * kFramesPerSecond);
    }
    float speedAt(std::size_t row) const { return glm::length(velocityAt(row)); }
    const Crowd& crowdAt(std::size_t row) const { return crowds[crowd[row]]; }
    float radiusAt(std::size_t row) const { return crowdAt(row).radius; }
    /// Searches every row.
    std::optional<std::size_t> rowOf(EntityId unit) const;

    /// The mean position of a crowd's units; none if it has none.
    std::optional<Vec3> centreOf(std::size_t crowdIndex) const;

    /// Null for a building that is no base and has stood throughout.
    const Site* siteOf(std::int32_t building) const;
    bool stands(std::int32_t building) const;

    std::size_t groupBegin(std::size_t group) const { return group > 0 ? groupEnds[group - 1] : 0; }

    /// Calls `visit(name, column, unit, help)` for each column of units.
    template <class Visit>
    void forEachColumn(const Visit& visit) {
        visit("unit_x", x, Unit::None, "East of the origin, in 4096ths of a metre");
        visit("unit_y", y, Unit::None, "North of the origin, in 4096ths of a metre");
        visit("unit_z", z, Unit::Metres, "Height of the surface beneath");
        visit("unit_step_x", stepX, Unit::None, "The last step east, in 4096ths of a metre");
        visit("unit_step_y", stepY, Unit::None, "The last step north, in 4096ths of a metre");
        visit("unit_facing_x", facingX, Unit::None, "East part of the way it faces");
        visit("unit_facing_y", facingY, Unit::None, "North part of the way it faces");
        visit("unit_congestion", congestion, Unit::None, "From 0, free, to 1, congested");
        visit("unit_stride", stride, Unit::None, "Share of its speed that the room ahead allows");
        visit("unit_side_step", sideStep, Unit::None, "Share of its speed with which it steps to its left");
        visit("unit_pressure", pressure, Unit::None, "How urgently it needs its neighbours to make room");
        visit("unit_stalled", stalled, Unit::Seconds, "Time for which it has hardly got nearer its goal");
        visit("unit_flow_cell", flowCell, Unit::None, "What its flow field last told it, as packed bits");
        visit("unit_to_go", toGo, Unit::Metres, "Length of its way to the goal, or to the nearest point");
        visit("unit_health", health, Unit::None, "Damage that it can still take");
        visit("unit_aim", aim, Unit::None,
              "The way to the enemy that it charges, in seven bits for each axis");
        visit("unit_state", state, Unit::None, "What it is doing");
        visit("unit_layer", layer, Unit::None,
              "Which of the floors above one another it is on; 0 is the lowest");
        visit("unit_crowd", crowd, Unit::None, "Index of its crowd");
        visit("unit_serial", serial, Unit::None, "Its number in its crowd");
    }

    void listTables(Tables& tables);
};

}  // namespace backlot
