#pragma once

#include "core/peds/people.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

People peopleOf(const Assets& assets, World& world, EventSink& events);

/// Adds the scene's own peds, and seats those that its vehicles name.
void placePeds(const Assets& assets, World& world, const Workers& workers, EventSink& events);

/// Carries out a command for a ped, which need not exist. `target` is its target, for the actions that have
/// one.
void orderPed(const Assets& assets, const People& people, const Workers& workers, EntityId ped,
              const Command& command, const Place& target);

}  // namespace backlot
