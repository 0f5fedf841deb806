#pragma once

#include "widgets/editing/editing.h"

namespace backlot::ui {

/// The options of the tool in hand, and the properties of the selection or the scene. After a value has been
/// entered, the keyboard goes back to `view`.
QWidget* makePropertiesPanel(Editing& editing, QWidget& view);

}  // namespace backlot::ui
