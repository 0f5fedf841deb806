#pragma once

#include "core/replay/explore/results.h"

namespace backlot::explore {

/// Every `of`th case, from case `index`.
struct Shard {
    int index = 0;
    int of = 1;
};

struct Exploration {
    Results results;
    std::vector<Scene> scenes;  ///< For each failure, the least that still shows it.
};

/// Is told of each run as it ends, on any thread.
using OnOutcome = std::function<void(std::size_t index, Outcome outcome)>;

/// The result is the same for any number of threads. Zero means one for each core.
Result<Exploration> explore(const Plan& plan, Shard shard, int threads, Progress& progress,
                            const OnOutcome& onOutcome = {});

}  // namespace backlot::explore
