#pragma once

#include "widgets/editing/editing.h"

class QMouseEvent;
class QKeyEvent;

namespace backlot::ui {

class Viewport;

/// Hands the viewport's left button and keys to the tool in hand, and draws what the editor sketches. The
/// other buttons, the wheel and Alt still move the camera.
class ToolInput : public QObject {
public:
    ToolInput(Editing& editing, Viewport& viewport);

    /// Where the mouse last was in the view; at first, its middle.
    Vec2 pixel() const;
    edit::Pointer pointer() const;
    edit::Pointer pointerAt(Vec2 pixel, Qt::KeyboardModifiers modifiers = {}) const;
    /// The uppermost floor under the mouse, as an order's target. On the flat ground it has no height.
    Place place() const { return placeAt(pixel()); }
    Place placeAt(Vec2 pixel) const;

    Notifier<> used;  ///< The tool's hint may have changed.

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void hoverAgain();
    bool takeMouse(const QMouseEvent& event);
    bool takeButton(const QMouseEvent& event, const edit::Pointer& pointer);
    bool takeKey(const QKeyEvent& event);
    void paint(QPainter& painter) const;

    Editing& editing_;
    Viewport& viewport_;
    std::optional<Vec2> pixel_;
    bool holdsLeft_ = false;
};

}  // namespace backlot::ui
