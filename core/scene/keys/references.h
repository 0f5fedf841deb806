#pragma once

#include "core/scene/keys/cursor.h"

// Ids that name something in a run: what the scene places, "traffic#12" or "red#4031".

namespace backlot {

/// The ped, vehicle, crowd or unit with this name, among those read so far. A unit counts as its crowd.
std::optional<Reading::Named> findEntity(Reading& reading, std::string_view name);

/// Fails unless the cursor names an entity.
Reading::Named requireEntity(const Cursor& at);

/// Fails unless the cursor names an entity or a building, and only one of them.
void requireEntityOrBuilding(const Cursor& at);

/// The checks that must wait until the whole file is read, because they may name a later crowd.
void checkLateReferences(const Cursor& root);

}  // namespace backlot
