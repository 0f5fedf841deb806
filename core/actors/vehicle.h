#pragma once

#include "core/actors/vehicle_type.h"
#include "core/base/footprint.h"

namespace backlot {

NAMED_ENUM(Indicator, Off, Left, Right)

/// How a vehicle is moved, from the dearest: as a rigid body; by the preview; by the preview, thinking
/// seldom.
NAMED_ENUM(Tier, Real, Dummy, Far)

/// What other drivers take something on their lane for.
NAMED_ENUM(Presence,
           Traffic,   // It moves up with a queue.
           Stopping,  // It has a driver, but may stand for long.
           Parked, Wreck,
           MakesWay,  // It has pulled over for a siren.
           Oncoming,  // It drives against the lane.
           Object,    // A prop or a wall.
           Reserved)  // Road that another vehicle is about to use.

/// What a vehicle does that the preview cannot, and that so keeps it real.
NAMED_ENUM(Manoeuvre, None, OnLane, OffRoad, Timed)

/// The sources of vehicle ids. A placed vehicle's serial is its index in the scene.
inline constexpr std::uint32_t kPlacedVehicles = 0;
inline constexpr std::uint32_t kAmbientVehicles = 1;

/// What every vehicle has, in whatever way it is moved. Its route and tasks are stored apart.
struct Vehicle {
    EntityId id;  ///< None in a free slot.
    Vec3 position{0};
    Vec2f forward{1, 0};
    float slope = 0;
    float speed = 0;
    Preview preview;
    Controls controls;
    Handling handling;
    std::int32_t tasks = -1;
    std::int32_t real = -1;
    std::int32_t trailer = -1;
    std::uint8_t type = 0;
    Indicator indicator = Indicator::Off;
    Tier tier = Tier::Dummy;
    bool siren = false;
    bool horn = false;
    bool damaged = false;
    Presence presence = Presence::Parked;
    Manoeuvre manoeuvre = Manoeuvre::None;

    static const RecordType kType;

    bool isAmbient() const { return id.source() == kAmbientVehicles; }
    /// The point on the surface that lies so many metres ahead of its centre.
    Vec3 pointAhead(double metres) const { return position + Vec3(Vec2(forward), slope) * metres; }
    Footprint footprint(const VehicleType& ownType) const {
        return {position, Vec2(forward), ownType.length / 2, ownType.width / 2};
    }
};

}  // namespace backlot
