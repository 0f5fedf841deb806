#pragma once

#include "core/driving/route/route.h"
#include "core/physics/body.h"

namespace backlot {

// A real vehicle goes where physics takes it, and its preview and route follow.

/// Metres from its lane's line beyond which a vehicle is manoeuvring off its route.
inline constexpr float kOffRoute = 1.5F;

/// In plan, since that is how routes are measured; negative in reverse.
float frontAxleSpeed(const Body& body);

/// Sets the preview's speed and distance, and the route's offset, from the body and the vehicle's pose.
void reseed(Vehicle& vehicle, Route& route, const VehicleType& type, const Map& map, const Body& body);

/// It is too far from its route, or too far turned, to steer back to it.
bool hasLostRoute(const Vehicle& vehicle, const Route& route, const Map& map);

/// Whether the preview could take over from the body with no jolt.
bool isOnCourse(const Vehicle& vehicle, const Route& route, const Map& map, const Body& body);

}  // namespace backlot
