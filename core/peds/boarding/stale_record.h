#pragma once

#include "core/base/named_enum.h"

namespace backlot {

/// Which record of a ped's seat an injected fault makes stale: its own copy, the vehicle's, or its
/// reservation.
NAMED_ENUM(StaleRecord, Ped, Seat, Reservation)

}  // namespace backlot
