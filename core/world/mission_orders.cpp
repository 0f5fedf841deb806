#include "core/world/mission_orders.h"

#include "core/driving/manoeuvres/approach.h"
#include "core/driving/manoeuvres/drop_off.h"
#include "core/driving/manoeuvres/park.h"
#include "core/driving/manoeuvres/pull_over.h"
#include "core/driving/missions/mission_board.h"
#include "core/driving/tactics/block.h"
#include "core/driving/tactics/follow.h"
#include "core/driving/tactics/police.h"
#include "core/driving/tactics/pull_alongside.h"
#include "core/driving/tactics/pursue.h"
#include "core/driving/tactics/ram.h"
#include "core/map/solids.h"
#include "core/world/driving_order.h"
#include "core/world/placing.h"

namespace backlot {
namespace {

/// With no heading given, a painted bay decides both place and heading, and else the lane there the heading.
Park parkingAt(const Map& map, const Vehicle& vehicle, const Command& command, const Place& target) {
    constexpr double kBesideLane = 6;  // m
    const Vec3 space = surfaceAt(map, target);
    if (command.heading) {
        return {.space = space, .heading = static_cast<float>(*command.heading)};
    }
    for (const Prop& prop : map.authored.props) {
        const Vec3 size = sizeOf(prop);
        if (prop.kind == PropKind::ParkingBay && std::abs(prop.at.z - space.z) < kOtherFloor &&
            Footprint{prop.at, directionOf(prop.heading), size.x / 2, size.y / 2}.distanceTo(target.at) <=
                0) {
            return {.space = prop.at, .heading = static_cast<float>(prop.heading)};
        }
    }
    const std::vector<LaneSpot> spots = map.strips.spotsNear({target.at, space.z}, kBesideLane);
    const Vec2 facing = spots.empty() ? unitOr(target.at - Vec2(vehicle.position), Vec2(vehicle.forward))
                                      : map.lanes[spots[0].lane].directionAt(spots[0].distance);
    return {.space = space, .heading = static_cast<float>(headingOf(facing))};
}

}  // namespace

double flyingHeight(const VehicleType& type, const Vehicle& vehicle, const Command& command) {
    constexpr double kUnderWay = 2;  // m from the surface
    return command.height.value_or(vehicle.position.z * std::copysign(1.0, type.cruiseHeight) > kUnderWay
                                       ? vehicle.position.z
                                       : type.cruiseHeight);
}

void orderMission(const Assets& assets, World& world, std::uint32_t slot, const Command& command,
                  const Place& target, EventSink& events) {
    const Vehicle& vehicle = world.vehicles[slot];
    const VehicleType& type = assets.setup.vehicleTypes[vehicle.type];
    const EntityId mover = command.action >= Action::Approach ? assets.moverOf(command.target) : EntityId();
    if (isTactic(command.action) && !mover) {
        events.emit(EventKind::Refusal, vehicle.id, Why::TargetIsNoMover);
        return;
    }
    const auto height = static_cast<float>(flyingHeight(type, vehicle, command));
    const double away = glm::distance(Vec2(vehicle.position), target.at);
    const auto begin = [&](auto task, Why reason) {
        task.speed = static_cast<float>(command.speed.value_or(type.topSpeed));
        if (const auto tag =
                DrivingOrder{assets, world, slot, command, events}.give(task, {reason, mover, away})) {
            beginMission(world.driving, {.who = vehicle.id,
                                         .target = mover,
                                         .slot = slot,
                                         .tag = *tag,
                                         .isTactic = isTactic(command.action)});
        }
    };
    const Follow follow{.distance = static_cast<float>(command.distance.value_or(-1)), .height = height};
    switch (command.action) {
    case Action::PullOver:
        return begin(PullOver(), Why::OrderedToPullOver);
    case Action::DropOff:
        return begin(DropOff(), Why::OrderedToDropOff);
    case Action::Park:
        return begin(parkingAt(assets.map, vehicle, command, target), Why::OrderedToPark);
    case Action::Approach:
        return begin(Approach{.target = {target.at, target.z.value_or(0)},
                              .targetHasHeight = target.z.has_value() && !mover},
                     Why::OrderedToApproach);
    case Action::Follow:
        return begin(follow, Why::OrderedToFollow);
    case Action::Pursue:
        return type.hasWheels() ? begin(Pursue(), Why::OrderedToPursue) : begin(follow, Why::OrderedToFollow);
    case Action::Ram:
        return begin(Ram(), Why::OrderedToRam);
    case Action::Block:
        return begin(Block(), Why::OrderedToBlock);
    case Action::PullAlongside:
        return begin(PullAlongside{.offset = command.offset.value_or(Vec2(0)),
                                   .hasOffset = command.offset.has_value()},
                     Why::OrderedAlongside);
    default:
        return begin(Police{.height = height, .siren = command.siren}, Why::OrderedToPolice);
    }
}

}  // namespace backlot
