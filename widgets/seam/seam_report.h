#pragma once

#include "widgets/report/report.h"
#include "widgets/session/moment.h"

namespace backlot::ui {

/// Why a vehicle moves as it does: a verdict, each stage of its seam, and its tier.
Report reportOn(const Moment& moment, const Vehicle& vehicle);

/// The run's tiers, budgets, focus and adapter.
Report reportOn(const Moment& moment);

}  // namespace backlot::ui
