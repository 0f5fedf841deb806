#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/traffic/signal_board.h"

namespace backlot {

/// Ends each lease whose owner is gone or has cleared its turn. One that is still short of its line and can
/// stop is given up if its light has changed or its way is blocked. Returns, in order, the slots of those
/// who gave one up.
std::vector<std::uint32_t> expireLeases(const Surroundings& around, const SignalBoard& signals, Fleet fleet,
                                        EventSink& events);

}  // namespace backlot
