#pragma once

#include "core/crowd/crowd_state.h"

namespace backlot::crowd {

/// Orders the rows by place, in strips from south to north, and cuts them into groups of up to kBatch close
/// units. Stale groups only cost time, so this runs every few frames, and whenever rows come, go or jump.
void regroup(CrowdState& state);

/// Keeps the listed rows, in that order. The groups are void until the next regroup.
void keepRows(CrowdState& state, std::span<const std::uint32_t> rows);

}  // namespace backlot::crowd
