#pragma once

#include "core/physics/game_physics.h"
#include "core/replay/recording/database.h"

// The answers of a game's physics, as a recording holds them.

namespace backlot::recording {

/// Adds one frame to those of a slice.
void putGameStep(Bytes& slice, Frame frame, const GameStep& step);

/// Reads them from the file as they are asked for. Any thread may use it.
std::shared_ptr<const GamePhysics> storedGamePhysics(Database file);

}  // namespace backlot::recording
