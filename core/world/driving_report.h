#pragma once

#include "core/driving/avoidance/steering.h"
#include "core/schema/snapshot.h"
#include "core/world/assets.h"
#include "core/world/world.h"

// What the driving view and its overlays show of a frame.

namespace backlot {

/// One step from the speed that an order allows to the one that the control writer makes for.
struct SpeedLink {
    std::string layer;  ///< As a key.
    double speed = 0;
    Because because;
};

/// From the top down; empty for a vehicle that no layer drives.
std::vector<SpeedLink> speedChainOf(const World& world, const Vehicle& vehicle);

/// The link that sets the speed: the lowest one that lowers it.
const SpeedLink& limitingLink(std::span<const SpeedLink> chain);

Snapshot inspectSpeedChain(const World& world, const Vehicle& vehicle);

/// Closed roads and loaded regions.
Snapshot inspectRoads(const Assets& assets, const World& world);

/// The directions that a vehicle off the lanes weighs from where it now is, best first; none on a lane.
std::vector<SteeringChoice> steeringChoicesOf(const Assets& assets, const World& world,
                                              const Vehicle& vehicle);

NAMED_ENUM(WayClaim,
           Turn,      // It holds a lease on it.
           Lane,      // It is changing lanes or overtaking there.
           Awaited,   // It waits for it, by a rule.
           Conflict)  // It waits for it, as another holds a turn that crosses it.

struct ClaimedWay {
    EntityId who;
    WayClaim claim = WayClaim::Turn;
    std::vector<Vec3> points;
};

/// Of the vehicles within the bounds.
std::vector<ClaimedWay> claimedWays(const Assets& assets, const World& world, const Bounds& within);

/// The line of a lane.
std::vector<Vec3> lineOf(const Lane& lane);

}  // namespace backlot
