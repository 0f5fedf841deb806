#pragma once

#include "core/actors/vehicle.h"
#include "core/base/frame.h"
#include "core/base/named_enum.h"
#include "core/crowd/crowd_setup.h"
#include "core/driving/missions/siren_policy.h"
#include "core/peds/boarding/stale_record.h"
#include "core/physics/physics_choices.h"

namespace backlot {

NAMED_ENUM(Action, Cruise, GoTo, Stop, Remove, Teleport, Drive, Release, RemoveDriver, SirenOn, SirenOff, Pin,
           Unpin, SetHandling, ClearHandling, SeamFault, Focus, Adapter, WalkTo, Enter, Exit, Shuffle, Cancel,
           Complete, Reject, Preempt, Interrupt, LateResult, MakeStale, Lock, Unlock, BlockDoor, UnblockDoor,
           TakeSeat, DisableSeat, EnableSeat, SetTier, BoundaryOn, BoundaryOff, Wait, Brake, Reverse, Turn,
           Forward, HandbrakeTurn, HandbrakeStraight, CloseRoad, OpenRoad, LoadRegion, UnloadRegion, Tune,
           Raise, Demolish, SendWave, PullOver, DropOff, Park, Approach, Follow, Pursue, Ram, Block,
           PullAlongside, Police, SetWanted)

/// In the order of TimedKind.
constexpr bool isTimed(Action action) {
    return action >= Action::Wait && action <= Action::HandbrakeStraight;
}

/// A manoeuvre or a tactic.
constexpr bool isMission(Action action) {
    return action >= Action::PullOver && action <= Action::Police;
}

/// Its target is an entity.
constexpr bool isTactic(Action action) {
    return action >= Action::Follow && action <= Action::Police;
}

constexpr bool isForRoads(Action action) {
    return action >= Action::CloseRoad && action <= Action::UnloadRegion;
}

constexpr bool isForBuilding(Action action) {
    return action == Action::Raise || action == Action::Demolish;
}

/// Beside Remove.
constexpr bool isForCrowd(Action action) {
    return action == Action::GoTo || action == Action::Stop || action == Action::SendWave;
}

/// These are for the run as a whole, and need no actor.
constexpr bool isForWorld(Action action) {
    return action == Action::Focus || action == Action::Adapter || action == Action::BoundaryOn ||
           action == Action::BoundaryOff || isForRoads(action) || action == Action::Tune ||
           isForBuilding(action);
}

constexpr bool needsTarget(Action action) {
    return action == Action::GoTo || action == Action::Teleport || action == Action::Focus ||
           action == Action::WalkTo || action == Action::LoadRegion || action == Action::UnloadRegion ||
           isForBuilding(action) || action == Action::Park || action == Action::Approach || isTactic(action);
}

constexpr bool isForPed(Action action) {
    return (action >= Action::WalkTo && action <= Action::MakeStale) || action == Action::SetWanted;
}

/// These are for a vehicle, and concern its seats or its doors.
constexpr bool isForCabin(Action action) {
    return action >= Action::Lock && action <= Action::EnableSeat;
}

/// An intervention in a run. It names authored ids and points, never compiled indices, so that it keeps
/// its meaning when the map changes.
struct Command {
    Frame frame = 0;  ///< It acts in the step that leaves this frame.
    std::string actor;
    Action action = Action::Cruise;
    Target target;
    std::optional<double> speed;  ///< m/s; the most that a driving order may use, or the pace of a walk

    std::optional<int> priority;  ///< Of a driving order or a ped's, from 0 to 255.

    bool wander = false;  ///< Where no road leads to its target, GoTo wanders and does not leave the road.
    std::string road;     ///< To close or to open.

    std::optional<double> heading;   ///< Of Park; by default that of the bay or the lane there.
    std::optional<double> distance;  ///< m that Follow leaves to its target
    std::optional<double> height;    ///< m at which a craft flies or dives
    std::optional<Vec2> offset;      ///< Of PullAlongside: m ahead of its target's centre, and to the left.
    SirenPolicy siren = SirenPolicy::Auto;

    // Of Drive; `steer` also of a timed action.
    double steer = 0;
    double throttle = 0;
    double brake = 0;
    bool handbrake = false;
    bool reverse = false;

    // Of SetHandling. What is not given stays as it is, or if the handling is missing, is that of the type.
    std::optional<double> mass;
    std::optional<double> traction;
    std::optional<double> brakeForce;
    std::optional<double> lock;

    SeamFault fault = SeamFault::None;
    double seconds = 1;  ///< For which a fault or a timed action lasts.

    AdapterKind adapter = AdapterKind::Bullet;

    std::string vehicle;      ///< To enter; or the only one whose orders Cancel, Complete or Reject concern.
    std::optional<int> seat;  ///< By default the driver's, or for Shuffle the nearest free one.
    bool fallback = false;    ///< Enter may take a passenger's seat instead.
    bool force = false;       ///< Enter forces an occupant out.
    DoorPlace door = DoorPlace::None;  ///< None means every door.
    StaleRecord record = StaleRecord::Ped;
    Tier tier = Tier::Dummy;  ///< Of SetTier, which lasts for `seconds`.

    std::string term;  ///< Of Tune: the key of a term of the crowd's tuning, or the missions'.
    double value = 0;  ///< Also the level of SetWanted.

    bool operator==(const Command&) const = default;
};

}  // namespace backlot
