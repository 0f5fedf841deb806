#pragma once

#include "widgets/session/moment.h"

namespace backlot::ui {

/// The vehicle whose seats and doors matter to a selection: itself, or the one that a ped has dealings with.
/// Null if there is none at this frame.
const Vehicle* vehicleInQuestion(const Moment& moment, EntityId selected);

/// "wall, 0.3 of 0.7 m": why a door was rejected, in a few words.
std::string briefOf(const Assets& assets, const DoorVerdict& verdict);

}  // namespace backlot::ui
