#include "core/peds/ped_system.h"

#include "core/driving/manoeuvres/stop.h"
#include "core/peds/boarding/doors.h"
#include "core/peds/boarding/driver.h"
#include "core/peds/boarding/invariants.h"
#include "core/peds/boarding/posture.h"
#include "core/peds/boarding/seat_authority.h"
#include "core/peds/boarding/step.h"
#include "core/peds/bystanders.h"
#include "core/peds/occupants.h"
#include "core/peds/walking/stride.h"

namespace backlot {
namespace {

void holdForDriver(const People& people, Cabin& cabin) {
    const EntityId driver = std::exchange(cabin.heldBy, {});
    const bool hasWork = people.vehicleOf(cabin).tasks >= 0 && people.cabOf(cabin).authority.hasDriver;
    if (cabin.holds == (driver && hasWork)) {
        return;
    }
    TaskSlots slots = slotsOf(people.tasks, people.fleet, cabin.slot, people.events);
    cabin.holds = !cabin.holds;
    people.fleet.state.thoughts[cabin.slot].next = 0;
    if (!cabin.holds) {
        slots.cancel(
            [](const TaskStack& held) {
                return held.owner.source == TaskSource::Event && held.owner.priority == kBoardingPriority;
            },
            Why::HoldEnds);
        slots.runNext();
    } else if (auto* stop =
                   slots.submit<Stop>(TaskSource::Event, kBoardingPriority, {Why::HoldsForDriver, driver})) {
        stop->cause = {Why::HoldsForDriver, driver};
    }
}

/// The resolver repairs what it meets; this finds what it does not.
void auditRecords(const People& people) {
    for (Cabin& cabin : people.state.cabins) {
        repairSeats(people, cabin);
    }
    for (Ped& ped : people.state.peds) {
        repairCopy(people, ped);
    }
}

void stepPed(const People& people, Street& street, Ped& ped, std::vector<PedSlot>& raised) {
    const Vec3 before = ped.position;
    const bool wasCarried = !ped.isOnFoot();
    const bool wasOnLink = ped.onLink;
    if (ped.tasks >= 0 || !people.state.slotsOf(ped.id).empty()) {
        runTasks(people, street, ped, raised);
    }
    if (std::exchange(ped.lateResult, false)) {
        deliverLateResult(people, ped);
    }
    ped.onLink = ped.onLink && ped.isOnFoot();
    if (ped.onLink && !wasOnLink) {
        people.events.emit(EventKind::Notice, ped.id,
                           {Why::CrossesLink, {}, glm::distance(ped.position, ped.landing)});
    }
    if (ped.onLink) {
        crossLink(ped);
    }
    Cabin* cabin = ped.isOnFoot() ? nullptr : people.state.cabinOf(ped.posture.vehicle);
    if (cabin) {
        carry(people, *cabin, ped);
    }
    ped.speed = cabin && ped.isSeated() && !ped.posture.isClimbing()
                    ? people.vehicleOf(*cabin).speed
                    : static_cast<float>(glm::distance(Vec2(before), Vec2(ped.position)) * kFramesPerSecond);
    if (ped.isOnFoot() && !ped.onLink) {
        if (const auto ground =
                wasCarried ? street.groundNear({Vec2(ped.position), before.z}, 1) : std::nullopt) {
            ped.position.z = ground->z;
        }
        makeRoom(street, people, ped);
    }
}

}  // namespace

void preparePeds(const People& people) {
    openWantedCabins(people);
    for (Cabin& cabin : people.state.cabins) {
        holdForDriver(people, cabin);
    }
}

void stepPeds(const People& people, const LevelNavMesh& level, const Workers& workers) {
    constexpr Frame kAuditEvery = 2 * kFramesPerSecond;
    constexpr Frame kGiveWayEvery = kFramesPerSecond / 2;
    PedState& state = people.state;
    dropAbandonedCabins(people);
    for (Cabin& cabin : state.cabins) {
        const std::int32_t real = people.vehicleOf(cabin).real;
        cabin.overturned = real >= 0 && people.fleet.reals[real].body.axes[2].z < 0.5F;
    }
    if (people.now() % kAuditEvery == 0) {
        auditRecords(people);
    }
    Street street(level, workers, people);
    std::vector<PedSlot> raised =
        people.now() % kGiveWayEvery == 0 ? stepsAside(people, street) : std::vector<PedSlot>();
    for (Ped& ped : state.peds) {
        stepPed(people, street, ped, raised);
    }
    for (const PedSlot& slot : raised) {
        people.addSlot(slot);
    }
    for (Cabin& cabin : state.cabins) {
        swingDoors(people, cabin);
    }
    swapOccupants(people);
    checkInvariants(people);
}

void putOnGround(Street& street, Ped& ped, const Place& place) {
    constexpr double kFurthest = 50;  // m
    std::optional<Vec3> ground = street.groundNear(place, 2 * kPedRadius);
    if (ground) {
        ground = {place.at, ground->z};  // The navmesh stops short of a wall by more than a ped does.
    } else {
        ground = street.groundNear(place, kFurthest);
    }
    ped.position = ground.value_or(Vec3(place.at, place.z.value_or(0)));
    ped.position = {street.clutterNear(ped.position, 1).pushedOut(Vec2(ped.position)), ped.position.z};
    ped.speed = 0;
    ped.onLink = false;
}

}  // namespace backlot
