#include "widgets/boarding/boarding_menus.h"

#include "core/world/ped_inspect.h"
#include "widgets/session/subject.h"
#include "widgets/session/waiting.h"
#include "widgets/theme/parts.h"

#include <QMenu>

namespace backlot::ui {
namespace {

QString literal(const std::string& text) {
    return qt(text).replace("&", "&&");
}

void setChecked(QAction* action, bool checked) {
    action->setCheckable(true);
    action->setChecked(checked);
}

}  // namespace

QAction* BoardingMenus::add(QMenu& menu, const QString& text, EntityId actor, Command command) const {
    command.actor = session_.assets().nameOf(actor);
    return menu.addAction(text, [give = give_, command] { give(command); });
}

QString BoardingMenus::titleOfSeat(const Vehicle& vehicle, int seat) const {
    const EntityId occupant =
        cabinAsSeen(session_.assets(), *session_.moment().world, vehicle).seats[seat].occupant;
    const char* role = seat == kDriverSeat ? ", Driver's" : (seat == 1 ? ", Front Passenger's" : "");
    return QString("Seat %1%2").arg(seat).arg(role) +
           (occupant ? '\t' + literal(session_.assets().nameOf(occupant)) : "");
}

std::vector<const Vehicle*> BoardingMenus::vehiclesNearby() const {
    constexpr std::size_t kMost = 8;
    const World& world = *session_.moment().world;
    const Ped* ped = world.people.find(session_.selected());
    std::vector<const Vehicle*> vehicles;
    for (const Vehicle& vehicle : world.vehicles) {
        if (ped && vehicle.id && vehicle.id != ped->posture.vehicle) {
            vehicles.push_back(&vehicle);
        }
    }
    const auto last = vehicles.begin() + static_cast<std::ptrdiff_t>(std::min(vehicles.size(), kMost));
    std::ranges::partial_sort(vehicles, last, {}, [&](const Vehicle* each) {
        return glm::distance(each->position, ped->position);
    });
    return {vehicles.begin(), last};
}

void BoardingMenus::addEnter(QMenu& parent, const Vehicle& vehicle) const {
    const std::string name = session_.assets().nameOf(vehicle.id);
    const EntityId ped = session_.selected();
    const Cabin cabin = cabinAsSeen(session_.assets(), *session_.moment().world, vehicle);
    QMenu& menu = *parent.addMenu("Enter " + literal(name));
    add(menu, "Any Passenger's Seat", ped,
        {.action = Action::Enter, .vehicle = name, .seat = 1, .fallback = true});
    if (cabin.seats[kDriverSeat].occupant) {
        add(menu, "Force the Driver Out", ped, {.action = Action::Enter, .vehicle = name, .force = true});
    }
    menu.addSeparator();
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        add(menu, titleOfSeat(vehicle, seat), ped, {.action = Action::Enter, .vehicle = name, .seat = seat});
    }
}

void BoardingMenus::fillEnter(QMenu& menu) const {
    for (const Vehicle* vehicle : vehiclesNearby()) {
        addEnter(menu, *vehicle);
    }
}

void BoardingMenus::fillShuffle(QMenu& menu) const {
    const Vehicle* vehicle = vehicleInQuestion(session_.moment(), session_.selected());
    if (!vehicle || session_.selected().kind() != EntityKind::Ped) {
        return;
    }
    for (int seat = 0; seat < session_.assets().setup.vehicleTypes[vehicle->type].layout.seatCount();
         ++seat) {
        add(menu, titleOfSeat(*vehicle, seat), session_.selected(),
            {.action = Action::Shuffle, .seat = seat});
    }
}

void BoardingMenus::fillDoors(QMenu& menu) const {
    const Vehicle* vehicle = vehicleInQuestion(session_.moment(), session_.selected());
    if (!vehicle) {
        return;
    }
    const Cabin cabin = comingCabin(session_.moment(), *vehicle);
    for (const DoorPlan& plan : session_.assets().setup.vehicleTypes[vehicle->type].layout.doors) {
        const Door& door = cabin.door(plan.place);
        const QString name = qt(toLabel(keyOf(plan.place)));
        menu.addSeparator();
        setChecked(
            add(menu, name + ": Blocked", vehicle->id,
                {.action = door.blocked ? Action::UnblockDoor : Action::BlockDoor, .door = plan.place}),
            door.blocked);
        setChecked(add(menu, name + ": Locked", vehicle->id,
                       {.action = door.locked ? Action::Unlock : Action::Lock, .door = plan.place}),
                   door.locked);
    }
}

void BoardingMenus::fillSeats(QMenu& menu) const {
    const Vehicle* vehicle = vehicleInQuestion(session_.moment(), session_.selected());
    if (!vehicle) {
        return;
    }
    const Cabin cabin = comingCabin(session_.moment(), *vehicle);
    QMenu& taken = *menu.addMenu("Put a Stranger In");
    QMenu& disabled = *menu.addMenu("Out of Use");
    for (int number = 0; number < cabin.seatCount; ++number) {
        const Seat& seat = cabin.seats[number];
        const QString title = titleOfSeat(*vehicle, number);
        add(taken, title, vehicle->id, {.action = Action::TakeSeat, .seat = number})
            ->setEnabled(!seat.occupant && !seat.outOfUse);
        setChecked(add(disabled, title, vehicle->id,
                       {.action = seat.outOfUse ? Action::EnableSeat : Action::DisableSeat, .seat = number}),
                   seat.outOfUse);
    }
}

}  // namespace backlot::ui
