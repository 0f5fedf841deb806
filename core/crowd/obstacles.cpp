#include "core/crowd/obstacles.h"

namespace backlot::crowd {
namespace {

/// Of its radius, to each side of a higher rank.
constexpr double kRankMargin = 0.1;

Obstacle obstacleOf(const Footprint& footprint, bool solid) {
    return {toTicks(footprint.centre.x),
            toTicks(footprint.centre.y),
            static_cast<float>(footprint.centre.z),
            Vec2f(footprint.forward),
            static_cast<float>(footprint.halfLength),
            static_cast<float>(footprint.halfWidth),
            solid};
}

struct RankRange {
    std::int32_t lowest = std::numeric_limits<std::int32_t>::max();
    std::int32_t highest = 0;

    bool makesWayFor(const Crowd& crowd) const {
        return lowest < crowd.precedence() || (crowd.hasRightOfWay && highest > crowd.precedence());
    }
};

void addClaimedWays(const CrowdState& state, const GroupViews& views, std::size_t group, Ticks warning,
                    std::vector<Obstacle>& list, Standoffs& standoffs) {
    RankRange near;
    views.reaches().forEachIn(views.reaches().at(group).grown(warning), [&](std::size_t other) {
        near = {std::min<std::int32_t>(near.lowest, views.notesOf(other).lowestRank),
                std::max<std::int32_t>(near.highest, views.notesOf(other).highestRank)};
    });
    for (std::size_t row = state.groupBegin(group); row < state.groupEnds[group]; ++row) {
        const Crowd& crowd = state.crowdAt(row);
        if (near.makesWayFor(crowd) && claimsWay(state.state[row]) && crowd.speed > 0) {
            const Vec2f way = views.wayOf(group * kBatch + row - state.groupBegin(group));
            Obstacle& claimed =
                list.emplace_back(obstacleOf(groundClaimedBy(state, row, unitOr(Vec2(way))), false));
            claimed.rank = crowd.precedence();
            claimed.team = crowd.team;
            claimed.insists = crowd.hasRightOfWay;
            standoffs.reportClaim(state.crowd[row]);
        }
    }
}

void addClaimedWays(const CrowdState& state, const GroupViews& views, std::vector<Obstacle>& list,
                    Standoffs& standoffs) {
    const std::int32_t lowest = std::ranges::min(state.crowds, {}, &Crowd::rank).rank;
    double fastest = 0;
    for (const Crowd& crowd : state.crowds) {
        fastest = std::max(fastest, crowd.precedence() > 2 * lowest ? double{crowd.speed} : 0);
    }
    const Ticks warning = toTicks(fastest * state.tuning.rankWarning);
    for (std::size_t group = 0; group < state.groupEnds.size() && warning > 0; ++group) {
        if (const GroupNotes& notes = views.notesOf(group);
            notes.highestRank > 2 * lowest && notes.settled != notes.used) {
            addClaimedWays(state, views, group, warning, list, standoffs);
        }
    }
}

}  // namespace

Footprint groundClaimedBy(const CrowdState& state, std::size_t row, Vec2 way) {
    const Crowd& crowd = state.crowdAt(row);
    const double warning = double{crowd.speed} * state.tuning.rankWarning;
    const double ahead = state.state[row] == UnitState::Charging ? crowd.sight : state.toGo[row];
    const double length = crowd.radius + std::min(warning, ahead);
    return {state.positionAt(row) + Vec3(way * (length / 2), 0), way, length / 2,
            crowd.radius * (1 + kRankMargin)};
}

Obstacles obstaclesAmong(const CrowdState& state, const GroupViews& views, std::span<const Footprint> bodies,
                         std::span<const Footprint> keptClear, Standoffs& standoffs) {
    Obstacles obstacles;
    const auto add = [&](const Footprint& footprint, bool solid) {
        if (views.reaches().anyIn(TickBox::of(footprint.bounds()))) {
            obstacles.list.push_back(obstacleOf(footprint, solid));
        }
    };
    std::ranges::for_each(bodies, [&](const Footprint& body) { add(body, true); });
    std::ranges::for_each(keptClear, [&](const Footprint& ground) { add(ground, false); });
    addClaimedWays(state, views, obstacles.list, standoffs);
    // Close ones together, which keeps the tree quick.
    std::ranges::stable_sort(obstacles.list, {}, [](const Obstacle& one) { return tileAt(one.x, one.y); });

    std::vector<TickBox> boxes;
    boxes.reserve(obstacles.list.size());
    for (const Obstacle& one : obstacles.list) {
        const Footprint footprint{
            {toMetres(one.x), toMetres(one.y), 0}, Vec2(one.forward), one.halfLength, one.halfWidth};
        boxes.push_back(TickBox::of(footprint.bounds()));
    }
    obstacles.boxes = BoxTree(boxes);
    return obstacles;
}

}  // namespace backlot::crowd
