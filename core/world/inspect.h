#pragma once

#include "core/events/event.h"
#include "core/schema/snapshot.h"
#include "core/world/assets.h"
#include "core/world/world.h"

// What the window, the command line and conditions may ask about a frame.

namespace backlot {

/// The trace's columns for one entity.
struct Pose {
    EntityId id;
    Vec3 position{0};  ///< Centre of the footprint, on the surface beneath it.
    Vec2 forward{1, 0};
    double speed = 0;  ///< m/s, negative in reverse
    double length = 0;
    double width = 0;
    std::string_view tier;  ///< Of a vehicle or trailer.
    EntityId vehicle;       ///< That a ped sits in, or that tows a trailer.
    int seat = kNoSeat;
};

/// Vehicles in slot order, then trailers, then peds, then units in row order. A driver that was made for its
/// vehicle is left out for as long as it sits at the wheel.
std::vector<Pose> posesIn(const Assets& assets, const World& world);

/// The same without the units.
std::vector<Pose> actorsIn(const Assets& assets, const World& world);

/// Of a vehicle, ped or unit that exists at this frame, or the centre of a junction or crowd.
std::optional<Pose> poseOf(const Assets& assets, const World& world, EntityId entity);

/// Every snapshot of an entity; none if it does not exist at this frame.
std::vector<Snapshot> inspect(const Assets& assets, const World& world, EntityId entity);

/// Snapshots of the world as a whole.
std::vector<Snapshot> inspect(const Assets& assets, const World& world);

/// A value for people, with its unit, and with names in place of ids and indices.
std::string displayText(const Assets& assets, const Entry& entry);

/// One sentence that starts with the entity's name.
std::string sentenceOf(const Assets& assets, const Event& event);

/// What an entity is doing at this frame and why. It is never None.
Because reasonOf(const Assets& assets, const World& world, EntityId entity);

/// The same as one sentence.
std::string statusOf(const Assets& assets, const World& world, EntityId entity);

/// A vehicle's tier, motion, controls and seam as one line of KEY=VALUE, for logs; empty for any other
/// entity.
std::string logLineOf(const Assets& assets, const World& world, EntityId entity);

/// The lanes that a vehicle is about to drive, as points from its nose on; empty if it has no route.
std::vector<Vec3> routeAhead(const Assets& assets, const World& world, EntityId vehicle);

/// Names for the `task` and `state` of an event, in the form of toKey.
std::string taskKey(std::uint8_t task);
std::string stateKey(std::uint8_t task, std::uint8_t state);

}  // namespace backlot
