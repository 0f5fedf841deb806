// Orders for peds, and the faults that can be injected into boarding.

#include "core/world/inspect.h"
#include "widgets/orders/orders.h"
#include "widgets/session/subject.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

#include <QMenu>

namespace backlot::ui {
namespace {

constexpr const char* kFaults = "&Order/Boarding Fault";
constexpr double kFaultSeconds = 3;

}  // namespace

void Orders::addPedActions() {
    const auto isPed = [this] { return session_.selected().kind() == EntityKind::Ped; };
    const auto order = [this](Action action) { return [this, action] { giveOrder(action); }; };
    const auto enterNearest = [this] {
        const std::vector<const Vehicle*> nearby = boardingMenus_.vehiclesNearby();
        if (nearby.empty()) {
            return said("There is no vehicle for it to enter.");
        }
        give({.actor = session_.assets().nameOf(session_.selected()),
              .action = Action::Enter,
              .vehicle = session_.assets().nameOf(nearby.front()->id),
              .fallback = true});
    };
    actions_.addGroup({
        {"walk_to", "&Order", "Walk To…", "", nullptr,
         [this] { orderAtPoint(Action::WalkTo, "Click where %1 should walk"); },
         [this, isPed] { return isPed() && viewport_.openGlProblem().isEmpty(); }},
        {"walk_by_keys", "&Order", "Walk by Keyboard", "Ctrl+W", "ped", [this] { takeByKeyboard(); },
         [this, isPed] { return isPed() && driver_.held() != session_.selected(); }},
        {"enter_nearest", "&Order", "Enter Nearest Vehicle", "", nullptr, enterNearest, isPed},
        {"shuffle", "&Order", "Shuffle to Next Seat", "", nullptr, order(Action::Shuffle), isPed},
        {"exit", "&Order", "Get Out", "", nullptr, order(Action::Exit), isPed},
        {"cancel", "&Order", "Cancel Its Orders", "", nullptr, order(Action::Cancel), isPed},
    });
}

void Orders::addBoardingFaults() {
    const auto isPed = [this] { return session_.selected().kind() == EntityKind::Ped; };
    const auto vehicle = [this] {
        return session_.isOpen() ? vehicleInQuestion(session_.moment(), session_.selected()) : nullptr;
    };
    const auto hasVehicle = [vehicle] { return vehicle() != nullptr; };
    const auto toPed = [&](const char* id, const char* text, Command command) -> ActionSpec {
        const auto run = [this, command]() mutable {
            command.actor = session_.assets().nameOf(session_.selected());
            give(command);
        };
        return {id, kFaults, text, "", nullptr, run, isPed};
    };
    const auto toVehicle = [&](const char* id, const char* text, Command command) -> ActionSpec {
        const auto run = [this, vehicle, command]() mutable {
            command.actor = session_.assets().nameOf(vehicle()->id);
            give(command);
        };
        return {id, kFaults, text, "", nullptr, run, hasVehicle};
    };
    const auto isLocked = [this, vehicle] {
        return vehicle() && willBeLocked(session_.moment(), *vehicle());
    };
    const auto toggleLock = [this, vehicle, isLocked] {
        give({.actor = session_.assets().nameOf(vehicle()->id),
              .action = isLocked() ? Action::Unlock : Action::Lock});
    };
    actions_.addGroup({{"lock", "&Order", "Vehicle Locked", "", nullptr, toggleLock, hasVehicle, isLocked}});
    actions_.addGroup({
        toPed("interrupt", "Interrupt the Motion", {.action = Action::Interrupt}),
        toPed("preempt", "Pre-empt by an Event", {.action = Action::Preempt, .seconds = kFaultSeconds}),
        toPed("late_result", "Deliver a Late Result", {.action = Action::LateResult}),
        toPed("reject", "Reject the Intent", {.action = Action::Reject}),
        toPed("complete", "Complete the Intent", {.action = Action::Complete}),
    });
    actions_.addGroup({
        toPed("stale_ped", "Make the Ped's Record Stale",
              {.action = Action::MakeStale, .record = StaleRecord::Ped}),
        toPed("stale_seat", "Make a Seat's Record Stale",
              {.action = Action::MakeStale, .record = StaleRecord::Seat}),
        toPed("stale_reservation", "Make the Reservation Stale",
              {.action = Action::MakeStale, .record = StaleRecord::Reservation}),
    });
    actions_.addGroup({
        toVehicle("drive_off", "Drive the Vehicle Off", {.action = Action::Cruise}),
        toVehicle("remove_vehicle", "Remove the Vehicle", {.action = Action::Remove}),
        toVehicle("make_dummy", "Make It a Dummy for 3 s",
                  {.action = Action::SetTier, .seconds = kFaultSeconds, .tier = Tier::Dummy}),
        toVehicle("make_far", "Make It Far for 3 s",
                  {.action = Action::SetTier, .seconds = kFaultSeconds, .tier = Tier::Far}),
    });
}

void Orders::addSubmenusAfter(const QAction* action, QMenu& menu) {
    const auto add = [&](const char* title, void (BoardingMenus::*fill)(QMenu&) const) {
        QMenu* submenu = menu.addMenu(title);
        QObject::connect(submenu, &QMenu::aboutToShow, [this, submenu, fill] {
            qDeleteAll(submenu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
            submenu->clear();
            (boardingMenus_.*fill)(*submenu);
        });
        QAction* entry = submenu->menuAction();
        entry->setEnabled(action->isEnabled());
        QObject::connect(action, &QAction::enabledChanged, entry, &QAction::setEnabled);
    };
    if (action == actions_["enter_nearest"]) {
        add("Enter", &BoardingMenus::fillEnter);
    } else if (action == actions_["shuffle"]) {
        add("Shuffle To", &BoardingMenus::fillShuffle);
    } else if (action == actions_["lock"]) {
        add("Doors", &BoardingMenus::fillDoors);
        add("Seats", &BoardingMenus::fillSeats);
    }
}

}  // namespace backlot::ui
