#pragma once

class QWidget;

namespace backlot::ui {

class Session;
class Viewport;

/// The crowds at the frame on show, in their colours. A click selects one, and a double click frames it.
QWidget* makeCrowdTable(Session& session, Viewport& viewport);

}  // namespace backlot::ui
