#include "tests/boarding/yard.h"

#include <fmt/core.h>

namespace backlot::test {

std::string onStreet(std::string_view keys) {
    return fmt::format(R"("nodes": [{{"id": "w", "at": [-120, 0]}}, {{"id": "e", "at": [200, 0]}}],
        "roads": [{{"id": "street", "from": "w", "to": "e"}}], "focus": {{"at": [0, 0]}}, {})",
                       keys);
}

Play besideCar(std::string_view carKeys, std::string_view moreKeys) {
    return Play(onStreet(
        fmt::format(R"("peds": [{{"id": "ann", "at": [-1, -4.2]}}, {{"id": "bob", "at": [-4, -4.5]}}],
        "vehicles": [{{"id": "car", "at": [0, -1.75] {}}}] {})",
                    carKeys, moreKeys)));
}

Play besideWall(std::string_view carKeys, bool bothSides) {
    return Play(onStreet(fmt::format(
        R"("peds": [{{"id": "ann", "at": [-4, -8]}}, {{"id": "bob", "at": [5, -8]}}],
        "buildings": [{{"id": "south", "outline": [[-7, -20], [7, -20], [7, -13.2], [-7, -13.2]]}} {}],
        "vehicles": [{{"id": "car", "at": [0, -12] {}}}])",
        bothSides ? R"(, {"outline": [[-3, -10.8], [3, -10.8], [3, -9], [-3, -9]]})" : "", carKeys)));
}

Ped& pedIn(Play& play, std::string_view name) {
    Ped* ped = play.world.people.find(play.assets->idOf(name).value());
    return ped ? *ped : throw std::runtime_error(fmt::format("{} does not exist", name));
}

bool isAtRest(const World& world) {
    const PedState& people = world.people;
    const auto isIdle = [](const Ped& ped) {
        return ped.tasks < 0 && !ped.posture.isClimbing() && !ped.intent.inFlight();
    };
    const auto isClear = [](const Cabin& cabin) {
        return !cabin.holds && std::ranges::none_of(cabin.doors, [](const Door& door) {
            return door.holder || door.open > 0;
        }) && std::ranges::none_of(cabin.seats, [](const Seat& seat) { return !!seat.reservation.holder; });
    };
    return people.slots.empty() && people.breaches.empty() && std::ranges::all_of(people.peds, isIdle) &&
           std::ranges::all_of(people.cabins, isClear);
}

std::string PedWatch::faultOf(const World& world, const Ped& ped) const {
    constexpr double kSlack = 0.1;  // m
    double fastest = 0;
    for (const Vehicle& vehicle : world.vehicles) {
        const double away =
            vehicle.footprint(assets_.setup.vehicleTypes[vehicle.type]).distanceTo(Vec2(ped.position));
        fastest = vehicle.id && away < 1 ? std::max<double>(fastest, std::abs(vehicle.speed)) : fastest;
        if (vehicle.id && ped.isOnFoot() && away < kPedRadius - kSlack && std::abs(vehicle.speed) < 0.1) {
            return "is inside " + assets_.nameOf(vehicle.id);
        }
    }
    for (const Building& building : assets_.map.authored.buildings) {
        if (ped.isOnFoot() && distanceOutside(building.outline, Vec2(ped.position)) < kPedRadius - kSlack) {
            return "is inside a wall";
        }
    }
    const auto before = last_.find(ped.id);
    const double moved = before != last_.end() ? glm::distance(Vec2(before->second), Vec2(ped.position)) : 0;
    return moved > (2 * fastest + 5) * kFrameSeconds + kSlack ? fmt::format("jumps by {:.2f} m", moved) : "";
}

std::string PedWatch::see(const World& world, std::span<const Event> events) {
    std::string wrong;
    for (const Event& event : events) {
        if (event.kind == EventKind::Violation && wrong.empty()) {
            wrong = sentenceOf(assets_, event);
        } else if (event.because.reason == Why::Teleported) {
            last_.clear();
        } else if (event.kind == EventKind::Transition && states_.contains({event.who, event.layer})) {
            transitions.emplace(event.task, states_[{event.who, event.layer}], event.state);
        }
        if (event.kind == EventKind::Transition || event.kind == EventKind::TaskStarted) {
            states_[{event.who, event.layer}] = event.state;
        }
    }
    std::map<EntityId, Vec3> now;
    for (const Ped& ped : world.people.peds) {
        if (const std::string fault = faultOf(world, ped); wrong.empty() && !fault.empty()) {
            wrong = assets_.nameOf(ped.id) + ' ' + fault;
        }
        now[ped.id] = ped.position;
    }
    last_ = std::move(now);
    return wrong.empty() ? wrong : fmt::format("frame {}: {}", world.frame, wrong);
}

void Trial::step(std::span<const Command> commands) {
    simulation.step(world, commands, events_);
    std::string seen = watch.see(world, events_.events());
    if (wrong.empty()) {
        wrong = std::move(seen);
    }
    if (std::getenv("BACKLOT_SHOW_EVENTS")) {
        for (const Event& event : events_.events()) {
            fmt::print("{:6} {}\n", event.frame, sentenceOf(*simulation.assets(), event));
        }
    }
}

bool Trial::settles(double seconds) {
    for (Frame left = frameAt(seconds); left > 0 && !isAtRest(world); --left) {
        step();
    }
    return isAtRest(world);
}

}  // namespace backlot::test
