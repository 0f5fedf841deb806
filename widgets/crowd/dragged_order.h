#pragma once

#include "widgets/session/session.h"

namespace backlot::ui {

/// The commands of one drag: one when it is dropped, and while the run plays, two a second before that.
class DraggedOrder {
public:
    explicit DraggedOrder(Session& session);
    DraggedOrder(const DraggedOrder&) = delete;
    DraggedOrder& operator=(const DraggedOrder&) = delete;

    void move(Command command);
    void drop(Command command);
    /// What has been given stays given.
    void cancel();

private:
    void giveIfDue();

    Session& session_;
    std::optional<Command> pending_;
    std::optional<Command> given_;
    Frame givenAt_ = 0;
};

}  // namespace backlot::ui
