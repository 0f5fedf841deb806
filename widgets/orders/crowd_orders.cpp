// Orders for crowds and buildings.

#include "widgets/crowd/crowd_subject.h"
#include "widgets/crowd/goal_markers.h"
#include "widgets/editing/tool_input.h"
#include "widgets/orders/orders.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

#include <QMenu>

namespace backlot::ui {

EntityId Orders::orderedEntity() const {
    const edit::Selection& items = editing_.editor().selection();
    if (!session_.isOpen() || items.size() != 1) {
        return session_.selected();
    }
    const auto& [kind, id] = *items.begin();
    if (kind == edit::ItemKind::Building) {
        const std::optional<std::int32_t> building = session_.assets().buildingNamed(id);
        return building ? buildingId(*building) : EntityId();
    }
    return kind == edit::ItemKind::Crowd ? session_.assets().idOf(id).value_or(EntityId())
                                         : session_.selected();
}

std::optional<std::uint32_t> Orders::orderedCrowd() const {
    return crowdIndexOf(orderedEntity());
}

void Orders::orderCrowd(std::uint32_t crowd, Action action, Target target) {
    give({.actor = session_.assets().nameOf(crowdId(crowd)), .action = action, .target = std::move(target)});
}

void Orders::askWhereCrowdGoes(std::uint32_t crowd) {
    viewport_.askForPoint("Click the point, building or enemy that " +
                              qt(session_.assets().nameOf(crowdId(crowd))) + " should make for",
                          [this, crowd](Vec2 /*onGround*/) {
                              orderCrowd(crowd, Action::GoTo, goalMarkers_.targetAt(crowd, input_.pixel()));
                          });
}

bool Orders::canOrderBuilding(EntityId entity, Action action) const {
    return entity.kind() == EntityKind::Building &&
           willStand(session_.moment(), static_cast<std::int32_t>(entity.serial())) ==
               (action == Action::Demolish);
}

void Orders::addBuildingActions() {
    const auto order = [this](const char* id, const char* text, Action action) {
        return ActionSpec{
            id,
            "&Order",
            text,
            "",
            nullptr,
            [this, action] { give({.action = action, .target = session_.assets().nameOf(orderedEntity())}); },
            [this, action] { return canOrderBuilding(orderedEntity(), action); }};
    };
    actions_.addGroup(
        {order("demolish", "Demolish", Action::Demolish), order("raise", "Raise", Action::Raise)});
}

void Orders::addCrowdOrdersTo(QMenu& menu, EntityId clicked) {
    if (const std::optional<std::uint32_t> crowd = orderedCrowd(); crowd && crowdIndexOf(clicked) != crowd) {
        const Command order{.actor = session_.assets().nameOf(crowdId(*crowd)),
                            .action = Action::GoTo,
                            .target = goalMarkers_.targetAt(*crowd, input_.pixel())};
        const auto* name = std::get_if<std::string>(&order.target);
        menu.addAction(name ? "Go to " + qt(*name).replace("&", "&&") : "Go Here",
                       [this, order] { give(order); })
            ->setObjectName("go_here");
    }
    for (const Action action : {Action::Demolish, Action::Raise}) {
        if (clicked != orderedEntity() && canOrderBuilding(clicked, action)) {
            const std::string name = session_.assets().nameOf(clicked);
            menu.addAction(qt(toLabel(keyOf(action)) + ' ' + name).replace("&", "&&"),
                           [this, action, name] { give({.action = action, .target = name}); })
                ->setObjectName(qt(keyOf(action)));
        }
    }
    menu.addSeparator();
}

}  // namespace backlot::ui
