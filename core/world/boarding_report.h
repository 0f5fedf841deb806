#pragma once

#include "core/peds/boarding/facade.h"
#include "core/world/assets.h"

// One pass through the relation pipeline, gate by gate: what the boarding view and the `gates` snapshot show.

namespace backlot {

/// A gate is skipped if it does not apply, or if it is a rung of a ladder that led on to the next.
NAMED_ENUM(GateState, NotReached, Passed, Failed, Skipped, Waits)

struct GateReport {
    std::string key;  ///< In the form of toKey, and unique among all stages.
    GateState state = GateState::NotReached;
    std::string compared;  ///< Empty unless it was reached.
};

struct StageReport {
    Stage stage = Stage::None;
    GateState state = GateState::NotReached;
    std::string result;
    std::vector<GateReport> gates;
};

/// The eight stages, in order.
std::vector<StageReport> stagesOf(const Assets& assets, EntityId ped, const StepResult& step);

}  // namespace backlot
