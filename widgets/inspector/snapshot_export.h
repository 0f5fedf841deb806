#pragma once

#include "widgets/session/moment.h"

#include <QString>

namespace backlot::ui {

/// As the inspector shows them, for a bug report.
QString snapshotsAsText(const Moment& moment, EntityId entity);
/// With keys in place of labels, and numbers in full.
QString snapshotsAsJson(const Moment& moment, EntityId entity);

}  // namespace backlot::ui
