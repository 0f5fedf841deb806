#pragma once

#include "core/events/event.h"
#include "core/peds/boarding/intent.h"

namespace backlot {

/// The core files these as notices; the window shows them as a kind of their own.
inline bool isStaleCopy(const Event& event) {
    const Why why = event.because.reason;
    return why == Why::RequestLags || why == Why::RequestDiffers || why == Why::IntentLags ||
           why == Why::IntentDiffers;
}

inline bool isIntent(const Event& event, IntentState state) {
    return event.kind == EventKind::Intent && IntentState{event.state} == state;
}

inline constexpr const char* kStaleCopyLabel = "Stale copy";

inline std::string kindLabelOf(const Event& event) {
    return isStaleCopy(event) ? kStaleCopyLabel : toLabel(keyOf(event.kind));
}

}  // namespace backlot
