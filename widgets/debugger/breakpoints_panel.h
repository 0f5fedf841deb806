#pragma once

#include "widgets/session/session.h"

#include <QWidget>

class QAction;

namespace backlot::ui {

/// Adds, switches and removes breakpoints. `previous` and `next` search for them. Once one is added,
/// the keys go back to `view`.
QWidget* makeBreakpointsPanel(Session& session, QWidget& view, QAction* previous, QAction* next);

}  // namespace backlot::ui
