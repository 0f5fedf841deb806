// The members of CrowdSystem that put units on the ground.

#include "core/crowd/census.h"
#include "core/crowd/crowd_system.h"
#include "core/crowd/flow/flow_review.h"
#include "core/crowd/grouping.h"
#include "core/crowd/placer.h"
#include "core/crowd/sites.h"

#include <fmt/format.h>

namespace backlot {
namespace {

using namespace crowd;

/// m within which a teleported unit must find free ground.
constexpr double kTeleportReach = 10;

/// Waves that are sent by order stop at this many units in all.
constexpr std::size_t kMostUnits = 2'000'000;

bool isWaveAt(const CrowdSetup& setup, Frame frame) {
    return frame >= setup.start && (frame - setup.start) % setup.every == 0;
}

/// The terrain must hold the tile.
void putAt(CrowdState& state, std::size_t row, Vec3 spot, const Terrain& terrain) {
    state.x[row] = toTicks(spot.x);
    state.y[row] = toTicks(spot.y);
    state.z[row] = static_cast<float>(spot.z);
    const Raster& raster = *terrain.find(tileAt(state.x[row], state.y[row]));
    state.layer[row] =
        static_cast<std::uint8_t>(raster.layerAt(cellAt(state.x[row], state.y[row]), state.z[row]));
    state.stepX[row] = 0;
    state.stepY[row] = 0;
    state.stalled[row] = 0;
    state.flowCell[row] = 0;
    state.state[row] = state.crowdAt(row).hasWay() ? UnitState::Walking : UnitState::Standing;
    // So that it is not left asleep on top of another.
    state.pressure[row] = kLeastPressure;
}

}  // namespace

Result<> CrowdSystem::start(CrowdState& state, std::span<const std::optional<CrowdGoal>> goals, Vec2 fallback,
                            const CrowdScenery& scenery, EventSink& events, Progress& progress) {
    terrain_.leaveOut(absentBuildings(state));
    for (std::uint32_t index = 0; index < plans_.size(); ++index) {
        const CrowdPlan& plan = plans_[index];
        Crowd crowd = crowdOf(plan.unit, plan.setup->team);
        crowd.wavesLeft = plan.setup->count > 0 ? plan.setup->waves : 0;
        if (!plan.setup->area.empty()) {
            crowd.home = pointOf(state, {boundsOf(plan.setup->area).centre(), plan.setup->floor});
        } else if (plan.base >= 0) {
            crowd.home = goalAtBuilding(map_, plan.base).at;
        } else {
            crowd.home = goals[index] ? goals[index]->at : pointOf(state, {fallback});
        }
        crowd.flow = goals[index] ? flowFor(state, *goals[index], crowd) : kNoFlow;
        state.crowds.push_back(crowd);
        if (const Result<> placed = placeFirstWave(state, index, scenery, events, progress); !placed) {
            const std::string& cause = placed.error().cause;
            return failure(cause == kCancelled ? "" : fmt::format("crowds[{}]", index), cause);
        }
    }
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        if (CrowdGoal& goal = state.flows[flow].goal; goal.entity.kind() == EntityKind::Crowd) {
            goal.at = state.centreOf(goal.entity.serial()).value_or(goal.at);
        }
        if (isFollowed(state, flow) && !planAtOnce(state, flow, fields_, map_, progress)) {
            return failure({}, kCancelled);
        }
    }
    faceWays(state);
    takeCensus(state, views_, events);
    return {};
}

/// Its area if any of that is walkable, and else the ground nearest its home.
Result<std::vector<Vec3>> CrowdSystem::findSpots(const CrowdState& state, std::uint32_t index,
                                                 const CrowdScenery& scenery, Progress* progress,
                                                 bool& relocated) {
    const CrowdPlan& plan = plans_[index];
    const CrowdSetup& setup = *plan.setup;
    const Crowd& crowd = state.crowds[index];
    const auto count = static_cast<std::size_t>(setup.count);
    Placer placer(terrain_, scenery.vehicles, plan.unit.radius, progress);
    Result<std::vector<Vec3>> spots =
        setup.area.empty() ? std::vector<Vec3>() : placer.fill(setup.area, setup.floor, count);
    relocated = spots && spots->empty() && !setup.area.empty();
    if (!spots || !spots->empty()) {
        return spots;
    }
    CrowdGoal around{.at = crowd.home};
    if (!relocated && plan.base >= 0) {
        around.building = plan.base;
    } else if (!relocated && crowd.flow != kNoFlow && state.flows[crowd.flow].goal.at == crowd.home) {
        around = state.flows[crowd.flow].goal;
    }
    return placer.fillAround(shapeOf(around, map_), count, UnitFinder(state));
}

Result<> CrowdSystem::placeFirstWave(CrowdState& state, std::uint32_t index, const CrowdScenery& scenery,
                                     EventSink& events, Progress& progress) {
    const CrowdPlan& plan = plans_[index];
    Crowd& crowd = state.crowds[index];
    if (crowd.wavesLeft == 0 || plan.setup->start > 0 || !state.stands(plan.base)) {
        return {};
    }
    bool relocated = false;
    const Result<std::vector<Vec3>> spots = findSpots(state, index, scenery, &progress, relocated);
    if (!spots) {
        return failure(spots.error());
    }
    if (spots->empty()) {
        return failure(
            {}, fmt::format("no walkable ground near it, and within {:.0f} km of the origin, has room for a "
                            "unit of radius {} m",
                            kCrowdExtent / 1000, plan.unit.radius));
    }
    --crowd.wavesLeft;
    addUnits(state, index, *spots);
    events.emit(EventKind::Spawned, crowdId(index),
                {relocated ? Why::CrowdRelocated : Why::CrowdPlaced, {}, static_cast<double>(crowd.units)});
    return {};
}

