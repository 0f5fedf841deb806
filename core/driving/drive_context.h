#pragma once

#include "core/driving/route/reseeding.h"
#include "core/driving/safe_speed.h"
#include "core/driving/surroundings.h"
#include "core/tasks/task_runner.h"
#include "core/tasks/task_slots.h"

namespace backlot {

/// A vehicle's wish to drive a turn. One that is not yet `ready` only warns others of its coming.
struct JunctionRequest {
    EntityId who;
    double lineAt = 0;  ///< Its distance driven when its front axle reaches the turn.
    std::uint32_t slot = 0;
    LaneIndex turn = kNoLane;
    float toLine = 0;  ///< m from its nose
    float speed = 0;   ///< m/s
    float waited = 0;  ///< Seconds for which it has given way here.
    bool ready = false;
};

/// A vehicle's wish to change lanes or to overtake, for which it has found room.
struct SidestepPlan {
    std::uint32_t slot = 0;
    Sidestep kind = Sidestep::Change;
    LaneIndex lane = kNoLane;  ///< That its route is then on.
    Shift shift;
    Because because;
};

/// Leave to write controls. Only its friends can make one, so no other task can.
class ControlPen {
    ControlPen() = default;
    friend struct ControlWriter;
    friend struct ThreePointTurn;
    friend struct TimedAction;
};

/// What one vehicle's tasks work with. They change only their own vehicle, so all can think at once.
class DriveContext : public TaskRunner {
public:
    DriveContext(const Surroundings& around, Fleet fleet, std::uint32_t ownSlot, EventSink& events)
        : TaskRunner(around.rules.tasks, fleet.tasks.stacks[fleet.vehicles[ownSlot].tasks],
                     fleet.vehicles[ownSlot].id, events),
          around(around), map(around.rules.map),
          brakingShare(brakingShareOf(fleet.vehicles[ownSlot].handling, around.tuning)),
          tuning(withBrakingShare(around.tuning, brakingShare)), slot(ownSlot),
          vehicle(fleet.vehicles[ownSlot]), type(around.rules.types[vehicle.type]),
          temperament(fleet.state.cabs[ownSlot].temperament),
          body(vehicle.real >= 0 ? &fleet.reals[vehicle.real].body : nullptr),
          route(fleet.state.routes[ownSlot]),
          lastThought(std::max(fleet.state.thoughts[ownSlot].at, now() - kFarSlice)),
          slice(static_cast<float>(secondsOf(vehicle.tier == Tier::Far ? kFarSlice : 1))),
          thought{.blockedAt = Thought::kAnywhere, .movedAt = fleet.state.thoughts[ownSlot].movedAt},
          seam_(body ? &fleet.reals[vehicle.real].seam : nullptr),
          speed_(body ? frontAxleSpeed(*body) : vehicle.preview.speed) {}

    const Surroundings& around;
    const Map& map;
    const float brakingShare;
    const DrivingTuning tuning;  ///< As its own brakes allow.
    const std::uint32_t slot;
    const Vehicle& vehicle;
    const VehicleType& type;
    const Temperament& temperament;
    const Body* const body;  ///< Null outside the real tier.
    Route& route;
    const Frame lastThought;
    const float slice;  ///< Seconds for which this thought may have to last.

    // For the tasks of a mission.
    Mission* mission = nullptr;
    const Quarry* quarry = nullptr;  ///< Null if its target does not exist.
    float haste = 1;                 ///< Times the speed of traffic. Above 1 it runs red lights too.
    EntityId trails;                 ///< It keeps close behind this vehicle, and never overtakes it.

    // What the thought comes to.
    Thought thought;
    Indicator indicator = Indicator::Off;
    Presence presence = Presence::Traffic;
    Manoeuvre manoeuvre = Manoeuvre::None;
    bool horn = false;
    bool keepsToKerb = false;     ///< Within its lane.
    bool seeksOuterLane = false;  ///< It changes towards the nearside kerb whenever it can.
    float pullsOverBy = 0;        ///< m to the left of its lane's line, on a stretch that has been checked
    std::optional<SidestepPlan> plan;

    /// The vehicle judges them once its tasks have run.
    void offer(ControlPen, const Controls& controls) { offered_ = controls; }
    const std::optional<Controls>& offered() const { return offered_; }

    /// Forwards. That of a body is measured, not foreseen.
    float speed() const { return std::max(speed_, 0.0F); }
    float rollsBackAt() const { return std::max(-speed_, 0.0F); }
    /// Seconds that it keeps to the vehicle ahead. The most aggressive drivers tailgate.
    float headway() const {
        return tuning.headway * (temperament.isReckless() ? 0.5F : 1.25F - temperament.aggression / 2);
    }

    float sinceLastThought() const { return static_cast<float>(secondsOf(now() - lastThought)); }

    /// True for one thought in each period of so many frames, at a moment of its own.
    bool isDue(Frame period) const {
        return static_cast<Frame>((now() + vehicle.id.serial()) % period) < now() - lastThought;
    }

    /// It has a body, and physics acts on its controls.
    bool isObeyed() const { return seam_ && seam_->answer.verdict == Verdict::Accepted; }

    /// For the rest of this thought.
    void seeQuarryAs(Quarry seen) {
        ownQuarry_ = std::make_unique<Quarry>(std::move(seen));
        quarry = ownQuarry_.get();
    }

    const MissionTuning& missionTuning() const { return around.state.missionTuning; }

    const Lane& lane() const { return map.lanes[route.lanes[0]]; }
    double reading() const { return vehicle.preview.distance; }

    /// Metres of its front axle along its lane.
    double along() const { return vehicle.preview.distance - route.laneStart; }

    Driver driver() const { return {tuning, speed(), slice, brakingShare}; }
    /// The distance driven, as measured at the nose.
    double nose() const { return vehicle.preview.distance + type.overhang; }

private:
    const Seam* seam_;
    float speed_;
    std::optional<Controls> offered_;
    std::unique_ptr<Quarry> ownQuarry_;
};

// The priorities of the driving tree. An order's is 0 unless it says otherwise.
inline constexpr int kSirenPriority = 50;
inline constexpr int kCollisionPriority = 100;
inline constexpr int kTimedActionPriority = 120;
inline constexpr int kBoardingPriority = 150;
inline constexpr int kWheelPriority = 200;

inline TaskSlots slotsOf(TaskList tasks, Fleet fleet, std::uint32_t slot, EventSink& events) {
    return {tasks, fleet.tasks, fleet.vehicles[slot].tasks, fleet.vehicles[slot].id, events};
}

/// It has just been in a collision, which may well have pushed it over a line.
inline bool isKnocked(Fleet fleet, std::uint32_t slot) {
    const std::int32_t first = fleet.vehicles[slot].tasks;
    return first >= 0 && fleet.tasks.stacks[first].owner.source == TaskSource::Event &&
           fleet.tasks.stacks[first].owner.priority == kCollisionPriority;
}

inline EntityId junctionId(std::int32_t index) {
    return {EntityKind::Junction, 0, static_cast<std::uint32_t>(index)};
}

}  // namespace backlot
