#pragma once

#include <functional>

class QObject;

namespace backlot::ui {

/// Any thread may call it. The work runs later on the UI thread, unless the receiver has gone by then.
void postTo(QObject& receiver, std::function<void()> work);

}  // namespace backlot::ui
