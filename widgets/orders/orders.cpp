#include "widgets/orders/orders.h"

#include "widgets/editing/tool_input.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

namespace backlot::ui {

Orders::Orders(QWidget& window, Editing& editing, Session& session, ActionTable& actions,
               const Pointing& pointing)
    : session_(session), editing_(editing), actions_(actions), viewport_(pointing.viewport),
      input_(pointing.input), goalMarkers_(pointing.goalMarkers), driver_(session, window) {}

void Orders::addActions() {
    const auto isVehicle = [this] { return session_.selected().kind() == EntityKind::Vehicle; };
    const auto isActor = [this, isVehicle] {
        return isVehicle() || session_.selected().kind() == EntityKind::Ped;
    };
    const auto canStop = [this, isVehicle] { return isVehicle() || orderedCrowd(); };
    const auto canGo = [this, canStop] { return canStop() && viewport_.openGlProblem().isEmpty(); };
    const auto goTo = [this] {
        orderedCrowd() ? askWhereCrowdGoes(*orderedCrowd())
                       : orderAtPoint(Action::GoTo, "Click where %1 should drive");
    };
    const auto stop = [this] {
        orderedCrowd() ? orderCrowd(*orderedCrowd(), Action::Stop) : giveOrder(Action::Stop);
    };
    const auto order = [this](Action action) { return [this, action] { giveOrder(action); }; };
    const auto atPoint = [this](Action action, const char* prompt) {
        return [this, action, prompt] { orderAtPoint(action, prompt); };
    };
    actions_.addGroup({
        {"cruise", "&Order", "Cruise", "", nullptr, order(Action::Cruise), isVehicle},
        {"go_to", "&Order", "Go To…", "", nullptr, goTo, canGo},
        {"stop", "&Order", "Stop", "", nullptr, stop, canStop},
        {"send_wave", "&Order", "Send Wave", "", nullptr,
         [this] { orderCrowd(*orderedCrowd(), Action::SendWave); },
         [this] { return orderedCrowd().has_value(); }},
    });
    addBuildingActions();
    addManoeuvreActions();
    addTacticActions();
    addWantedActions();
    addTimedActions();
    addVehicleActions();
    addPedActions();
    addBoardingFaults();
    actions_.addGroup({
        {"teleport", "&Order", "Teleport To…", "", nullptr,
         atPoint(Action::Teleport, "Click where %1 should appear"),
         [this, isActor] { return isActor() && viewport_.openGlProblem().isEmpty(); }},
        {"remove", "&Order", "Remove", "", nullptr, order(Action::Remove), isActor},
    });
    addFocusActions();
    addRoadActions();
    // A point that was asked for one vehicle must not go to another.
    session_.selectionChanged.listen([this] { viewport_.cancelPoint(); });
}

void Orders::addVehicleActions() {
    const auto vehicle = [this] {
        return session_.selected().kind() == EntityKind::Vehicle ? session_.selectedVehicle() : nullptr;
    };
    const auto exists = [vehicle] { return vehicle() != nullptr; };
    const auto isPinned = [this, vehicle] {
        return vehicle() && willBePinned(session_.moment(), *vehicle());
    };
    const auto hasSiren = [this, vehicle] {
        return vehicle() && willSoundSiren(session_.moment(), *vehicle());
    };
    const auto isByHand = [this, vehicle] {
        return vehicle() &&
               session_.moment().world->lod.records[session_.moment().world->slotOf(*vehicle())].wheelTaken;
    };
    actions_.addGroup({
        {"take_wheel", "&Order", "Take the Wheel", "Ctrl+D", "wheel", [this] { takeByKeyboard(); },
         [this, exists] { return exists() && driver_.held() != session_.selected(); }},
        {"release_wheel", "&Order", "Give the Wheel Back", "", nullptr,
         [this] { driver_.release(driver_.held() ? driver_.held() : session_.selected()); },
         [this, isByHand] {
             return driver_.held().kind() == EntityKind::Vehicle || (!driver_.held() && isByHand());
         }},
        {"remove_driver", "&Order", "Remove the Driver", "", nullptr,
         [this] { giveOrder(Action::RemoveDriver); }, exists},
    });
    actions_.addGroup({
        {"pin", "&Order", "Pin to Real Tier", "R", "pin",
         [this, isPinned] { giveOrder(isPinned() ? Action::Unpin : Action::Pin); }, exists, isPinned},
        {"siren", "&Order", "Siren", "", nullptr,
         [this, hasSiren] { giveOrder(hasSiren() ? Action::SirenOff : Action::SirenOn); }, exists, hasSiren},
    });
    driver_.changed.listen([this] { actions_.refresh(); });
}

void Orders::takeByKeyboard() {
    driver_.screenUp = [this] { return directionOf(viewport_.camera().heading); };
    driver_.take(session_.selected());
    viewport_.setFollowing(true);
    viewport_.setFocus();
}

void Orders::addFocusActions() {
    const auto isFollowed = [this] {
        return session_.selected() && comingFocus(session_.moment()).follows == session_.selected();
    };
    const auto toggleFollowing = [this, isFollowed] {
        moveFocus(isFollowed() ? Target(Place{comingFocus(session_.moment()).at, {}})
                               : Target(session_.assets().nameOf(session_.selected())));
    };
    const auto askForFocus = [this] {
        viewport_.askForPoint("Click where the focus should be", [this](Vec2 point) {
            moveFocus(Place{point, {}});
        });
    };
    actions_.addGroup({
        {"focus_follows", "&Order", "Focus Follows This", "", nullptr, toggleFollowing,
         [this] { return bool(session_.selected()); }, isFollowed},
        {"move_focus", "&Order", "Move Focus To…", "", nullptr, askForFocus,
         [this] { return session_.isOpen() && viewport_.openGlProblem().isEmpty(); }},
    });
}

void Orders::moveFocus(Target target) {
    session_.apply({.action = Action::Focus, .target = std::move(target)});
}

void Orders::giveOrder(Action action, Target target) {
    give({.actor = session_.assets().nameOf(session_.selected()),
          .action = action,
          .target = std::move(target)});
}

void Orders::orderAtPoint(Action action, const QString& prompt) {
    viewport_.askForPoint(prompt.arg(qt(session_.assets().nameOf(session_.selected()))),
                          [this, action](Vec2 /*onGround*/) { giveOrder(action, input_.place()); });
}

void Orders::give(Command command) {
    if (session_.moment().furthest > session_.moment().frame()) {
        said((command.actor.empty() ? "The run" : qt(command.actor)) +
             " acts on the order in the next step. The run is computed afresh from here.");
    }
    session_.apply(std::move(command));
}

}  // namespace backlot::ui
