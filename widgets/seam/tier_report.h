#pragma once

#include "widgets/report/report.h"
#include "widgets/session/moment.h"

namespace backlot::ui {

/// A vehicle's tier, with its cause, distance, pin and hold.
void addTier(Report& report, const Moment& moment, const Vehicle& vehicle);

/// The count of each tier against its budget.
void addBudgets(Report& report, const World& world);

/// Where the focus is, and the rings about it.
void addFocus(Report& report, const Moment& moment);

}  // namespace backlot::ui
