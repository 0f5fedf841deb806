#pragma once

#include "core/replay/run.h"
#include "core/replay/why.h"

// Questions about one frame of a run. Where only poses are known, the answers come from what was recorded.

namespace backlot {

/// With no entity, of the world as a whole.
std::vector<Snapshot> snapshotsIn(const Run& run, const World& world, EntityId entity);
std::string statusIn(const Run& run, const World& world, EntityId entity);
WhyChain whyIn(const Run& run, const World& world, EntityId entity, WhyTopic topic);

}  // namespace backlot
