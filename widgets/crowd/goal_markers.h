#pragma once

#include "widgets/crowd/dragged_order.h"

class QMouseEvent;
class QPainter;

namespace backlot::ui {

class Editing;
class Hud;
class ToolInput;
class Viewport;

/// A pin at each crowd's goal. Dragging its head sends the crowd elsewhere, and a click selects the crowd.
class GoalMarkers : public QObject {
public:
    /// It must be made after `input`, so that it is offered the mouse first.
    GoalMarkers(Session& session, Editing& editing, Viewport& viewport, const ToolInput& input);

    /// The pixel at which a crowd's pin is grabbed; none if it has no pin in view.
    std::optional<Vec2> headOf(std::uint32_t crowd) const;
    /// What a crowd that is sent to a pixel makes for: a building, a placed vehicle, an enemy, or the point.
    Target targetAt(std::uint32_t crowd, Vec2 pixel) const;
    /// Returns whether one was being dragged.
    bool cancel();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Pin {
        std::uint32_t crowd = 0;
        Vec3 at{0};
        Vec2 foot{0};  ///< Pixels, as is the head.
        Vec2 head{0};
    };
    struct Grip {
        std::uint32_t crowd = 0;
        Vec2 pressedAt{0};
        Vec2 toFoot{0};  ///< Pixels from the mouse.
        bool dragged = false;
    };

    std::vector<Pin> pins() const;
    std::optional<Pin> pinAt(Vec2 pixel) const;
    bool takeMouse(const QMouseEvent& event);
    bool hover(const QMouseEvent& event);
    void drag(Vec2 pixel);
    void release(Vec2 pixel);
    Command goTo(std::uint32_t crowd, Target target) const;
    void paint(QPainter& painter, Hud& hud) const;

    Session& session_;
    Editing& editing_;
    Viewport& viewport_;
    const ToolInput& input_;
    DraggedOrder order_{session_};
    std::optional<Grip> grip_;
    std::optional<std::uint32_t> hovered_;
    /// Where a pin is held, and then stays until the run has caught up with its drop.
    std::optional<std::pair<std::uint32_t, Vec3>> moved_;
};

}  // namespace backlot::ui
