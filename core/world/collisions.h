#pragma once

#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// The vehicles near a body that Bullet does not move, as boxes. Pins those that are about to touch one.
std::vector<KinematicBox> watchForContact(const Assets& assets, World& world, Frame frame);

/// Records each hard contact that is new, pins its vehicles, and raises their drivers' answer.
void answerCollisions(World& world, std::span<const Contact> before, EventSink& events);

}  // namespace backlot
