#pragma once

#include "widgets/session/session.h"

#include <QWidget>

namespace backlot::ui {

/// Live plots of the latest steps: time by subsystem and tier, counts, speed and history.
QWidget* makeProfilerPanel(Session& session);

}  // namespace backlot::ui