/// Units beyond the number of spots share them.
void CrowdSystem::addUnits(CrowdState& state, std::uint32_t index, std::span<const Vec3> spots) {
    Crowd& crowd = state.crowds[index];
    const std::size_t first = state.size();
    const auto count = static_cast<std::uint32_t>(plans_[index].setup->count);
    state.forEachColumn(
        [&](std::string_view, auto& column, Unit, std::string_view) { column.resize(first + count); });
    for (std::size_t row = first; row < first + count; ++row) {
        const Vec3 spot = spots[(row - first) % spots.size()];
        const Vec2 facing =
            unitOr(crowd.flow != kNoFlow ? Vec2(state.flows[crowd.flow].goal.at - spot) : Vec2(0));
        state.crowd[row] = static_cast<std::uint16_t>(index);
        state.serial[row] = crowd.spawned++;
        state.facingX[row] = static_cast<float>(facing.x);
        state.facingY[row] = static_cast<float>(facing.y);
        state.stride[row] = 1;
        state.health[row] = crowd.health;
        putAt(state, row, spot, terrain_);
    }
    crowd.units += count;
    regroup(state, workers_);
}

bool CrowdSystem::anyWaveAt(const CrowdState& state, Frame frame) const {
    for (std::size_t index = 0; index < state.crowds.size(); ++index) {
        if (state.crowds[index].wavesLeft > 0 && isWaveAt(*plans_[index].setup, frame + 1)) {
            return true;
        }
    }
    return false;
}

/// A wave at time t shows in frame 30 t, as the first does in frame 0.
void CrowdSystem::sendDueWaves(CrowdState& state, Frame frame, const CrowdScenery& scenery,
                               EventSink& events) {
    for (std::uint32_t index = 0; index < state.crowds.size(); ++index) {
        const CrowdPlan& plan = plans_[index];
        std::uint32_t& left = state.crowds[index].wavesLeft;
        if (left == 0 || !isWaveAt(*plan.setup, frame + 1)) {
            continue;
        }
        if (const Site* base = state.siteOf(plan.base); base != nullptr && base->state == SiteState::Fallen) {
            events.emit(
                EventKind::Notice, crowdId(index),
                {Why::CrowdWavesEnd, buildingId(plan.base), static_cast<double>(std::exchange(left, 0))});
        } else if (state.stands(plan.base)) {
            --left;
            sendWave(state, index, scenery, events);
        }
    }
}

void CrowdSystem::sendWave(CrowdState& state, std::uint32_t index, const CrowdScenery& scenery,
                           EventSink& events) {
    const CrowdPlan& plan = plans_[index];
    const auto refuse = [&](const Because& because) {
        events.emit(EventKind::Refusal, crowdId(index), because);
    };
    if (!state.stands(plan.base)) {
        return refuse({Why::CrowdWaveNoBase, buildingId(plan.base)});
    }
    if (state.size() + plan.setup->count > kMostUnits) {
        return refuse({Why::CrowdWaveTooMany, {}, 0, kMostUnits});
    }
    terrain_.leaveOut(absentBuildings(state));
    bool relocated = false;
    const Result<std::vector<Vec3>> spots =
        plan.setup->count > 0 ? findSpots(state, index, scenery, nullptr, relocated) : std::vector<Vec3>();
    if (!spots || spots->empty()) {
        return refuse(Why::CrowdWaveNoRoom);
    }
    Crowd& crowd = state.crowds[index];
    crowd.because = crowd.units > 0 ? crowd.because : Because();
    addUnits(state, index, *spots);
    events.emit(
        EventKind::Spawned, crowdId(index),
        {Why::CrowdWave, {}, static_cast<double>(plan.setup->count), static_cast<double>(crowd.wavesLeft)});
}

void CrowdSystem::faceWays(CrowdState& state) {
    views_.gather(state, std::nullopt, fields_, kernels_, workers_);
    for (std::size_t group = 0; group < state.groupEnds.size(); ++group) {
        const std::size_t first = state.groupBegin(group);
        for (std::size_t row = first; row < state.groupEnds[group]; ++row) {
            const Vec2 facing = unitOr(Vec2(views_.wayOf(group * kBatch + row - first)));
            state.facingX[row] = static_cast<float>(facing.x);
            state.facingY[row] = static_cast<float>(facing.y);
        }
    }
}

bool CrowdSystem::teleport(CrowdState& state, std::span<const std::uint32_t> rows, Vec3 to,
                           const CrowdScenery& scenery) {
    terrain_.leaveOut(absentBuildings(state));
    Placer placer(terrain_, scenery.vehicles, state.radiusAt(rows.front()), nullptr);
    const Result<std::vector<Vec3>> spots = placer.fillAround(GoalShape(to), rows.size(), UnitFinder(state));
    if (!spots || spots->size() < rows.size() ||
        glm::distance(Vec2(spots->front()), Vec2(to)) > kTeleportReach) {
        return false;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        putAt(state, rows[i], (*spots)[i], terrain_);
    }
    regroup(state, workers_);
    return true;
}

}  // namespace backlot
