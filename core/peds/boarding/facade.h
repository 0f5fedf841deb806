#pragma once

#include "core/peds/boarding/step_result.h"

namespace backlot {

/// The stages of the relation pipeline, in order. Action is the body, which works between them.
NAMED_ENUM(Stage, TaskSlot, IntentBridge, Intent, ReservationGate, SeatResolver, Authority, LifecycleBridge,
           Driver, Action, None)

NAMED_ENUM(Finding, NotApplicable, Ready, Blocked, Mismatch, Boundary, Incomplete, MutationObserved)

/// A step's detail, folded into what its caller needs.
struct Diagnosis {
    Finding finding = Finding::NotApplicable;
    Stage origin = Stage::None;
    bool callerHasWork =
        false;  ///< Nothing more happens unless the caller retries, or plays the resolver's part.
};

Diagnosis diagnose(const StepResult& step);

}  // namespace backlot
