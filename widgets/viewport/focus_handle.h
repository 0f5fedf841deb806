#pragma once

#include "widgets/geometry/camera.h"
#include "widgets/session/session.h"

namespace backlot::ui {

/// Turns a drag of the focus marker into commands: one when it is dropped, and one a frame while the run
/// plays.
class FocusHandle {
public:
    FocusHandle(Session& session, const Camera& camera) : session_(session), camera_(camera) {}

    /// Where it is dragged to, or else where it will be after the next step. It lies level with the camera's
    /// target.
    Vec3 shownAt() const;
    bool isAt(Vec2 pixel) const;

    bool held() const { return grabbedAt_.has_value(); }
    void grab(Vec2 pixel) { grabbedAt_ = pixel; }
    void drag(Vec2 pixel);
    // These two return whether it had been dragged.
    bool drop();
    bool cancel();

private:
    void send(Vec2 place);

    Session& session_;
    const Camera& camera_;
    std::optional<Vec2> grabbedAt_;  ///< A pixel.
    std::optional<Vec2> draggedTo_;  ///< A point of the ground.
    Frame sentAt_ = -1;
};

}  // namespace backlot::ui
