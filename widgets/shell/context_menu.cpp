// The menu of a right click: those orders that the selection can take.

#include "widgets/editing/tool_input.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/parts.h"

#include <QMenu>

namespace backlot::ui {

void MainWindow::addOrdersTo(QMenu& menu, std::optional<Vec2> ground) {
    constexpr std::string_view kOrders = "&Order";
    std::map<std::string_view, QMenu*> menus{{kOrders, &menu}};
    for (const auto& [spec, action] : actions_.entries()) {
        const std::string_view path = spec.menu;
        if (!path.starts_with(kOrders)) {
            continue;
        }
        QMenu*& into = menus[path];
        if (!into && action->isEnabled()) {
            into = menu.addMenu(qt(path.substr(kOrders.size() + 1)));
        } else if (into && spec.startsGroup) {
            into->addSeparator();
        }
        if (!action->isEnabled()) {
            continue;
        }
        if (ground && action == actions_["move_focus"]) {
            into->addAction("Move Focus Here",
                            [this, at = *ground] {
                                moveFocus(Place{at, {}});
                            })
                ->setObjectName("focus_here");
        } else if (ground && action == actions_["walk_to"]) {
            into->addAction("Walk Here",
                            [this, place = input_->place()] { giveOrder(Action::WalkTo, place); })
                ->setObjectName("walk_here");
        } else {
            into->addAction(action);
            addSubmenusAfter(action, *into);
        }
    }
}

void MainWindow::showContextMenu(QPoint at, std::optional<Vec2> ground, EntityId clicked) {
    if (ground && !rightClickInEditor()) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setObjectName("contextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addItemActionsTo(*menu);
    if (const Vehicle* vehicle =
            clicked != session_.selected() ? session_.moment().world->findVehicle(clicked) : nullptr) {
        boardingMenus_.addEnter(*menu, *vehicle);
    }
    if (ground) {
        addCrowdOrdersTo(*menu, clicked);
    }
    addOrdersTo(*menu, ground);
    menu->addSeparator();
    for (const char* id : {"frame_selection", "follow", "compare", "frame_map"}) {
        if (actions_[id]->isEnabled()) {
            menu->addAction(actions_[id]);
        }
    }
    menu->popup(at);
}

}  // namespace backlot::ui
