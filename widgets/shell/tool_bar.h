#pragma once

#include "widgets/session/session.h"

class QToolBar;

namespace backlot::ui {

class ActionTable;

/// The speeds of playback that are offered, in simulated seconds for each real one.
inline constexpr double kRates[] = {0.1, 0.25, 0.5, 1, 2, 4, 10, kInfinity};

/// The transport, the clock and the view's toggles.
QToolBar* makeToolBar(Session& session, const ActionTable& actions);

}  // namespace backlot::ui
