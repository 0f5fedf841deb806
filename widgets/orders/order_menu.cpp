// The menu of a right click: those orders that the selection can take.

#include "widgets/editing/tool_input.h"
#include "widgets/orders/orders.h"
#include "widgets/theme/parts.h"

#include <QMenu>

namespace backlot::ui {

void Orders::addEnabledTo(QMenu& menu, std::optional<Vec2> ground) {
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
            into->addAction("Walk Here", [this, place = input_.place()] { giveOrder(Action::WalkTo, place); })
                ->setObjectName("walk_here");
        } else {
            into->addAction(action);
            addSubmenusAfter(action, *into);
        }
    }
}

void Orders::addTo(QMenu& menu, std::optional<Vec2> ground, EntityId clicked) {
    if (const Vehicle* vehicle =
            clicked != session_.selected() ? session_.moment().world->findVehicle(clicked) : nullptr) {
        boardingMenus_.addEnter(menu, *vehicle);
    }
    if (ground) {
        addCrowdOrdersTo(menu, clicked);
    }
    addEnabledTo(menu, ground);
}

}  // namespace backlot::ui
