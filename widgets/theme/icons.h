#pragma once

#include "core/base/entity_id.h"

#include <QIcon>
#include <QPalette>

namespace backlot::ui {

/// An icon of resources/icons, sharp at any scale, in a colour of whichever theme is in force.
QIcon icon(const QString& name, QPalette::ColorRole role = QPalette::Text);

QIcon iconOf(EntityKind kind, QPalette::ColorRole role);

}  // namespace backlot::ui
