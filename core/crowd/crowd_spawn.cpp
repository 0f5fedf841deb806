// The members of CrowdSystem that put units on the ground.

#include "core/crowd/census.h"
#include "core/crowd/crowd_system.h"
#include "core/crowd/grouping.h"
#include "core/crowd/placer.h"

#include <fmt/format.h>

namespace backlot {
namespace {

using namespace crowd;

/// m within which a teleported unit must find free ground.
constexpr double kTeleportReach = 10;

void putAt(CrowdState& state, std::size_t row, Vec3 spot) {
    state.x[row] = toTicks(spot.x);
    state.y[row] = toTicks(spot.y);
    state.z[row] = static_cast<float>(spot.z);
    state.layer[row] = kNoLayer;
    state.stepX[row] = 0;
    state.stepY[row] = 0;
    state.stalled[row] = 0;
    const Crowd& crowd = state.crowds[state.crowd[row]];
    state.state[row] = crowd.flow == kNoFlow || crowd.speed == 0 ? UnitState::Standing : UnitState::Walking;
    // So that it is not left asleep on top of another.
    state.pressure[row] = kLeastPressure;
}

/// Units beyond the number of spots share them.
void addUnits(CrowdState& state, std::span<const Vec3> spots) {
    const std::size_t first = state.size();
    const std::uint32_t count = state.crowds.back().units;
    state.forEachColumn(
        [&](std::string_view, auto& column, Unit, std::string_view) { column.resize(first + count); });
    for (std::uint32_t serial = 0; serial < count; ++serial) {
        const std::size_t row = first + serial;
        state.crowd[row] = static_cast<std::uint16_t>(state.crowds.size() - 1);
        state.serial[row] = serial;
        state.facingX[row] = 1;
        putAt(state, row, spots[serial % spots.size()]);
    }
    regroup(state);
}

std::int32_t flowFor(CrowdState& state, const CrowdGoal& goal, float radius) {
    const auto found = std::ranges::find_if(state.flows, [&](const CrowdFlow& flow) {
        return flow.radius == radius && (goal.entity ? flow.goal.entity == goal.entity : flow.goal == goal);
    });
    if (found != state.flows.end()) {
        return static_cast<std::int32_t>(found - state.flows.begin());
    }
    state.flows.push_back({.goal = goal, .radius = radius});
    return static_cast<std::int32_t>(state.flows.size() - 1);
}

/// Room for all who make for the same goal, whatever their size, and for the goal itself.
float arrivalAreaOf(const CrowdState& state, const CrowdGoal& goal) {
    double area = kPi * square(goal.reach);
    double rim = 0;
    for (std::uint32_t index = 0; index < state.crowds.size(); ++index) {
        const Crowd& crowd = state.crowds[index];
        if (crowdId(index) == goal.entity ||
            (crowd.flow != kNoFlow && state.flows[crowd.flow].goal == goal)) {
            area += double{state.tuning.arrivalArea} * square(crowd.radius) * crowd.units;
            rim = std::max(rim, 2.0 * crowd.radius);
        }
    }
    // A gathering is never quite round, which matters most for a small one.
    return static_cast<float>(kPi * square(std::sqrt(area / kPi) + rim));
}

}  // namespace

Result<> CrowdSystem::spawn(CrowdState& state, std::span<const CrowdPlan> plans, const CrowdScenery& scenery,
                            EventSink& events, Progress& progress) {
    for (const CrowdPlan& plan : plans) {
        const std::size_t index = state.crowds.size();
        if (const Result<> placed = place(state, plan, scenery, events, progress); !placed) {
            const std::string& cause = placed.error().cause;
            return failure(cause == kCancelled ? "" : fmt::format("crowds[{}]", index), cause);
        }
    }
    for (CrowdFlow& flow : state.flows) {
        if (flow.goal.entity.kind() == EntityKind::Crowd) {
            flow.goal.at = state.centreOf(flow.goal.entity.serial()).value_or(flow.goal.at);
        }
    }
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        state.flows[flow].arrivalArea = arrivalAreaOf(state, state.flows[flow].goal);
        if (isFollowed(state, flow) && !fields_.plan(state, flow, &progress)) {
            return failure({}, kCancelled);
        }
    }
    readyUnits(state);
    takeCensus(state, views_, events);
    return {};
}

