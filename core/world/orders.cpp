#include "core/world/orders.h"

#include "core/world/inspect.h"
#include "core/world/ped_orders.h"
#include "core/world/road_orders.h"
#include "core/world/tuning_orders.h"
#include "core/world/vehicle_orders.h"

namespace backlot {
namespace {

std::optional<Place> placeOfTarget(const Assets& assets, const World& world, const Target& target) {
    if (const auto* place = std::get_if<Place>(&target)) {
        return *place;
    }
    const EntityId named = assets.entityOf(target);
    const bool fixed = !named || named.kind() == EntityKind::Building;
    if (const auto pose = fixed ? std::nullopt : poseOf(assets, world, named)) {
        return Place{Vec2(pose->position), pose->position.z};
    }
    const auto* name = std::get_if<std::string>(&target);
    return name ? assets.fixedPlaceOf(*name) : std::nullopt;
}

/// It follows a target that is an entity.
void moveFocus(const Assets& assets, World& world, const Target& target, const Place& place,
               EventSink& events) {
    const EntityId followed = assets.entityOf(target);
    events.emit(EventKind::Order, {},
                followed ? Because(Why::FocusFollows, followed)
                         : Because(Why::FocusMoved, {}, glm::distance(world.lod.focus.at, place.at)));
    world.lod.focus = {place.at, followed};
}

}  // namespace

void carryOut(const Assets& assets, World& world, const Command& command, CrowdStepper& crowds,
              const Workers& workers, EventSink& events) {
    const EntityId actor = assets.idOf(command.actor).value_or(EntityId());
    const std::optional<Place> target = placeOfTarget(assets, world, command.target);
    if (!target && needsTarget(command.action)) {
        events.emit(EventKind::Refusal, actor, Why::TargetAbsent);
    } else if (command.action == Action::Focus) {
        moveFocus(assets, world, command.target, *target, events);
    } else if (command.action == Action::Adapter) {
        world.physics.adapter = command.adapter;
        constexpr std::array kReasons{Why::UsesBullet, Why::UsesNullAdapter, Why::UsesGameAdapter};
        events.emit(EventKind::Order, {}, kReasons.at(static_cast<std::size_t>(command.adapter)));
    } else if (isForRoads(command.action)) {
        orderRoads(assets.map, world, command, target.value_or(Place{}), events);
    } else if (command.action == Action::Tune) {
        tune(world, command, events);
    } else if (isForBuilding(command.action)) {
        crowds.carryOutForBuilding(world, command, events);
    } else if (isForWorld(command.action)) {
        world.people.boundaryMode = command.action == Action::BoundaryOn;
        events.emit(EventKind::Order, {}, world.people.boundaryMode ? Why::BoundaryOn : Why::BoundaryOff);
    } else if (actor.kind() == EntityKind::Ped) {
        orderPed(assets, peopleOf(assets, world, events), workers, actor, command, target.value_or(Place{}));
    } else if (const Vehicle* vehicle = world.findVehicle(actor)) {
        orderVehicle(assets, world, world.slotOf(*vehicle), command, target.value_or(Place{}), events);
    } else if (actor.kind() != EntityKind::Crowd && !poseOf(assets, world, actor)) {
        events.emit(EventKind::Refusal, actor, Why::ActorAbsent);
    } else if (!crowds.carryOut(world, actor, command, target.value_or(Place{}), events)) {
        events.emit(EventKind::Refusal, actor, Why::OrderNotForIt);
    }
}

}  // namespace backlot
