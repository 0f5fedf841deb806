#pragma once

#include "widgets/debugger/debugging.h"

#include <QWidget>

namespace backlot::ui {

/// The run's branches, its ghost with the first difference, and the bookmarks.
QWidget* makeBranchesPanel(Session& session, Debugging& debugging);

}  // namespace backlot::ui
