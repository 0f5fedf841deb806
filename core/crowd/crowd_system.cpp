#include "core/crowd/crowd_system.h"

#include "core/crowd/census.h"
#include "core/crowd/group_mover.h"
#include "core/crowd/grouping.h"

namespace backlot {
namespace {

using namespace crowd;

// Frames between chores. They fall on different frames, so that no frame bears them all.
constexpr Frame kRegroupEvery = 15;
constexpr Frame kReviewEvery = 15;
constexpr Frame kRegroupPhase = 4;
constexpr Frame kReviewPhase = 9;
constexpr Frame kCensusPhase = 14;

/// Jams are measured at every review for fields of up to this many tiles in all, and less often for more, so
/// that marching costs a bounded time a frame.
constexpr std::size_t kTilesInAReview = 48;

/// A field is planned anew when its goal has moved this many metres, and this share of the way to it.
constexpr double kLeastGoalShift = 1;
constexpr double kGoalShiftShare = 0.1;

/// Those that some unit can reach, in an order that keeps close ones together.
Obstacles obstaclesOf(const CrowdScenery& scenery, const GroupViews& views) {
    Obstacles obstacles;
    const auto add = [&](const Footprint& footprint, bool solid) {
        if (views.reaches().anyIn(TickBox::of(footprint.bounds()))) {
            obstacles.list.push_back({toTicks(footprint.centre.x), toTicks(footprint.centre.y),
                                      static_cast<float>(footprint.centre.z), Vec2f(footprint.forward),
                                      static_cast<float>(footprint.halfLength),
                                      static_cast<float>(footprint.halfWidth), solid});
        }
    };
    std::ranges::for_each(scenery.vehicles, [&](const Footprint& body) { add(body, true); });
    std::ranges::for_each(scenery.keptClear, [&](const Footprint& ground) { add(ground, false); });
    std::ranges::stable_sort(obstacles.list, {}, [](const Obstacle& one) { return tileAt(one.x, one.y); });

    std::vector<TickBox> boxes;
    for (const Obstacle& one : obstacles.list) {
        const Footprint footprint{
            {toMetres(one.x), toMetres(one.y), 0}, Vec2(one.forward), one.halfLength, one.halfWidth};
        boxes.push_back(TickBox::of(footprint.bounds()));
    }
    obstacles.boxes = BoxTree(boxes);
    return obstacles;
}

double leastToGo(const CrowdState& state, std::int32_t flow) {
    double least = kInfinity;
    forEachFollower(state, flow, [&](std::size_t row) { least = std::min<double>(least, state.toGo[row]); });
    return least;
}

bool isUnderWay(const CrowdState& state, std::int32_t flow) {
    return std::ranges::any_of(state.crowds, [&](const Crowd& crowd) {
        return crowd.flow == flow && crowd.units > 0 && crowd.phase != CrowdPhase::Settled &&
               crowd.phase != CrowdPhase::Standing;
    });
}

void dropFlow(CrowdState& state, std::int32_t flow, EventSink& events) {
    forEachFollower(state, flow, [&](std::size_t row) { state.state[row] = UnitState::Standing; });
    for (std::uint32_t index = 0; index < state.crowds.size(); ++index) {
        if (Crowd& crowd = state.crowds[index]; crowd.flow == flow) {
            crowd.flow = kNoFlow;
            crowd.phase = CrowdPhase::Standing;
            crowd.because = {Why::CrowdGoalGone, state.flows[flow].goal.entity};
            events.emit(EventKind::Notice, crowdId(index), crowd.because);
        }
    }
}

}  // namespace

CrowdSystem::CrowdSystem(const Map& map, const LevelNavMesh& level, const Workers& workers, Kernels kernels,
                         double largestRadius)
    : map_(map), workers_(workers), kernels_(kernels), terrain_(map, level, workers, largestRadius),
      fields_(map, terrain_, workers) {}

void CrowdSystem::step(CrowdState& state, Frame frame, const CrowdScenery& scenery, EventSink& events) {
    if (state.size() == 0) {
        return;
    }
    if (frame % kRegroupEvery == kRegroupPhase) {
        regroup(state);
    }
    fields_.refresh(state);
    if (frame % kReviewEvery == kReviewPhase) {
        reviewFlows(state, frame / kReviewEvery, scenery, events);
    }

    views_.gather(state, fields_, kernels_, workers_);
    requireGround(state);
    moveGroups(state, frame, scenery);
    countDownToJams(state);

    if (frame % kReviewEvery == kCensusPhase) {
        takeCensus(state, views_, events);
    }
}

/// The fields' work is the first task of the same loop, so that on two threads it costs half.
void CrowdSystem::moveGroups(CrowdState& state, Frame frame, const CrowdScenery& scenery) {
    const Obstacles obstacles = obstaclesOf(scenery, views_);
    const std::size_t groups = state.groupEnds.size();
    workers_.forChunks(kGroupsInAChunk + groups, kGroupsInAChunk, [&](std::size_t begin, std::size_t end) {
        if (begin == 0) {
            fields_.workAhead(state);
            return;
        }
        GroupMover mover(state, frame, views_, terrain_, obstacles, kernels_);
        for (std::size_t group = begin - kGroupsInAChunk; group < end - kGroupsInAChunk; ++group) {
            mover.move(group);
        }
    });
}

void CrowdSystem::reviewFlows(CrowdState& state, Frame review, const CrowdScenery& scenery,
                              EventSink& events) {
    const auto jamsEvery = static_cast<Frame>(1 + fields_.tileCount(state) / kTilesInAReview);
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        if (isFollowed(state, flow)) {
            followGoal(state, flow, scenery, events);
        }
        if ((review + flow + 1) % jamsEvery == 0 && isUnderWay(state, flow)) {
            fields_.reviewJams(state, flow);
        }
    }
}

