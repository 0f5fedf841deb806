#include "core/crowd/right_of_way.h"

namespace backlot::crowd {
namespace {

constexpr Frame kShortestTurn = 2 * kFramesPerSecond;
constexpr Frame kLongestTurn = 60 * kFramesPerSecond;

/// After a turn of full length, so that the other crowd is the first to ask.
constexpr Frame kPauseAfterTurn = 6 * kFramesPerSecond;

/// m from where a turn began, within which no other may begin.
constexpr float kOneStandoff = 30;

bool shareGoal(const CrowdState& state, const Crowd& a, const Crowd& b) {
    return a.flow != kNoFlow && b.flow != kNoFlow &&
           state.flows[a.flow].goal.isSameAs(state.flows[b.flow].goal);
}

float gatheringRadiusOf(const CrowdState& state, const Crowd& crowd) {
    return crowd.radius * std::sqrt(state.tuning.arrivalArea * static_cast<float>(crowd.units) / float{kPi});
}

}  // namespace

bool isStandoff(const CrowdState& state, std::size_t row, std::uint32_t blockingCrowd, bool blockerRests) {
    const Crowd& own = state.crowdAt(row);
    const Crowd& other = state.crowds[blockingCrowd];
    if (other.speed == 0 || areEnemies(own.team, other.team) || shareGoal(state, own, other)) {
        return false;
    }
    // Two gatherings that share their ground would drive each other off it for ever.
    return blockerRests
               ? state.toGo[row] > gatheringRadiusOf(state, own) + gatheringRadiusOf(state, other) / 2
               : own.rank == other.rank;
}

void Standoffs::reportBlocked(std::uint32_t crowd, std::size_t row, std::uint32_t by) {
    const std::uint64_t report = std::uint64_t{by + 1} << 32 | row;
    std::uint64_t held = blockers_[crowd];
    while (held < report && !blockers_[crowd].compare_exchange_weak(held, report)) {
    }
}

void Standoffs::settle(CrowdState& state, Frame frame, EventSink& events) const {
    std::vector<std::uint32_t> asking;
    for (std::uint32_t index = 0; index < state.crowds.size(); ++index) {
        Crowd& crowd = state.crowds[index];
        const Frame since = frame - crowd.turnBegan;
        if (crowd.hasRightOfWay) {
            crowd.hasRightOfWay = since < (claims_[index] ? kLongestTurn : kShortestTurn);
        } else if (blockers_[index] > 0 && (crowd.turnBegan == 0 || since < kLongestTurn ||
                                            since >= kLongestTurn + kPauseAfterTurn)) {
            asking.push_back(index);
        }
    }
    std::ranges::stable_sort(asking, {}, [&](std::uint32_t index) { return state.crowds[index].turnBegan; });
    for (const std::uint32_t index : asking) {
        const auto blocker = static_cast<std::uint32_t>((blockers_[index] >> 32) - 1);
        const Vec2f at(state.positionAt(static_cast<std::uint32_t>(blockers_[index])));
        const auto hasTurnHere = [&](const Crowd& crowd) {
            return crowd.hasRightOfWay && glm::distance(crowd.turnAt, at) < kOneStandoff;
        };
        if (state.crowds[index].hasRightOfWay || state.crowds[blocker].hasRightOfWay ||
            std::ranges::any_of(state.crowds, hasTurnHere)) {
            continue;
        }
        for (Crowd& crowd : state.crowds) {
            if (shareGoal(state, crowd, state.crowds[index])) {
                crowd.hasRightOfWay = true;
                crowd.turnBegan = frame;
                crowd.turnAt = at;
            }
        }
        events.emit(EventKind::Notice, crowdId(index), {Why::CrowdTakesTurn, crowdId(blocker)});
    }
}

}  // namespace backlot::crowd
