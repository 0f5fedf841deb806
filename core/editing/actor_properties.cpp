// The rows that tie one actor to others: its seats, and its orders in the script.

#include "core/editing/item_properties.h"
#include "core/editing/references.h"
#include "core/editing/seating.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

constexpr const char* kNobody = "(nobody)";
constexpr const char* kNewPed = "(a new ped)";

std::string seatName(int seat) {
    return seat == 0 ? "Driver's seat" : fmt::format("Seat {}", seat);
}

Property seatRow(Editor& editor, const VehicleSetup& vehicle, int seat, const std::string& holder) {
    std::vector<std::string> choices{kNobody, kNewPed};
    std::ranges::transform(editor.scene().setup.peds, std::back_inserter(choices), &PedSetup::id);
    const auto store = [&editor, id = vehicle.id, seat, holder](const PropertyValue& value) {
        const auto& ped = std::get<std::string>(value);
        return editor.edit("Change Seats", [&](Scene& scene) {
            if (ped == kNobody && !holder.empty()) {
                unseatPed(scene, holder);
            } else if (ped != kNobody && ped != holder) {
                seatPed(scene, ped == kNewPed ? addPed(scene) : ped, id, seat);
            }
        });
    };
    return {.type = Property::Type::Choice,
            .group = "Seats at frame 0",
            .key = fmt::format("seat.{}", seat),
            .label = seatName(seat),
            .help = seat == 0 ? "With nobody here, a driving order brings a driver of its own" : "",
            .choices = std::move(choices),
            .value = holder.empty() ? kNobody : holder,
            .store = store};
}

std::string orderText(const Command& order) {
    std::string text = toLabel(keyOf(order.action));
    if (order.action == Action::Tune) {
        return fmt::format("{} {} to {}", text, order.term, order.value);
    }
    if (order.action == Action::SetWanted) {
        return fmt::format("{} to {}", text, order.value);
    }
    if (!order.vehicle.empty()) {
        text += " " + order.vehicle;
    }
    if (order.seat) {
        text += fmt::format(", seat {}", *order.seat);
    }
    return order.target == Target() ? text : text + " " + targetText(order.target);
}

void addRowsOfOrder(Properties& rows, Editor& editor, std::size_t index, std::size_t ordinal) {
    const Command& order = editor.scene().setup.script[index];
    const std::string key = fmt::format("order_{}", ordinal);
    const std::string group = fmt::format("Order {}", ordinal);
    const auto apply = [&editor, index](const std::string& label,
                                        const std::function<void(Command&)>& change) {
        return editor.edit("Set " + label + " of Order",
                           [&](Scene& scene) { change(scene.setup.script[index]); });
    };
    rows.push_back(noteRow(group, key + ".do", "Does", orderText(order)));
    Sheet<Command> sheet(rows, key, group, {&order}, apply);
    sheet.number(
        "Time", {0, kMaxSeconds, "s"}, "When it is given",
        [](const Command& own) { return secondsOf(own.frame); },
        [](Command& own, double seconds) { own.frame = frameAt(seconds); });
    // A crowd keeps its own pace.
    if ((order.action == Action::Cruise || order.action == Action::GoTo || order.action == Action::WalkTo ||
         isMission(order.action)) &&
        !findById(editor.scene().setup.crowds, order.actor)) {
        sheet.number(
            "Speed", {0, kMaxSpeed, "m/s"}, "With 0, a vehicle keeps to the limit and a ped to its own pace",
            [](const Command& own) { return own.speed.value_or(0); },
            [](Command& own, double speed) { own.speed = speed > 0 ? std::optional(speed) : std::nullopt; });
    }
    if (order.action == Action::Enter) {
        sheet.plain("Fallback", PART(fallback), "It takes another seat if its own is refused");
    }
    if (order.action == Action::Park && order.heading) {
        sheet.number(
            "Heading", {-360, 360, "°"}, "The way that it faces in its space",
            [](const Command& own) { return own.heading.value_or(0); },
            [](Command& own, double heading) { own.heading = heading; });
    }
    rows.push_back(buttonRow(group, key + ".remove", "Remove", [&editor, index] {
        return editor.edit("Remove Order", [&](Scene& scene) {
            const Command* unwanted = &scene.setup.script[index];
            eraseOrders(scene, [&](const Command& each) { return &each == unwanted; });
        });
    }));
}

void addRowsOfOrders(Properties& rows, Editor& editor, const std::function<bool(const Command&)>& listed) {
    constexpr std::size_t kMostListed = 8;  // A drive by hand that was kept has hundreds.
    const std::vector<Command>& script = editor.scene().setup.script;
    std::size_t count = 0;
    for (std::size_t i = 0; i < script.size(); ++i) {
        if (listed(script[i]) && ++count <= kMostListed) {
            addRowsOfOrder(rows, editor, i, count);
        }
    }
    if (count > 1) {
        rows.push_back(
            buttonRow("Script", "order.clear", fmt::format("Remove All {} Orders", count), [&editor, listed] {
                return editor.edit("Remove Orders", [&](Scene& scene) { eraseOrders(scene, listed); });
            }));
    }
}

}  // namespace

std::string targetText(const Target& target) {
    if (const auto* place = std::get_if<Place>(&target)) {
        return fmt::format("({:.1f}, {:.1f})", place->at.x, place->at.y);
    }
    const auto* id = std::get_if<std::string>(&target);
    return id ? *id : "none";
}

void addSeatRows(Properties& rows, Editor& editor, const std::string& id) {
    const VehicleSetup& vehicle = *findById(editor.scene().setup.vehicles, id);
    rows.push_back(seatRow(editor, vehicle, 0, vehicle.driver));
    const auto taken = static_cast<int>(vehicle.passengers.size());
    for (int seat = 1; seat <= taken + 1 && seat < seatCountOf(editor.scene(), vehicle); ++seat) {
        rows.push_back(seatRow(editor, vehicle, seat, seat <= taken ? vehicle.passengers[seat - 1] : ""));
    }
}

void addRoleRows(Properties& rows, Editor& editor, const std::string& id) {
    const auto makePlayer = [&editor, id](const PropertyValue& value) {
        return editor.edit("Set Player",
                           [&](Scene& scene) { scene.setup.player = std::get<bool>(value) ? id : ""; });
    };
    rows.push_back({.type = Property::Type::Truth,
                    .group = "Ped",
                    .key = "ped.player",
                    .label = "Is the player",
                    .help = "A scene has one at most",
                    .value = editor.scene().setup.player == id,
                    .store = makePlayer});
    if (const VehicleSetup* vehicle = vehicleSeating(editor.scene(), id)) {
        rows.push_back(
            noteRow("Ped", "ped.seat", vehicle->driver == id ? "Drives" : "Rides in", vehicle->id));
        rows.push_back(buttonRow("Ped", "ped.unseat", "Stand Beside It", [&editor, id] {
            return editor.edit("Change Seats", [&](Scene& scene) { unseatPed(scene, id); });
        }));
    }
}

void addOrderRows(Properties& rows, Editor& editor, const ItemRef& ref) {
    addRowsOfOrders(rows, editor, [ref](const Command& order) {
        return ref.kind == ItemKind::Building ? isForBuilding(order.action) && order.target == Target(ref.id)
                                              : order.actor == ref.id;
    });
}

void addTuningOrderRows(Properties& rows, Editor& editor) {
    addRowsOfOrders(rows, editor, [](const Command& order) { return order.action == Action::Tune; });
}

}  // namespace backlot::edit