Result<> CrowdSystem::place(CrowdState& state, const CrowdPlan& plan, const CrowdScenery& scenery,
                            EventSink& events, Progress& progress) {
    const CrowdSetup& setup = *plan.setup;
    const EntityId id = crowdId(static_cast<std::uint32_t>(state.crowds.size()));
    const auto count = static_cast<std::uint32_t>(setup.count);
    const auto radius = static_cast<float>(setup.radius);
    state.crowds.push_back({.radius = radius,
                            .speed = static_cast<float>(setup.speed),
                            .rank = setup.rank,
                            .team = setup.team,
                            .flow = plan.goal ? flowFor(state, *plan.goal, radius) : kNoFlow,
                            .units = count});
    if (count == 0) {
        return {};
    }

    Placer placer(terrain_, workers_, scenery.vehicles, setup.radius, &progress);
    Result<std::vector<Vec3>> spots =
        setup.area.empty() ? std::vector<Vec3>() : placer.fill(setup.area, count);
    const bool relocated = spots && spots->empty() && !setup.area.empty();
    if (spots && spots->empty()) {
        const Vec2 centre = relocated ? boundsOf(setup.area).centre() : plan.fallback;
        const GoalShape around =
            plan.goal && !relocated ? shapeOf(*plan.goal, map_) : GoalShape(pointOf({centre}));
        spots = placer.fillAround(around, count, UnitFinder(state));
    }
    if (!spots) {
        return failure(spots.error());
    }
    if (spots->empty()) {
        return failure(
            {}, fmt::format("no walkable ground near it, and within {:.0f} km of the origin, has room for a "
                            "unit of radius {} m",
                            kCrowdExtent / 1000, setup.radius));
    }
    addUnits(state, *spots);
    events.emit(EventKind::Spawned, id,
                {relocated ? Why::CrowdRelocated : Why::CrowdPlaced, {}, static_cast<double>(count)});
    return {};
}

/// Gives new units their layers, and turns them to face their way.
void CrowdSystem::readyUnits(CrowdState& state) {
    views_.gather(state, fields_, kernels_, workers_);
    requireGround(state);
    for (std::size_t group = 0; group < state.groupEnds.size(); ++group) {
        const std::size_t first = state.groupBegin(group);
        for (std::size_t row = first; row < state.groupEnds[group]; ++row) {
            const BodyMotion& motion = views_.bodies().motions[group * kBatch + row - first];
            const Vec2 facing = unitOr({motion.wayX, motion.wayY});
            state.facingX[row] = static_cast<float>(facing.x);
            state.facingY[row] = static_cast<float>(facing.y);
            const Raster& raster = *terrain_.find(tileAt(state.x[row], state.y[row]));
            state.layer[row] =
                static_cast<std::uint8_t>(raster.layerAt(cellAt(state.x[row], state.y[row]), state.z[row]));
        }
    }
}

bool CrowdSystem::teleport(CrowdState& state, std::size_t row, Vec3 to, const CrowdScenery& scenery) {
    Placer placer(terrain_, workers_, scenery.vehicles, state.radiusAt(row), nullptr);
    const Result<std::vector<Vec3>> spots = placer.fillAround(GoalShape(to), 1, UnitFinder(state));
    if (!spots || spots->empty() || glm::distance(Vec2(spots->front()), Vec2(to)) > kTeleportReach) {
        return false;
    }
    putAt(state, row, spots->front());
    regroup(state);
    return true;
}

}  // namespace backlot
