#include "widgets/viewport/camera_input.h"

#include <QMouseEvent>

namespace backlot::ui {
namespace {

/// In pairs: right and left, ahead and back, up and down.
constexpr int kFlyKeys[] = {Qt::Key_D, Qt::Key_A, Qt::Key_W, Qt::Key_S, Qt::Key_E, Qt::Key_Q};

}  // namespace

Vec2 pixelOf(const QMouseEvent& event) {
    return {event.position().x(), event.position().y()};
}

void CameraInput::press(const QMouseEvent& event) {
    gesture_ = event.button() == Qt::RightButton             ? Gesture::Fly
               : event.modifiers().testFlag(Qt::AltModifier) ? Gesture::Orbit
                                                             : Gesture::Pan;
    dragged_ = false;
    last_ = pixelOf(event);
    held_ = {};
    sinceFlown_.start();
}

CameraInput::Gesture CameraInput::move(const QMouseEvent& event) {
    const Vec2 pixel = pixelOf(event);
    if (gesture_ == Gesture::None || (!dragged_ && glm::distance(pixel, last_) < kDragPixels)) {
        return Gesture::None;
    }
    if (gesture_ == Gesture::Pan) {
        camera_.pan(last_, pixel);
    } else if (gesture_ == Gesture::Orbit) {
        camera_.orbit(pixel - last_);
    } else {
        camera_.look(pixel - last_);
    }
    dragged_ = true;
    last_ = pixel;
    return gesture_;
}

bool CameraInput::release() {
    return std::exchange(gesture_, Gesture::None) != Gesture::None && !dragged_;
}

bool CameraInput::holdKey(int key, bool held) {
    const int* found = std::ranges::find(kFlyKeys, key);
    if (!flying() || found == std::end(kFlyKeys)) {
        return false;
    }
    held_[found - kFlyKeys] = held;
    return true;
}

bool CameraInput::fly(bool fast) {
    const double seconds = std::min(static_cast<double>(sinceFlown_.restart()) / 1000, 0.25);
    const Vec3 way(held_[0] - held_[1], held_[2] - held_[3], held_[4] - held_[5]);
    if (!flying() || way == Vec3(0)) {
        return false;
    }
    camera_.fly(way * (seconds * std::max(camera_.distance, 20.0) * (fast ? 2 : 0.6)));
    dragged_ = true;
    return true;
}

}  // namespace backlot::ui
