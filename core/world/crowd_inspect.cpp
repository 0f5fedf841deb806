#include "core/world/crowd_inspect.h"

#include "core/crowd/flow/goal_shape.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/sites.h"
#include "core/world/crowd_scenery.h"

namespace backlot {
namespace {

/// m beyond touching within which a unit is said to be held by a vehicle.
constexpr double kVehicleNear = 0.3;

/// The share of its speed above which a side-step is what a unit is said to do.
constexpr float kMarkedSideStep = 0.2F;

struct Other {
    EntityId id;
    double gap = kInfinity;  ///< m
    double score = -kInfinity;
};

/// The unit within `range` metres of touching, or two radii, that has the highest `score(row, gap,
/// direction)`.
template <class Score>
Other bestNeighbour(const CrowdState& units, std::size_t row, const Score& score, double range = 0) {
    Other best;
    for (std::size_t other = 0; other < units.size(); ++other) {
        const Vec3 offset = units.positionAt(other) - units.positionAt(row);
        const double gap = glm::length(Vec2(offset)) - units.radiusAt(row) - units.radiusAt(other);
        if (other == row || gap > std::max(range, 2.0 * units.radiusAt(row)) ||
            std::abs(offset.z) >= kOtherFloor) {
            continue;
        }
        if (const double value = score(other, gap, unitOr(Vec2(offset))); value > best.score) {
            best = {units.idAt(other), gap, value};
        }
    }
    return best;
}

EntityId unitAhead(const CrowdState& units, std::size_t row) {
    const Other ahead = bestNeighbour(units, row, [&](std::size_t, double gap, Vec2 direction) {
        return glm::dot(direction, Vec2(units.facingAt(row))) - gap / units.radiusAt(row);
    });
    return ahead.score > -0.5 ? ahead.id : EntityId();
}

EntityId vehicleNear(const Assets& assets, const World& world, std::size_t row) {
    const double reach = world.crowd.radiusAt(row) + kVehicleNear;
    for (std::size_t slot = 0; slot < world.vehicles.size(); ++slot) {
        const Vehicle& vehicle = world.vehicles[slot];
        if (!vehicle.id) {
            continue;
        }
        std::vector<Footprint> ground{vehicle.footprint(assets.setup.vehicleTypes[vehicle.type])};
        addGroundNeeded(assets, world, slot, ground);
        if (std::ranges::any_of(ground, [&](const Footprint& part) {
                return overlap(part, {world.crowd.positionAt(row), part.forward, reach, reach});
            })) {
            return vehicle.id;
        }
    }
    return {};
}

Because whyWalking(const CrowdState& units, std::size_t row) {
    if (std::abs(units.sideStep[row]) >= kMarkedSideStep) {
        return {units.sideStep[row] > 0 ? Why::UnitStepsLeft : Why::UnitStepsRight, {}, units.toGo[row]};
    }
    return {units.congestion[row] > 0.5F ? Why::UnitCongested : Why::UnitWalks, {}, units.toGo[row]};
}

/// The higher rank or the rising building whose ground the unit is on, or about to enter.
Because whyEvicted(const Assets& assets, const CrowdState& units, std::size_t row) {
    const Crowd& crowd = units.crowdAt(row);
    const double reach = crowd.radius + kVehicleNear;
    const auto touches = [&](const Footprint& ground) {
        return overlap(ground, {units.positionAt(row), ground.forward, reach, reach});
    };
    for (const Site& site : units.sites) {
        if (site.state == SiteState::Rising &&
            touches(crowd::plotOf(assets.map.authored.buildings[site.building]))) {
            return {Why::UnitLeavesPlot, buildingId(site.building)};
        }
    }
    for (std::size_t other = 0; other < units.size(); ++other) {
        const Crowd& theirs = units.crowdAt(other);
        if (theirs.precedence() > crowd.precedence() && !areEnemies(crowd.team, theirs.team) &&
            claimsWay(units.state[other]) &&
            touches(crowd::groundClaimedBy(units, other, Vec2(units.facingAt(other))))) {
            return {theirs.rank > crowd.rank ? Why::UnitYieldsToRank : Why::UnitYieldsTurn, units.idAt(other),
                    static_cast<double>(theirs.rank), static_cast<double>(crowd.rank)};
        }
    }
    return {};
}

Because whyEngaged(const CrowdState& units, std::size_t row) {
    const Crowd& crowd = units.crowdAt(row);
    const auto nearness = [&](std::size_t other, double gap, Vec2) {
        return areEnemies(crowd.team, units.crowdAt(other).team) ? -gap : -kInfinity;
    };
    // Both may have moved since it last looked.
    const Other enemy = bestNeighbour(units, row, nearness, crowd.sight + crowd.speed);
    if (units.state[row] == UnitState::Charging) {
        return enemy.id ? Because(Why::UnitCharges, enemy.id, enemy.gap) : Why::UnitEnemyGone;
    }
    const std::int32_t base = crowd.flow != kNoFlow ? units.flows[crowd.flow].goal.building : -1;
    if (enemy.gap > crowd.sight && crowd::isEnemyBase(units, base, crowd.team)) {
        return {Why::UnitAttacksBase, buildingId(base), units.siteOf(base)->health};
    }
    return enemy.id ? Because(Why::UnitFights, enemy.id, units.health[row], crowd.health)
                    : Why::UnitEnemyGone;
}

Because whyStalled(const Assets& assets, const World& world, std::size_t row) {
    const CrowdState& units = world.crowd;
    if (const EntityId vehicle = vehicleNear(assets, world, row)) {
        return {Why::UnitWaitsForVehicle, vehicle, units.toGo[row]};
    }
    if (const Because evicted = whyEvicted(assets, units, row)) {
        return evicted;
    }
    const EntityId ahead = unitAhead(units, row);
    const Why behind = units.state[row] == UnitState::HeldUp ? Why::UnitHeldUp : Why::UnitQueues;
    return {ahead ? behind : Why::UnitBlocked, ahead, units.toGo[row]};
}

Because whyMakingWay(const Assets& assets, const World& world, std::size_t row) {
    const auto pressureOf = [&](std::size_t other, double gap, Vec2) {
        return world.crowd.pressure[other] - gap / 100;
    };
    if (const Because evicted = whyEvicted(assets, world.crowd, row)) {
        return evicted;
    }
    const EntityId vehicle = vehicleNear(assets, world, row);
    const EntityId other = vehicle ? vehicle : bestNeighbour(world.crowd, row, pressureOf).id;
    return other ? Because(Why::UnitGivesWay, other) : whyWalking(world.crowd, row);
}

/// Worked out on demand from the unit's state and what is around it, so that it costs a step nothing.
Because whyOfUnit(const Assets& assets, const World& world, std::size_t row) {
    const CrowdState& units = world.crowd;
    const Crowd& crowd = units.crowds[units.crowd[row]];
    if (units.state[row] == UnitState::Spreading) {
        const Other deepest = bestNeighbour(units, row, [](std::size_t, double gap, Vec2) { return -gap; });
        return {Why::UnitSpreads, deepest.id, std::max(0.0, -deepest.gap)};
    }
    if (units.state[row] == UnitState::MakingWay) {
        return whyMakingWay(assets, world, row);
    }
    if (isEngaged(units.state[row])) {
        return whyEngaged(units, row);
    }
    if (!crowd.hasWay()) {
        return crowd.flow == kNoFlow ? Why::NoGoal : Why::NoSpeed;
    }
    const CrowdGoal& goal = units.flows[crowd.flow].goal;
    switch (units.state[row]) {
    case UnitState::Arrived:
        return {units.toGo[row] <= goal.reach + 2 * crowd.radius ? Why::UnitAtGoal : Why::UnitInGathering,
                goal.entity, units.toGo[row]};
    case UnitState::CutOff:
        return {Why::UnitCutOff, goal.entity,
                crowd::shapeOf(goal, assets.map).distanceFrom(units.positionAt(row))};
    case UnitState::Queuing:
    case UnitState::HeldUp:
        return whyStalled(assets, world, row);
    default:
        return crowd.cutOff == crowd.units ? Because(Why::UnitWalksShort, goal.entity, units.toGo[row])
                                           : whyWalking(units, row);
    }
}

void addGoal(const CrowdState& units, const Crowd& crowd, Snapshot& snapshot) {
    Value name;
    Value at;
    if (crowd.flow != kNoFlow) {
        const CrowdGoal& goal = units.flows[crowd.flow].goal;
        at = std::vector{goal.at.x, goal.at.y, goal.at.z};
        name = goal.party() ? Value(goal.party()) : Value();
    }
    snapshot.add("goal", name, "The building, vehicle or crowd that it makes for");
    snapshot.add("goal_at", at, Unit::Metres, "Where its goal was last seen");
}

Snapshot snapshotOfUnit(const Assets& assets, const World& world, std::size_t row) {
    const CrowdState& units = world.crowd;
    const Crowd& crowd = units.crowds[units.crowd[row]];
    const Because because = whyOfUnit(assets, world, row);
    Snapshot unit{"unit"};
    unit.add("crowd", crowdId(units.crowd[row]), "The crowd that it belongs to");
    unit.add("state", Keyword{keyOf(units.state[row])}, "What it is doing");
    unit.add("reason", Keyword{keyOf(because.reason)}, "Why");
    unit.add("other", because.other ? Value(because.other) : Value(), "The other party in that reason");
    unit.add("team", std::int64_t{crowd.team}, "It fights units of any other team but 0");
    unit.add("rank", std::int64_t{crowd.rank}, "It makes way for higher ranks");
    unit.add("health", double{units.health[row]}, "Damage that it can still take");
    unit.add("speed", double{units.speedAt(row)}, Unit::MetresPerSecond, "Speed over the ground");
    unit.add("top_speed", double{crowd.speed}, Unit::MetresPerSecond, "Its speed with nothing in its way");
    unit.add("congestion", double{units.congestion[row]}, "From 0, free, to 1, congested");
    unit.add("stride", double{units.stride[row]}, "Share of its speed that the room ahead allows");
    unit.add("side_step", double{units.sideStep[row]}, "Share of its speed with which it steps to its left");
    unit.add("pressure", double{units.pressure[row]}, "How urgently it needs its neighbours to make room");
    addGoal(units, crowd, unit);
    unit.add("to_go", crowd.flow != kNoFlow ? Value(double{units.toGo[row]}) : Value(), Unit::Metres,
             "Length of its way to the goal, or to the nearest point");
    unit.add("stalled", double{units.stalled[row]}, Unit::Seconds,
             "Time for which it has hardly got nearer its goal");
    return unit;
}

std::vector<Snapshot> snapshotsOfCrowd(const CrowdState& units, std::uint32_t index) {
    const Crowd& crowd = units.crowds[index];
    std::vector<std::int64_t> inState(keysOf<UnitState>().size());
    double speed = 0;
    double congestion = 0;
    double toGo = 0;
    for (std::size_t row = 0; row < units.size(); ++row) {
        if (units.crowd[row] == index) {
            ++inState[static_cast<std::size_t>(units.state[row])];
            speed += units.speedAt(row);
            congestion += units.congestion[row];
            toGo += units.toGo[row];
        }
    }
    const auto mean = [&](double sum) { return crowd.units > 0 ? Value(sum / crowd.units) : Value(); };

    Snapshot whole{"crowd"};
    whole.addFields(crowd);
    addGoal(units, crowd, whole);
    Snapshot members{"units"};
    members.add("mean_speed", mean(speed), Unit::MetresPerSecond, "Mean speed of its units");
    members.add("mean_congestion", mean(congestion), "From 0, all free, to 1, all congested");
    members.add("mean_to_go", crowd.flow != kNoFlow ? mean(toGo) : Value(), Unit::Metres,
                "Mean length of their ways");
    for (std::size_t state = 0; state < inState.size(); ++state) {
        members.add(keysOf<UnitState>()[state], inState[state], "How many of its units are in this state");
    }
    return {whole, members};
}

bool isCrowd(const World& world, EntityId entity) {
    return entity.kind() == EntityKind::Crowd && entity.serial() < world.crowd.crowds.size();
}

}  // namespace

std::vector<Snapshot> inspectCrowdEntity(const Assets& assets, const World& world, EntityId entity) {
    if (isCrowd(world, entity)) {
        return snapshotsOfCrowd(world.crowd, entity.serial());
    }
    const std::optional<std::size_t> row = world.crowd.rowOf(entity);
    return row ? std::vector{snapshotOfUnit(assets, world, *row)} : std::vector<Snapshot>();
}

Because crowdReason(const Assets& assets, const World& world, EntityId entity) {
    if (isCrowd(world, entity)) {
        const Crowd& crowd = world.crowd.crowds[entity.serial()];
        if (crowd.units == 0 && crowd.wavesLeft > 0) {
            return {Why::CrowdAwaitsWave, {}, static_cast<double>(crowd.wavesLeft)};
        }
        return crowd.units > 0 || crowd.because.reason == Why::CrowdDefeated ? crowd.because
                                                                             : Why::CrowdEmpty;
    }
    const std::optional<std::size_t> row = world.crowd.rowOf(entity);
    if (row) {
        return whyOfUnit(assets, world, *row);
    }
    const bool isUnit = entity.kind() == EntityKind::Unit && isCrowd(world, crowdId(entity.source()));
    const Crowd* crowd = isUnit ? &world.crowd.crowds[entity.source()] : nullptr;
    return crowd != nullptr && crowd->fallen > 0 && entity.serial() < crowd->spawned ? Why::UnitFell
                                                                                     : Why::DoesNotExist;
}

std::optional<Vec3> crowdCentre(const World& world, EntityId crowd) {
    if (!isCrowd(world, crowd)) {
        return std::nullopt;
    }
    const Crowd& record = world.crowd.crowds[crowd.serial()];
    const bool absent = record.units == 0 && (record.wavesLeft > 0 || record.fallen > 0);
    return absent ? record.home : world.crowd.centreOf(crowd.serial());
}

}  // namespace backlot
