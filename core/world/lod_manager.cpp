#include "core/world/lod_manager.h"

#include "core/driving/control/by_hand.h"
#include "core/driving/missions/mission_board.h"
#include "core/driving/route/reseeding.h"
#include "core/tasks/task_slots.h"
#include "core/world/inspect.h"
#include "core/world/task_list.h"
#include "core/world/tier_change.h"

#include <limits>

namespace backlot {
namespace {

float distanceOf(const World& world, const Vehicle& vehicle) {
    return glm::length(Vec2f(Vec2(vehicle.position) - world.lod.focus.at));
}

/// Metres from the focus within which a vehicle that is in `now` belongs in `tier`, or in a dearer one.
float reachOf(const LodTuning& tuning, Tier tier, Tier now) {
    return (tier == Tier::Real ? tuning.realWithin : tuning.dummyWithin) +
           (now <= tier ? tuning.hysteresis : 0);
}

Tier tierAt(const LodState& lod, float distance, Tier now) {
    if (lod.choice != TierChoice::Auto) {
        return static_cast<Tier>(static_cast<int>(lod.choice) - 1);
    }
    if (distance < reachOf(lod.tuning, Tier::Real, now)) {
        return Tier::Real;
    }
    return distance < reachOf(lod.tuning, Tier::Dummy, now) ? Tier::Dummy : Tier::Far;
}

int budgetOf(const LodState& lod, Tier tier) {
    if (lod.choice != TierChoice::Auto || tier == Tier::Far) {
        return std::numeric_limits<int>::max();
    }
    return tier == Tier::Real ? lod.tuning.realBudget : lod.tuning.dummyBudget;
}

Because causeOf(const LodState& lod, float distance, Tier from, Tier to) {
    if (lod.choice != TierChoice::Auto) {
        return Why::TierForced;
    }
    if (const Tier deserved = tierAt(lod, distance, from); deserved < to) {
        return {Why::OverBudget, {}, distance, 1.0 * budgetOf(lod, deserved)};
    }
    if (to == Tier::Dummy && from == Tier::Real) {
        return {Why::LeftRealRing, {}, distance, reachOf(lod.tuning, Tier::Real, from)};
    }
    constexpr std::array kReasons{Why::NearFocus, Why::InDummyRing, Why::FarFromFocus};
    return {kReasons.at(static_cast<std::size_t>(to)),
            {},
            distance,
            reachOf(lod.tuning, std::min(to, Tier::Dummy), from)};
}

Pin pinOf(const World& world, std::uint32_t slot, Frame frame) {
    const LodRecord& record = world.lod.records[slot];
    if (record.pinnedByUser || record.wheelTaken) {
        return record.pinnedByUser ? Pin::User : Pin::Wheel;
    }
    if (frame < record.collisionPinEnds || frame < record.contactPinEnds) {
        return frame < record.collisionPinEnds ? Pin::Collision : Pin::NearContact;
    }
    if (record.boarder) {
        return Pin::Boarding;
    }
    if (const Mission* mission = world.driving.missions.empty() ? nullptr : missionOf(world.driving, slot);
        mission && mission->isTactic) {
        return Pin::Tactic;
    }
    if (const Manoeuvre manoeuvre = world.vehicles[slot].manoeuvre; manoeuvre != Manoeuvre::None) {
        return manoeuvre == Manoeuvre::Timed ? Pin::TimedAction : Pin::Manoeuvre;
    }
    // Ambient vehicles start on their lanes, and only a body can leave one.
    if (world.vehicles[slot].isAmbient() && world.vehicles[slot].speed > 0 &&
        world.vehicles[slot].tier != Tier::Real) {
        return Pin::None;
    }
    const Vec2f offset(world.driving.routes[slot].offset);
    return glm::dot(offset, offset) > square(kOffRoute) ? Pin::OffRoute : Pin::None;
}

/// Between roads at different heights the paving is warped, and a body would start above or below its turn.
bool isInUnevenJunction(const Map& map, const Route& route) {
    constexpr double kEven = 0.05;  // m
    if (!route.onRoad() || !map.lanes[route.lanes[0]].isTurn()) {
        return false;
    }
    const Lane& own = map.lanes[route.lanes[0]];
    const Junction& junction = map.junctions[own.junction];
    return std::ranges::any_of(std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount),
                               [&](const Lane& turn) {
                                   return std::abs(turn.origin.z - own.origin.z) > kEven ||
                                          std::abs(turn.pointAt(turn.length).z - own.origin.z) > kEven;
                               });
}

Because causeOf(const LodRecord& record) {
    constexpr std::array kReasons{Why::None,
                                  Why::PinnedByUser,
                                  Why::PinnedByWheel,
                                  Why::PinnedByCollision,
                                  Why::PinnedNearContact,
                                  Why::PinnedOffRoute,
                                  Why::PinnedByManoeuvre,
                                  Why::PinnedByTimedAction,
                                  Why::PinnedByBoarding,
                                  Why::PinnedByTactic};
    const EntityId other = record.pin == Pin::NearContact ? record.mayTouch : EntityId();
    return {kReasons.at(static_cast<std::size_t>(record.pin)),
            record.pin == Pin::Boarding ? record.boarder : other};
}

}  // namespace

