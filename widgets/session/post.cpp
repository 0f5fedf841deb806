#include "widgets/session/post.h"

#include "core/base/handover.h"

#include <QObject>

#include <memory>
#include <utility>

namespace backlot::ui {

void postTo(QObject& receiver, std::function<void()> work) {
    static Handover queue;
    auto held = std::make_shared<std::function<void()>>(std::move(work));
    queue.give();
    QMetaObject::invokeMethod(
        &receiver,
        [held = std::move(held)] {
            queue.take();
            std::exchange(*held, nullptr)();
        },
        Qt::QueuedConnection);
}

}  // namespace backlot::ui
