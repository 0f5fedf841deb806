#include "core/scene/keys/codecs.h"
#include "core/scene/keys/references.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_file.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>

namespace backlot {
namespace {

using namespace codec;
using Kind = Reading::Kind;

void checkBoarding(const Cursor& at, const Command& order, const Scene& scene) {
    const std::optional<Cursor> vehicle =
        order.action == Action::Enter ? at.require("vehicle") : at.find("vehicle");
    if (!vehicle) {
        return;
    }
    const std::optional<Reading::Named> named = findEntity(at.reading(), order.vehicle);
    if (!named) {
        failUnknownId(*vehicle, Kind::Vehicle, "vehicle");
    }
    if (named->kind != Kind::Vehicle || order.vehicle.ends_with(kTrailerEnding)) {
        vehicle->fail(inQuotes(order.vehicle) + " is no vehicle with seats");
    }
    const auto placed = std::ranges::find(scene.setup.vehicles, order.vehicle, &VehicleSetup::id);
    for (const VehicleType& type : scene.setup.vehicleTypes) {
        if (placed != scene.setup.vehicles.end() && type.name == placed->type &&
            order.seat >= type.layout.seatCount()) {
            at.require("seat").warn(fmt::format("{} has no seat {}, so the order will be refused",
                                                inQuotes(order.vehicle), order.seat.value_or(0)));
        }
    }
}

/// What the actor of an order must be.
Kind kindOrderedAt(const Cursor& at, const Command& order) {
    const Reading::Named* named = at.reading().find(Kind::Crowd, order.actor);
    if (order.action == Action::SendWave ||
        (isForCrowd(order.action) && named && named->kind == Kind::Crowd)) {
        return Kind::Crowd;
    }
    return isForPed(order.action) ? Kind::Ped : Kind::Vehicle;
}

void checkTuning(const Cursor& at) {
    const Cursor key = at.require("term");
    std::vector<std::string> keys;
    const auto check = [&](const auto& term) {
        if (keys.emplace_back(term.key()) == key.text()) {
            at.require("value").number(term.least, term.most);
        }
    };
    std::ranges::for_each(crowdTerms(), check);
    std::ranges::for_each(missionTerms(), check);
    if (std::ranges::count(keys, key.text()) == 0) {
        key.fail(fmt::format("there is no term {}{}", inQuotes(key.text()), didYouMean(key.text(), keys)));
    }
}

void checkTactic(const Cursor& at, const Command& order) {
    const Cursor target = at.require("target");
    const auto* id = std::get_if<std::string>(&order.target);
    if (!id || !findEntity(at.reading(), *id)) {
        if (id && !at.reading().find(Kind::Building, *id) && !at.reading().find(Kind::Node, *id)) {
            requireEntity(target);
        }
        target.fail(fmt::format("{} needs the id of a vehicle, a ped or a unit", keyOf(order.action)));
    }
    if (*id == order.actor) {
        target.fail("a vehicle cannot be its own target");
    }
}

/// [ahead, left]
struct Offset {
    static Vec2 read(const Cursor& at) {
        constexpr double kFurthest = 60;  // m
        if (at.itemCount() != 2) {
            at.fail("an offset is [ahead, left], in metres");
        }
        return {at.item(0).number(-kFurthest, kFurthest), at.item(1).number(-8, 8)};
    }
    static Json write(Vec2 offset) { return Point::write({offset}); }
    static Json schema() { return Point::schema(); }
};

/// What an order needs, whatever the scene.
void checkOperands(const Cursor& at, const Command& order) {
    if (needsTarget(order.action)) {
        at.require("target");
    }
    if (order.action == Action::SetWanted) {
        at.require("value").number(0, 255);
    }
    if (order.action == Action::CloseRoad || order.action == Action::OpenRoad) {
        at.require("road");
    }
    if (order.action == Action::SeamFault) {
        at.require("fault");
    }
    if (order.action == Action::Tune) {
        checkTuning(at);
    }
}

void checkOrder(const Cursor& at, const Command& order, const Scene& scene) {
    const bool forAny =
        order.action == Action::Remove || order.action == Action::Teleport || isForWorld(order.action);
    const Kind kind = kindOrderedAt(at, order);
    if (!isForWorld(order.action)) {
        requireEntity(at.require("actor"));
    }
    if (!forAny && requireEntity(at.require("actor")).kind != kind) {
        at.require("actor").fail(fmt::format("{} is no {}, so it cannot {}", inQuotes(order.actor),
                                             nounOf(kind), keyOf(order.action)));
    }
    checkOperands(at, order);
    if (isTactic(order.action)) {
        checkTactic(at, order);
    }
    checkBoarding(at, order, scene);
    if (isForBuilding(order.action)) {
        IdOf(Kind::Building).read(at.require("target"));
    } else if (const auto* id = std::get_if<std::string>(&order.target);
               id && !at.reading().find(Kind::Node, *id)) {
        requireEntityOrBuilding(at.require("target"));
    }
}

void readValue(const Cursor& at, Command& order) {
    order.value = at.number(-1e30, 1e30);
}

/// Tune and SetWanted need it even where it is zero.
std::optional<Json> writeValue(const Command& order, const Command& /*defaults*/) {
    return order.action == Action::Tune || order.action == Action::SetWanted || order.value != 0
               ? std::optional<Json>(order.value)
               : std::nullopt;
}

ListRules<Command> orderRules() {
    // The run refuses a value that is out of its range, as it does one typed in the window.
    constexpr Optional<Number> kHandling{{-1e30, 1e30}};
    return {"script",
            {
                alwaysWritten("time", &Command::frame, Time{}),
                key("actor", &Command::actor, Text{}),
                requiredKey("do", &Command::action, Word<Action>{}),
                key("target", &Command::target, PointOrId{}),
                key("vehicle", &Command::vehicle, Text{}),
                key("seat", &Command::seat, Optional<Whole>{{0, kHighestSeatAsked}}),
                key("fallback", &Command::fallback, Truth{}),
                key("force", &Command::force, Truth{}),
                key("door", &Command::door, Word<DoorPlace>{}),
                key("record", &Command::record, Word<StaleRecord>{}),
                key("tier", &Command::tier, Word<Tier>{}),
                key("speed", &Command::speed, Optional<Number>{{0, kMaxSpeed}}),
                key("priority", &Command::priority, Optional<Whole>{{0, 255}}),
                key("wander", &Command::wander, Truth{}),
                key("heading", &Command::heading, Optional<Number>{{-3600, 3600}}),
                key("distance", &Command::distance, Optional<Number>{{0, 1000}}),
                key("height", &Command::height, Optional<Number>{{-kMaxHeight, kMaxHeight}}),
                key("offset", &Command::offset, Optional<Offset>{}),
                key("siren", &Command::siren, Word<SirenPolicy>{}),
                key("road", &Command::road, IdOf(Kind::Road)),
                key("steer", &Command::steer, Number{-1, 1}),
                key("throttle", &Command::throttle, Number{0, 1}),
                key("brake", &Command::brake, Number{0, 1}),
                key("handbrake", &Command::handbrake, Truth{}),
                key("reverse", &Command::reverse, Truth{}),
                key("mass", &Command::mass, kHandling),
                key("traction", &Command::traction, kHandling),
                key("brake_force", &Command::brakeForce, kHandling),
                key("lock", &Command::lock, kHandling),
                key("fault", &Command::fault, Word<SeamFault>{}),
                key("seconds", &Command::seconds, Number{0, kMaxSeconds}),
                key("adapter", &Command::adapter, Word<AdapterKind>{}),
                key("term", &Command::term, Text{}),
                {"value", readValue, writeValue, false, typeSchema("number")},
            },
            std::nullopt,
            checkOrder};
}

/// They take any id.
const Keys<Command>& keysWithoutScene() {
    static const Keys<Command> keys = [] {
        Keys<Command> lenient = orderRules().keys;
        *std::ranges::find(lenient, "road", &Key<Command>::name) = key("road", &Command::road, Text{});
        return lenient;
    }();
    return keys;
}

}  // namespace

Json orderJson(const Command& order) {
    static const Keys<Command> keys = orderRules().keys;
    return writeObject(keys, order, Command());
}

Result<Command> readOrder(const Json& item) {
    Reading reading;
    const Cursor at(item, reading);
    try {
        Command order;
        const Json::Object unknown = readObject(at, keysWithoutScene(), order);
        if (!unknown.empty() || item.find("time")) {
            return failure(unknown.empty() ? "time" : unknown.front().first,
                           "an order that is given at once has no such key");
        }
        if (!isForWorld(order.action)) {
            at.require("actor");
        }
        checkOperands(at, order);
        return order;
    } catch (const BadValue& bad) {
        return failure(bad.error);
    }
}

Result<std::vector<Command>> readOrders(const Json& list) {
    Reading reading;
    const Cursor items(list, reading);
    try {
        std::vector<Command> orders(items.itemCount());
        for (std::size_t i = 0; i < orders.size(); ++i) {
            readObject(items.item(i), keysWithoutScene(), orders[i]);
        }
        return orders;
    } catch (const BadValue& bad) {
        return failure(bad.error);
    }
}

FileSection scriptSection() {
    return listSection(SCENE_PART(setup.script), orderRules());
}

}  // namespace backlot