void LodManager::start(World& world, EventSink& events) {
    const Setup& setup = assets_.setup;
    const auto* followed = std::get_if<std::string>(&setup.focus);
    world.lod = {setup.lod,
                 setup.tier,
                 {assets_.focus, followed ? assets_.idOf(*followed).value_or(EntityId()) : EntityId()}};
    world.lod.records.resize(world.vehicles.size());
    for (std::uint32_t slot = 0; slot < setup.vehicles.size(); ++slot) {
        world.lod.records[slot].pinnedByUser = setup.vehicles[slot].pinned;
    }
    for (Vehicle& vehicle : world.vehicles) {
        vehicle.tier = Tier::Far;
    }
    decide(world, std::numeric_limits<int>::max(), events);
    for (std::uint32_t slot = 0; slot < world.vehicles.size(); ++slot) {
        if (const Vehicle& vehicle = world.vehicles[slot]; vehicle.tier == Tier::Far) {
            changeTier(assets_, world, slot, Tier::Far,
                       causeOf(world.lod, distanceOf(world, vehicle), Tier::Far, Tier::Far), events);
        }
    }
}

void LodManager::admit(World& world, std::uint32_t slot, EventSink& events) const {
    world.lod.records.resize(world.vehicles.size());
    world.lod.records[slot] = {};
    const float distance = distanceOf(world, world.vehicles[slot]);
    Tier tier = tierAt(world.lod, distance, Tier::Far);
    world.vehicles[slot].tier = Tier::Far;
    while (tier != Tier::Far &&
           world.tierCounts().at(static_cast<std::size_t>(tier)) >= budgetOf(world.lod, tier)) {
        tier = tier == Tier::Real ? Tier::Dummy : Tier::Far;
    }
    changeTier(assets_, world, slot, tier, causeOf(world.lod, distance, Tier::Far, tier), events);
}

void LodManager::step(World& world, EventSink& events) {
    decide(world, world.lod.tuning.changesPerFrame, events);
}

int LodManager::survey(World& world, EventSink& events) {
    int pinned = 0;
    claims_.clear();
    for (const Cabin& cabin : world.people.cabins) {
        world.lod.records[cabin.slot].boarder = cabin.boarder;  // A cabin outlasts its boarder by a frame.
    }
    for (std::uint32_t slot = 0; slot < world.vehicles.size(); ++slot) {
        const Vehicle& vehicle = world.vehicles[slot];
        if (!vehicle.id) {
            continue;
        }
        LodRecord& record = world.lod.records[slot];
        if (!vehicle.isAmbient() && !assets_.setup.vehicleTypes[vehicle.type].hasWheels()) {
            if (vehicle.tier != Tier::Dummy) {
                changeTier(assets_, world, slot, Tier::Dummy, Why::HasNoWheels, events);
            }
            continue;
        }
        record.wheelTaken = record.wheelTaken && findSlot<ByHand>(allTasks(), world.tasks, vehicle.tasks);
        record.pin = pinOf(world, slot, events.frame());
        record.hold = TierHold::None;
        if (events.frame() < record.injectedUntil) {
            if (vehicle.tier != record.injectedTier) {
                changeTier(assets_, world, slot, record.injectedTier,
                           {Why::TierInjected, {}, secondsOf(record.injectedUntil - events.frame())}, events);
            }
            continue;
        }
        if (record.pin != Pin::None) {
            ++pinned;
            if (vehicle.tier != Tier::Real) {
                changeTier(assets_, world, slot, Tier::Real, causeOf(record), events);
            }
            continue;
        }
        const float distance = distanceOf(world, vehicle);
        const Tier wanted = tierAt(world.lod, distance, vehicle.tier);
        if (wanted != vehicle.tier || (wanted != Tier::Far && world.lod.choice == TierChoice::Auto)) {
            claims_.push_back({slot, distance, vehicle.tier, wanted});
        }
    }
    return pinned;
}

