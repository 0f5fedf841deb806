#pragma once

#include "widgets/driving/footwork.h"
#include "widgets/session/session.h"

class QKeyEvent;
class QWidget;

namespace backlot::ui {

/// Drives one vehicle, or walks one ped, by the keys that are pressed anywhere in a window, but in a text
/// field.
class KeyboardDriver : public QObject {
public:
    KeyboardDriver(Session& session, QWidget& window);

    /// The vehicle or the ped that the keys move, or none.
    EntityId held() const { return held_; }
    /// Lets go of any other first, and plays.
    void take(EntityId entity);
    /// Also for a wheel that a script or an earlier command holds.
    void release(EntityId entity);

    Notifier<> changed;  ///< What is held.
    /// The way that is up on the screen, which is where W leads a ped.
    std::function<Vec2()> screenUp = [] { return Vec2(0, 1); };

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void hold(EntityId entity);
    bool takeKey(QKeyEvent& event);
    void update();
    void drive();
    void walk();
    Command driveCommand() const;

    Session& session_;
    QWidget& window_;
    EntityId held_;
    DrivingKeys keys_;
    HandControls hands_;
    Footwork feet_;
    Controls sent_;
    Frame updatedAt_ = 0;
};

}  // namespace backlot::ui
