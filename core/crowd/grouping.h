#pragma once

#include "core/base/workers.h"
#include "core/crowd/crowd_state.h"

namespace backlot::crowd {

/// Orders the rows by place, in strips from south to north, and cuts them into groups of up to kBatch close
/// units. Stale groups only cost time, so this runs every few frames, and whenever rows come or jump.
void regroup(CrowdState& state, const Workers& workers);

/// Takes away some rows, listed in rising order. The rest stay in their groups.
void dropRows(CrowdState& state, std::span<const std::uint32_t> rows);

}  // namespace backlot::crowd
