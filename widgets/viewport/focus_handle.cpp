#include "widgets/viewport/focus_handle.h"

#include "widgets/session/waiting.h"
#include "widgets/viewport/camera_input.h"

namespace backlot::ui {
namespace {

constexpr double kReachPixels = 12;

}  // namespace

Vec3 FocusHandle::shownAt() const {
    return {draggedTo_.value_or(comingFocus(session_.moment()).at), camera_.target.z};
}

bool FocusHandle::isAt(Vec2 pixel) const {
    const ScreenPoint at = Projector(camera_).project(shownAt());
    return at.valid() && glm::distance(Vec2(at.x, at.y), pixel) < kReachPixels;
}

void FocusHandle::drag(Vec2 pixel) {
    if (!draggedTo_ && glm::distance(pixel, grabbedAt_.value_or(pixel)) < kDragPixels) {
        return;
    }
    const Vec2 place(camera_.groundAt(pixel));
    draggedTo_ = place;
    if (session_.playing() && sentAt_ != session_.moment().frame()) {
        send(place);
    }
}

bool FocusHandle::drop() {
    if (draggedTo_) {
        send(*draggedTo_);
    }
    return cancel();
}

bool FocusHandle::cancel() {
    grabbedAt_.reset();
    return std::exchange(draggedTo_, std::nullopt).has_value();
}

void FocusHandle::send(Vec2 place) {
    sentAt_ = session_.moment().frame();
    session_.applyLive({.action = Action::Focus, .target = Place{place, {}}});
}

}  // namespace backlot::ui
