#pragma once

#include "widgets/report/report.h"
#include "widgets/session/moment.h"

// What the Boarding panel says.

namespace backlot::ui {

/// A ped's pass through the pipeline, and what it made of each door. With `lastEnded`, or on the frame in
/// which a refused task gave way to the next, it is the pass of the task that ended.
Report boardingOf(const Moment& moment, const Ped& ped, bool lastEnded);
/// Who has what of a vehicle.
Report boardingOf(const Moment& moment, const Vehicle& vehicle);
/// Every intent in flight.
Report boardingOf(const Moment& moment);

}  // namespace backlot::ui
