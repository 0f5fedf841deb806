#pragma once

#include "widgets/actions/action_table.h"
#include "widgets/boarding/boarding_menus.h"
#include "widgets/driving/keyboard_driver.h"
#include "widgets/editing/editing.h"

namespace backlot::ui {

class GoalMarkers;
class ToolInput;
class Viewport;

/// What an order uses to ask for its target.
struct Pointing {
    Viewport& viewport;
    ToolInput& input;
    GoalMarkers& goalMarkers;
};

/// The Order menu, whose actions give commands to the selection, and the same orders in a context menu.
class Orders {
public:
    /// Keys steer while `window` is active.
    Orders(QWidget& window, Editing& editing, Session& session, ActionTable& actions,
           const Pointing& pointing);

    void addActions();
    /// Those that the selection can take. `ground` and `clicked` are where a right click landed, if in the
    /// view.
    void addTo(QMenu& menu, std::optional<Vec2> ground, EntityId clicked);
    /// Those that list the seats or doors of a vehicle follow the action that they vary.
    void addSubmenusAfter(const QAction* action, QMenu& menu);

    void give(Command command);
    KeyboardDriver& driver() { return driver_; }

    Notifier<const QString&> said;

private:
    void addVehicleActions();
    void addFocusActions();
    void giveOrder(Action action, Target target = {});
    /// `prompt` names the selection as %1.
    void orderAtPoint(Action action, const QString& prompt);
    void takeByKeyboard();
    void moveFocus(Target target);
    void addEnabledTo(QMenu& menu, std::optional<Vec2> ground);

    // In driving_orders.cpp and boarding_orders.cpp.
    void addTimedActions();
    void addRoadActions();
    void addPedActions();
    void addBoardingFaults();

    // In mission_orders.cpp.
    void addManoeuvreActions();
    void addTacticActions();
    void addWantedActions();
    void askForQuarry(Command order);

    // In crowd_orders.cpp.
    void addBuildingActions();
    /// The crowd or building that the editor has selected, or else the run's selection.
    EntityId orderedEntity() const;
    /// That, if it is a crowd, or the crowd of a unit.
    std::optional<std::uint32_t> orderedCrowd() const;
    void orderCrowd(std::uint32_t crowd, Action action, Target target = {});
    void askWhereCrowdGoes(std::uint32_t crowd);
    bool canOrderBuilding(EntityId entity, Action action) const;
    void addCrowdOrdersTo(QMenu& menu, EntityId clicked);

    Session& session_;
    Editing& editing_;
    ActionTable& actions_;
    Viewport& viewport_;
    ToolInput& input_;
    GoalMarkers& goalMarkers_;
    KeyboardDriver driver_;
    BoardingMenus boardingMenus_{session_, [this](Command command) { give(std::move(command)); }};
};

}  // namespace backlot::ui