void CrowdSystem::followGoal(CrowdState& state, std::int32_t flow, const CrowdScenery& scenery,
                             EventSink& events) {
    CrowdGoal& goal = state.flows[flow].goal;
    std::optional<Vec3> now = goal.at;
    if (goal.entity) {
        now = goal.entity.kind() == EntityKind::Crowd ? state.centreOf(goal.entity.serial())
                                                      : scenery.locate(goal.entity);
    }
    if (!now) {
        dropFlow(state, flow, events);
        return;
    }
    const double shift = glm::distance(*now, goal.at);
    if (shift > kLeastGoalShift && shift > kGoalShiftShare * leastToGo(state, flow)) {
        goal.at = *now;
        forEachFollower(state, flow, [&](std::size_t row) {
            state.state[row] = isSettled(state.state[row]) ? UnitState::Walking : state.state[row];
            state.stalled[row] = 0;
        });
        fields_.plan(state, flow);
    } else if (fields_.isOutgrown(state, flow)) {
        fields_.plan(state, flow);
    }
}

void CrowdSystem::requireGround(const CrowdState& state) {
    TileList tiles;
    for (std::size_t group = 0; group < state.groupEnds.size(); ++group) {
        tiles.add(views_.reaches().at(group).grown(1 << kCellBits));
    }
    terrain_.require(std::move(tiles).sorted());
}

Vec3 CrowdSystem::pointOf(const Place& place) {
    if (place.z || !terrain_.extent().contains(place.at)) {
        return {place.at, place.z.value_or(0)};
    }
    terrain_.require(std::array{tileAt(place.at)});
    return {place.at, terrain_.lowestFloorAt(place.at).value_or(0)};
}

bool removeUnits(CrowdState& state, EntityId entity) {
    std::vector<std::uint32_t> kept;
    for (std::uint32_t row = 0; row < state.size(); ++row) {
        if (state.idAt(row) == entity || crowdId(state.crowd[row]) == entity) {
            --state.crowds[state.crowd[row]].units;
        } else {
            kept.push_back(row);
        }
    }
    if (kept.size() == state.size()) {
        return false;
    }
    keepRows(state, kept);
    regroup(state);
    return true;
}

}  // namespace backlot
