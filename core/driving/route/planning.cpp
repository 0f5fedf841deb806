#include "core/driving/route/planning.h"

#include "core/base/random.h"
#include "core/driving/route/lane_change.h"
#include "core/driving/traffic/congestion.h"
#include "core/map/abreast.h"
#include "core/map/routing.h"

namespace backlot {
namespace {

double appealOf(const DriveContext& ctx, const Lane& turn) {
    constexpr std::array kByDirection{3.0, 1.0, 1.0, 0.05};
    constexpr double kLastResort = 1e-6;
    const Lane& from = ctx.map.lanes[turn.from];
    const Lane& onto = ctx.map.lanes[turn.firstNext];
    if (ctx.around.isClosed(onto)) {
        return 0;
    }
    if (!turn.fits.has(ctx.type.size)) {
        return turn.passes.has(ctx.type.size) && !ctx.vehicle.isAmbient() ? square(kLastResort) : 0;
    }
    // A placed vehicle cannot leave the map, so to it an exit is a dead end.
    if (!turn.roams.has(ctx.type.size) || (onto.isExit && !ctx.vehicle.isAmbient())) {
        return kLastResort;
    }
    const auto alike = std::ranges::count(ctx.map.after(from), turn.direction, &Lane::direction);
    const bool leadsNowhere = ctx.map.junctions[onto.junction].kind == JunctionKind::Turnaround;
    const bool onRing = ctx.map.authored.roads[from.road].roundabout;
    // Those who go round and round would fill it.
    const double offRing = ctx.map.authored.roads[onto.road].roundabout ? 0.4 : 1;
    return (onRing ? offRing : kByDirection.at(static_cast<std::size_t>(turn.direction))) /
           static_cast<double>(alike) *
           (1 + 0.5 * static_cast<double>(ctx.map.authored.roads[onto.road].roadClass)) *
           (leadsNowhere ? 0.3 : 1) *
           std::max<double>(easeOf(ctx.around.state.congestion, turn.firstNext), 0.002);
}

LaneIndex chooseTurn(const DriveContext& ctx, const Lane& lane, Random& random) {
    LaneIndex chosen = kNoLane;
    double total = 0;
    for (LaneIndex turn = lane.firstNext; turn < lane.firstNext + lane.nextCount; ++turn) {
        const double appeal = appealOf(ctx, ctx.map.lanes[turn]);
        total += appeal;
        chosen = random.unit() * total < appeal ? turn : chosen;
    }
    return chosen;
}

/// A turn comes with the lane that it joins, so that a window always ends in a road's lane.
bool addTurn(Route& route, const Map& map, LaneIndex turn) {
    if (turn == kNoLane || route.count + 2 > Route::kWindow) {
        return false;
    }
    route.lanes[route.count++] = turn;
    route.lanes[route.count++] = map.lanes[turn].firstNext;
    return true;
}

double endOf(const Route& route, const Map& map, std::uint32_t lanes) {
    double end = route.laneStart;
    for (std::uint32_t i = 0; i < lanes; ++i) {
        end += map.lanes[route.lanes[i]].length;
    }
    return end;
}

double stoppingPoint(const DriveContext& ctx) {
    return ctx.reading() + square(ctx.speed()) / (2 * ctx.tuning.hardBraking);
}

/// Whether it could change so many lanes before it has come that far along the last in the window.
bool canChange(const DriveContext& ctx, const Route& route, const Restrictions& restrictions, int lanes,
               double along) {
    const double start = endOf(route, ctx.map, route.count - 1);
    return !restrictions.keepsLane && start + along - std::max(stoppingPoint(ctx), start + ctx.type.tail()) >
                                          lanes * shortestChangeOf(ctx);
}

bool liesBeside(const DriveContext& ctx, const Route& route, const Restrictions& restrictions,
                const LaneSpot& spot) {
    return spot.lane != route.last() && areAbreast(ctx.map.lanes[spot.lane], ctx.map.lanes[route.last()]) &&
           canChange(ctx, route, restrictions, std::abs(spot.lane - route.last()), spot.distance);
}

RouteSearch searchFrom(const DriveContext& ctx, const Route& route, const Restrictions& restrictions,
                       std::span<const LaneIndex> goals) {
    const double beforeLine = ctx.map.lanes[route.last()].length - ctx.type.overhang - 1;
    return {ctx.map,
            route.last(),
            {ctx.type.size, ctx.around.state.closedRoads, restrictions.blockedRoad,
             canChange(ctx, route, restrictions, 1, beforeLine)},
            goals};
}

double secondsTo(const DriveContext& ctx, const Route& route, const Restrictions& restrictions,
                 const RouteSearch& search, const LaneSpot& spot) {
    constexpr double kToChange = 2;    // s
    constexpr double kTooTight = 100;  // s counted against a change that it may well miss
    const double along = spot.distance / ctx.map.lanes[spot.lane].speedLimit;
    double toStart = (route.laneStart - ctx.reading()) / ctx.lane().speedLimit;  // of the lane in hand
    for (std::uint32_t i = 0; i < route.count; ++i) {
        if (route.lanes[i] == spot.lane &&
            endOf(route, ctx.map, i) + spot.distance > stoppingPoint(ctx) - kGoalSlack) {
            return toStart + along;
        }
        if (i + 1 == route.count && liesBeside(ctx, route, restrictions, spot)) {
            return toStart + along + kToChange;
        }
        toStart += ctx.map.lanes[route.lanes[i]].length / ctx.map.lanes[route.lanes[i]].speedLimit;
    }
    const std::vector<LaneIndex> lanes = search.lanesTo(spot.lane);
    const bool changesLast =
        lanes.size() > 1 && areAbreast(ctx.map.lanes[spot.lane], ctx.map.lanes[lanes[lanes.size() - 2]]);
    return toStart + search.secondsTo(spot.lane) + along +
           (changesLast && spot.distance < roomToChange(ctx.type.size) ? kTooTight : 0);
}

}  // namespace

void wanderOn(DriveContext& ctx, double until) {
    Route& route = ctx.route;
    Random random(ctx.around.rules.seed, ctx.vehicle.id, ctx.now(), "choose a turn");
    while (endOf(route, ctx.map, route.count) < until &&
           addTurn(route, ctx.map, chooseTurn(ctx, ctx.map.lanes[route.last()], random))) {
    }
}

bool planTo(DriveContext& ctx, const LaneSpot& goal, const Restrictions& restrictions) {
    Route& route = ctx.route;
    if (liesBeside(ctx, route, restrictions, goal)) {
        route.wanted = route.last() + (goal.lane > route.last() ? 1 : -1);
        return true;
    }
    const std::vector<LaneIndex> lanes =
        searchFrom(ctx, route, restrictions, {&goal.lane, 1}).lanesTo(goal.lane);
    for (std::size_t i = 0; i < lanes.size(); i += 2) {
        if (!ctx.map.lanes[lanes[i]].isTurn()) {
            route.wanted = lanes[i];
            break;
        }
        if (!addTurn(route, ctx.map, lanes[i])) {
            break;
        }
    }
    return !lanes.empty();
}

std::uint32_t committedLanes(const DriveContext& ctx) {
    const Route& route = ctx.route;
    const double reach = std::max(route.leasedLine + 0.005, stoppingPoint(ctx) + ctx.type.overhang);
    std::uint32_t count = 1;
    while (count < route.count &&
           (endOf(route, ctx.map, count) < reach || ctx.map.lanes[route.lanes[count - 1]].isTurn())) {
        ++count;
    }
    return count;
}

std::vector<LaneSpot> roadsNear(const Map& map, const Place& place) {
    constexpr double kAsGood = 8;  // m further from it than the nearest lane
    // Far from a road, a height says nothing about which floor is meant.
    for (const auto& [reach, keepsHeight] :
         {std::pair(30.0, true), std::pair(150.0, false), std::pair(1000.0, false)}) {
        std::vector<LaneSpot> spots =
            map.strips.spotsNear(keepsHeight ? place : Place{place.at}, reach + kAsGood);
        if (!spots.empty() && spots.front().away < reach) {
            std::erase_if(spots, [furthest = spots.front().away + kAsGood](const LaneSpot& spot) {
                return spot.away > furthest;
            });
            return spots;
        }
    }
    return {};
}

std::optional<Goal> chooseGoal(const DriveContext& ctx, const Route& route, std::span<const LaneSpot> spots,
                               const Restrictions& restrictions) {
    constexpr double kOnLane = 1.2;      // m from its line
    constexpr double kInJunction = 1;    // m counted against standing on a turn
    constexpr double kShortOfEnd = 0.7;  // m between the nose and the end of a road's lane
    if (spots.empty()) {
        return std::nullopt;
    }
    std::vector<LaneIndex> lanes(spots.size());
    std::ranges::transform(spots, lanes.begin(), &LaneSpot::lane);
    const RouteSearch search = searchFrom(ctx, route, restrictions, lanes);

    // What a driver would add to end a metre nearer: much, if the target names one lane.
    const double secondsPerMetre = spots.front().away < kOnLane ? 15 : 2;
    std::optional<Goal> best;
    double bestCost = kInfinity;
    for (LaneSpot spot : spots) {
        const Lane& lane = ctx.map.lanes[spot.lane];
        const double furthest = lane.length - (lane.isTurn() ? 0 : ctx.type.overhang + kShortOfEnd);
        const double wanted = spot.distance + ctx.type.axleAhead();
        spot.distance = std::min(wanted, furthest);
        const double miss = spot.away + (wanted - spot.distance) / 2 + (lane.isTurn() ? kInJunction : 0);
        const double seconds = secondsTo(ctx, route, restrictions, search, spot);
        if (const double cost = seconds + secondsPerMetre * miss; cost < bestCost) {
            best = {spot, seconds};
            bestCost = cost;
        }
    }
    return best;
}

}  // namespace backlot
