#pragma once

#include "core/replay/recording/vocabulary.h"
#include "core/schema/snapshot.h"

// Keyframes describe their own fields, so that any later build can show them.

namespace backlot::recording {

/// The world's tables in the order in which they are saved, with each field's place, type, unit and help.
Json::Object layoutOfWorld();

/// What a saved world holds of an entity, or with none of the world as a whole: one snapshot for each table.
/// Their help points into `layout`.
std::vector<Snapshot> snapshotsIn(std::span<const std::byte> saved, const Json& layout,
                                  const Translator& words, EntityId entity);

}  // namespace backlot::recording
