#pragma once

#include "widgets/session/session.h"

class QAction;
class QMenu;

namespace backlot::ui {

/// The menus whose items depend on a vehicle's layout.
class BoardingMenus {
public:
    BoardingMenus(Session& session, std::function<void(Command)> give)
        : session_(session), give_(std::move(give)) {}

    /// For the selected ped: a submenu of seats for one vehicle.
    void addEnter(QMenu& parent, const Vehicle& vehicle) const;
    /// One of those for each of the vehicles nearest to it.
    void fillEnter(QMenu& menu) const;
    void fillShuffle(QMenu& menu) const;

    // For the vehicle in question.
    void fillDoors(QMenu& menu) const;
    void fillSeats(QMenu& menu) const;

    /// Those nearest to the selected ped come first.
    std::vector<const Vehicle*> vehiclesNearby() const;

private:
    QAction* add(QMenu& menu, const QString& text, EntityId actor, Command command) const;
    QString titleOfSeat(const Vehicle& vehicle, int seat) const;

    Session& session_;
    std::function<void(Command)> give_;
};

}  // namespace backlot::ui
