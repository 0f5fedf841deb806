#pragma once

#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// Whether it could leave the real tier with no jolt.
bool canLeaveReal(const Assets& assets, const World& world, const Vehicle& vehicle);

/// Switches a vehicle's motion in one go, and records why. Its route, tasks and authority stay as they are.
void changeTier(const Assets& assets, World& world, std::uint32_t slot, Tier tier, const Because& because,
                EventSink& events);

/// Makes a real vehicle's bodies afresh from its pose and its preview.
void rebuildBodies(const Assets& assets, World& world, const Vehicle& vehicle);

/// Frees the bodies of vehicles that are gone or no longer real.
void dropUnusedBodies(World& world);

}  // namespace backlot
