#pragma once

#include "widgets/session/moment.h"

// A command acts in the step that leaves its frame. These give a setting as it will be after that step, so
// that a control which is used while paused shows what was asked for.

namespace backlot::ui {

bool willBePinned(const Moment& moment, const Vehicle& vehicle);
bool willSoundSiren(const Moment& moment, const Vehicle& vehicle);
bool willBeLocked(const Moment& moment, const Vehicle& vehicle);
bool willStopAtBoundary(const Moment& moment);
/// With its doors' locks and blocks, and its seats out of use, as they will be.
Cabin comingCabin(const Moment& moment, const Vehicle& vehicle);
Handling comingHandling(const Moment& moment, const Vehicle& vehicle);
AdapterKind comingAdapter(const Moment& moment);
Focus comingFocus(const Moment& moment);
float comingValue(const Moment& moment, const CrowdTerm& term);
/// Whether it stands, or rises.
bool willStand(const Moment& moment, std::int32_t building);
/// Where a crowd's goal is: for a building, the middle of its roof. None if it has no goal.
std::optional<Vec3> comingGoal(const Moment& moment, std::uint32_t crowd);

/// "pin car to the real tier"
std::string wordsFor(const Command& command);

/// "On the next step: pin car to the real tier"; empty if no command waits.
std::string waitingText(const Moment& moment);

}  // namespace backlot::ui
