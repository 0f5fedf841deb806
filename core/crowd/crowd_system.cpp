#include "core/crowd/crowd_system.h"

#include "core/crowd/battle.h"
#include "core/crowd/census.h"
#include "core/crowd/flow/flow_review.h"
#include "core/crowd/group_mover.h"
#include "core/crowd/grouping.h"
#include "core/crowd/sites.h"

namespace backlot {
namespace {

using namespace crowd;

// Frames between chores. They fall on different frames, so that no frame bears them all.
constexpr Frame kRegroupEvery = 30;
constexpr Frame kRegroupPhase = 0;
constexpr Frame kCensusEvery = 15;
constexpr Frame kCensusPhase = 14;
static_assert(kRegroupEvery % kLookEvery == 0 && kRegroupEvery % kStrikeEvery == 0, "or some miss a turn");

double largestRadiusOf(std::span<const CrowdPlan> plans) {
    double largest = 0;
    for (const CrowdPlan& plan : plans) {
        largest = std::max(largest, plan.unit.radius);
    }
    return largest;
}

}  // namespace

CrowdSystem::CrowdSystem(const Map& map, const LevelNavMesh& level, const Workers& workers, Kernels kernels,
                         std::vector<CrowdPlan> plans)
    : map_(map), workers_(workers), kernels_(kernels), plans_(std::move(plans)),
      terrain_(map, level, workers, largestRadiusOf(plans_)), fields_(terrain_) {}

void CrowdSystem::step(CrowdState& state, Frame frame, CrowdScenery scenery, EventSink& events) {
    finishRising(state, map_.authored.buildings, scenery.keptClear, events);
    if (std::ranges::none_of(state.crowds, &Crowd::lasts)) {
        return;
    }
    terrain_.leaveOut(absentBuildings(state));
    sendDueWaves(state, frame, scenery, events);
    if (frame % kRegroupEvery == kRegroupPhase) {
        regroup(state, workers_);
    }
    followGoals(state, frame, map_, scenery.locate, events);
    fields_.refresh(state);
    reviewFlows(state, frame, fields_, map_, scenery.parked);

    views_.gather(state, frame, fields_, kernels_, workers_);
    const float sight = sightInBattle(state);
    requireGround(state, sight);
    if (sight > 0) {
        fight(state, frame, views_, terrain_, workers_, events);
    }
    moveGroups(state, frame, scenery, events);
    countDownToKeys(state);

    if (frame % kCensusEvery == kCensusPhase) {
        takeCensus(state, views_, events);
    }
    if (sight > 0) {
        removeFallen(state, events);
    }
}

/// The fields' work is the first task of the same loop, so that on two threads it costs half.
void CrowdSystem::moveGroups(CrowdState& state, Frame frame, const CrowdScenery& scenery, EventSink& events) {
    Standoffs standoffs(state.crowds.size());
    const Obstacles obstacles = obstaclesAmong(state, views_, scenery.vehicles, scenery.keptClear, standoffs);
    const std::size_t groups = state.groupEnds.size();
    workers_.forChunks(kGroupsInAChunk + groups, kGroupsInAChunk, [&](std::size_t begin, std::size_t end) {
        if (begin == 0) {
            fields_.workAhead(state);
            return;
        }
        GroupMover mover(state, frame, views_, terrain_, obstacles, kernels_, standoffs);
        for (std::size_t group = begin - kGroupsInAChunk; group < end - kGroupsInAChunk; ++group) {
            mover.move(group);
        }
    });
    standoffs.settle(state, frame, events);
}

void CrowdSystem::requireGround(const CrowdState& state, float sight) {
    const Ticks margin = (1 << kCellBits) + toTicks(2.0 * sight);
    TileList tiles;
    for (std::size_t group = 0; group < state.groupEnds.size(); ++group) {
        tiles.add(views_.reaches().at(group).grown(margin));
    }
    terrain_.require(std::move(tiles).sorted());
}

Vec3 CrowdSystem::pointOf(const CrowdState& state, const Place& place) {
    if (place.z || !terrain_.extent().contains(place.at)) {
        return {place.at, place.z.value_or(0)};
    }
    terrain_.leaveOut(absentBuildings(state));
    terrain_.require(std::array{tileAt(place.at)});
    return {place.at, terrain_.floorAt(place.at).value_or(0)};
}

std::vector<FlowSample> CrowdSystem::sampleFlow(const CrowdState& state, std::uint32_t crowd,
                                                const Bounds& bounds, double spacing) {
    const std::int32_t flow = state.crowds[crowd].flow;
    std::vector<FlowSample> samples;
    if (flow == kNoFlow || !fields_.refresh(state, flow)) {
        return samples;
    }
    for (const FloorGraph::Tile& tile : fields_[flow].graph().tiles()) {
        const Vec2 corner = cornerOf(tile.key);
        const glm::ivec2 low(glm::ceil(glm::max(corner, bounds.min) / spacing - 0.5));
        const glm::ivec2 size =
            glm::ivec2(glm::ceil(glm::min(corner + kTileSize, bounds.max) / spacing - 0.5)) - low;
        for (int i = 0; size.x > 0 && i < size.x * size.y * tile.raster->layers; ++i) {
            const Vec2 at = (Vec2(low + glm::ivec2(i % size.x, i / size.x % size.y)) + 0.5) * spacing;
            const int layer = i / (size.x * size.y);
            const int cell = cellAt(toTicks(at.x), toTicks(at.y));
            if (const FlowCell found =
                    fields_[flow].cells()[fields_[flow].graph().nodeAt(tile, layer, cell)]) {
                samples.push_back({{at, tile.raster->at(layer, cell).height},
                                   glm::normalize(found.way()),
                                   found.toGo(),
                                   found.has(FlowCell::kGathering),
                                   found.has(FlowCell::kCutOff) && !found.has(FlowCell::kDoubtful)});
            }
        }
    }
    return samples;
}

std::vector<std::uint32_t> rowsOf(const CrowdState& state, EntityId entity) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < state.size(); ++row) {
        if (state.idAt(row) == entity || crowdId(state.crowd[row]) == entity) {
            rows.push_back(row);
        }
    }
    return rows;
}

bool removeUnits(CrowdState& state, EntityId entity) {
    const bool hadWaves =
        entity.kind() == EntityKind::Crowd && std::exchange(state.crowds[entity.serial()].wavesLeft, 0) > 0;
    const std::vector<std::uint32_t> rows = rowsOf(state, entity);
    for (const std::uint32_t row : rows) {
        --state.crowds[state.crowd[row]].units;
    }
    dropRows(state, rows);
    return hadWaves || !rows.empty();
}

}  // namespace backlot
