#include "widgets/crowd/dragged_order.h"

namespace backlot::ui {
namespace {

constexpr Frame kBetweenDraggedOrders = kFramesPerSecond / 2;

}  // namespace

DraggedOrder::DraggedOrder(Session& session) : session_(session) {
    session_.shown.listen([this] { giveIfDue(); });
}

void DraggedOrder::move(Command command) {
    pending_ = std::move(command);
    giveIfDue();
}

void DraggedOrder::drop(Command command) {
    const bool isNew = command != given_;
    cancel();
    if (isNew) {
        session_.applyLive(std::move(command));
    }
}

void DraggedOrder::cancel() {
    pending_.reset();
    given_.reset();
}

void DraggedOrder::giveIfDue() {
    if (!pending_ || pending_ == given_ || !session_.playing()) {
        return;
    }
    // A run that plays fast takes no more of them in a real second.
    const Frame frame = session_.moment().frame();
    const double interval = kBetweenDraggedOrders * std::clamp(session_.rate(), 1.0, 8.0);
    if (!given_ || std::abs(frame - givenAt_) >= interval) {
        given_ = pending_;
        givenAt_ = frame;
        session_.applyLive(*given_);
    }
}

}  // namespace backlot::ui
