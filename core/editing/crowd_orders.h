#pragma once

#include "core/editing/editor.h"

namespace backlot::edit {

/// An order that tunes the crowd, or sends or stops one of the scene's crowds, becomes how the scene starts,
/// in one undo step. Returns false, and does nothing, for any other order.
bool setCrowdsOutBy(Editor& editor, const Command& order);

}  // namespace backlot::edit
