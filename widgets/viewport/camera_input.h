#pragma once

#include "widgets/geometry/camera.h"

#include <QElapsedTimer>

class QMouseEvent;

namespace backlot::ui {

/// A press that moves less than this is a click.
inline constexpr double kDragPixels = 4;

Vec2 pixelOf(const QMouseEvent& event);

/// Turns drags and held keys into moves of a camera, and tells a click from a drag.
class CameraInput {
public:
    enum class Gesture : std::uint8_t { None, Pan, Orbit, Fly };

    explicit CameraInput(Camera& camera) : camera_(camera) {}

    void press(const QMouseEvent& event);
    /// Returns the gesture that moved the camera, if any did.
    Gesture move(const QMouseEvent& event);
    /// Returns whether it ends a click.
    bool release();

    bool flying() const { return gesture_ == Gesture::Fly; }
    /// Returns whether the key is one that flies: W, A, S, D, Q or E.
    bool holdKey(int key, bool held);
    /// Flies for the time since it was last called. Returns whether the camera moved.
    bool fly(bool fast);

private:
    Camera& camera_;
    Gesture gesture_ = Gesture::None;
    bool dragged_ = false;
    Vec2 last_{0};
    std::array<bool, 6> held_{};
    QElapsedTimer sinceFlown_;
};

}  // namespace backlot::ui