/// The nearest get the tier. Those who have it count as nearer, so that two never take turns.
void LodManager::keepToBudget(Tier tier, int budget, float hysteresis) {
    rivals_.clear();
    for (Claim& claim : claims_) {
        if (claim.wanted == tier) {
            rivals_.push_back(&claim);
        }
    }
    if (std::ssize(rivals_) <= budget) {
        return;
    }
    const auto losers = rivals_.begin() + std::max(budget, 0);
    std::ranges::nth_element(rivals_, losers, {}, [&](const Claim* claim) {
        return std::pair(claim->distance - (claim->tier <= tier ? hysteresis : 0), claim->slot);
    });
    std::for_each(losers, rivals_.end(), [&](Claim* claim) {
        claim->wanted = tier == Tier::Real ? Tier::Dummy : Tier::Far;
        claim->overBudget = true;
    });
}

TierHold LodManager::holdOf(const World& world, const Claim& claim, const std::array<int, 3>& counts) const {
    if (claim.tier == Tier::Real && !canLeaveReal(assets_, world, world.vehicles[claim.slot])) {
        return TierHold::OffLane;
    }
    if (claim.wanted == Tier::Real && isInUnevenJunction(assets_.map, world.driving.routes[claim.slot])) {
        return TierHold::UnevenJunction;
    }
    const bool full = counts.at(static_cast<std::size_t>(claim.wanted)) >= budgetOf(world.lod, claim.wanted);
    return claim.wanted < claim.tier && full ? TierHold::Budget : TierHold::None;
}

void LodManager::decide(World& world, int changes, EventSink& events) {
    LodState& lod = world.lod;
    if (const std::optional<Pose> followed =
            lod.focus.follows ? poseOf(assets_, world, lod.focus.follows) : std::nullopt) {
        lod.focus.at = Vec2(followed->position);
    }
    const int pinned = survey(world, events);
    keepToBudget(Tier::Real, budgetOf(lod, Tier::Real) - pinned, lod.tuning.hysteresis);
    keepToBudget(Tier::Dummy, budgetOf(lod, Tier::Dummy), lod.tuning.hysteresis);
    for (const Claim& claim : claims_) {
        lod.records[claim.slot].hold = claim.overBudget ? TierHold::Budget : TierHold::None;
    }

    // Changes to and from the real tier come first, and within each kind, those that make room.
    std::erase_if(claims_, [](const Claim& claim) { return claim.wanted == claim.tier; });
    std::ranges::sort(claims_, {}, [](const Claim& claim) {
        return std::tuple(std::min(claim.tier, claim.wanted), claim.wanted < claim.tier, claim.distance,
                          claim.slot);
    });
    std::array<int, 3> counts = claims_.empty() ? std::array<int, 3>{} : world.tierCounts();
    for (const Claim& claim : claims_) {
        if (const TierHold hold = changes > 0 ? holdOf(world, claim, counts) : TierHold::ChangeLimit;
            hold != TierHold::None) {
            lod.records[claim.slot].hold = hold;
            // One that cannot leave overruns the budget, and does not keep a nearer one out.
            counts[0] -= hold == TierHold::OffLane ? 1 : 0;
            continue;
        }
        --changes;
        --counts.at(static_cast<std::size_t>(claim.tier));
        ++counts.at(static_cast<std::size_t>(claim.wanted));
        changeTier(assets_, world, claim.slot, claim.wanted,
                   causeOf(lod, claim.distance, claim.tier, claim.wanted), events);
    }
    dropUnusedBodies(world);
}

}  // namespace backlot
