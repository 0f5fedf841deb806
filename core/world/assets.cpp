#include "core/world/assets.h"

#include "core/actors/vehicle.h"
#include "core/crowd/crowd_records.h"
#include "core/map/level/level_navmesh.h"
#include "core/peds/ped.h"
#include "core/world/made_peds.h"
#include "core/world/scenery_inspect.h"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <utility>

namespace backlot {
namespace {

constexpr std::string_view kAmbientName = "traffic";

template <class Item>
Result<> nameAll(Assets& assets, const std::vector<Item>& items, EntityKind kind, std::string_view list) {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        const bool reserved = items[i].id == kAmbientName && kind == EntityKind::Crowd;
        if (reserved || !assets.ids.emplace(items[i].id, EntityId(kind, 0, i)).second) {
            return failure(fmt::format("{}[{}].id", list, i),
                           fmt::format("\"{}\" {}", items[i].id,
                                       reserved ? "names the ambient vehicles" : "is used twice"));
        }
    }
    return {};
}

Result<> checkOccupants(const Assets& assets) {
    std::set<std::string_view> seated;
    for (std::size_t i = 0; i < assets.setup.vehicles.size(); ++i) {
        const VehicleSetup& vehicle = assets.setup.vehicles[i];
        const int seats = assets.setup.typeOf(vehicle)->layout.seatCount();
        for (int seat = 0; seat <= std::ssize(vehicle.passengers); ++seat) {
            const std::string& name = seat == 0 ? vehicle.driver : vehicle.passengers[seat - 1];
            const std::string place = seat == 0 ? fmt::format("vehicles[{}].driver", i)
                                                : fmt::format("vehicles[{}].passengers[{}]", i, seat - 1);
            if (name.empty()) {
                continue;
            }
            if (const auto found = assets.ids.find(name);
                found == assets.ids.end() || found->second.kind() != EntityKind::Ped) {
                return failure(place, fmt::format("there is no ped named \"{}\"", name));
            }
            if (seat >= seats) {
                return failure(place,
                               fmt::format("there is no seat for \"{}\": a {} has {}, with the driver's",
                                           name, vehicle.type, seats));
            }
            if (!seated.insert(name).second) {
                return failure(place, fmt::format("\"{}\" already has a seat", name));
            }
        }
    }
    return {};
}

/// Where the scene puts a ped, or the vehicle that seats it.
std::optional<Place> startOf(const Setup& setup, const PedSetup& ped) {
    for (const VehicleSetup& vehicle : setup.vehicles) {
        if (vehicle.driver == ped.id || std::ranges::count(vehicle.passengers, ped.id) > 0) {
            return vehicle.at;
        }
    }
    return ped.at;
}

Result<> checkSetup(const Assets& assets) {
    const Setup& setup = assets.setup;
    for (std::size_t i = 0; i < setup.vehicles.size(); ++i) {
        if (setup.typeOf(setup.vehicles[i]) == nullptr) {
            return failure(fmt::format("vehicles[{}].type", i),
                           fmt::format("there is no vehicle type \"{}\"", setup.vehicles[i].type));
        }
    }
    for (std::size_t i = 0; i < setup.crowds.size(); ++i) {
        const CrowdSetup& crowd = setup.crowds[i];
        if (!crowd.type.empty() && !setup.findUnitType(crowd.type)) {
            return failure(fmt::format("crowds[{}].type", i),
                           fmt::format("there is no unit type \"{}\"", crowd.type));
        }
        if (!crowd.base.empty() && !assets.buildingNamed(crowd.base)) {
            return failure(fmt::format("crowds[{}].base", i),
                           fmt::format("there is no building named \"{}\"", crowd.base));
        }
    }
    if (setup.trafficCount > 0 && setup.vehicleTypes.empty()) {
        return failure("traffic", "there are no vehicle types");
    }
    for (std::size_t i = 0; i < setup.script.size(); ++i) {
        const Command& order = setup.script[i];
        if (!isForWorld(order.action) && !assets.idOf(order.actor)) {
            return failure(fmt::format("script[{}].actor", i),
                           fmt::format("there is nobody named \"{}\"", order.actor));
        }
        if (!order.vehicle.empty() && !assets.idOf(order.vehicle)) {
            return failure(fmt::format("script[{}].vehicle", i),
                           fmt::format("there is no vehicle named \"{}\"", order.vehicle));
        }
        const auto* name = std::get_if<std::string>(&order.target);
        if (name && !assets.idOf(*name) && !assets.fixedPlaceOf(*name)) {
            return failure(fmt::format("script[{}].target", i),
                           fmt::format("there is nothing named \"{}\"", *name));
        }
    }
    return checkOccupants(assets);
}

Result<Vec2> focusOf(const Assets& assets) {
    const Setup& setup = assets.setup;
    if (const auto* place = std::get_if<Place>(&setup.focus)) {
        return place->at;
    }
    const auto* name = std::get_if<std::string>(&setup.focus);
    if (!name) {
        return assets.map.bounds.centre();
    }
    const EntityId followed = assets.idOf(*name).value_or(EntityId());
    if (followed.kind() == EntityKind::Vehicle && followed.source() == kPlacedVehicles) {
        return setup.vehicles[followed.serial()].at.at;
    }
    if (followed.kind() == EntityKind::Crowd && !setup.crowds[followed.serial()].area.empty()) {
        return boundsOf(setup.crowds[followed.serial()].area).centre();
    }
    const bool isPed = followed.kind() == EntityKind::Ped && followed.source() == kNamedPeds;
    if (const auto place =
            isPed ? startOf(setup, setup.peds[followed.serial()]) : assets.fixedPlaceOf(*name)) {
        return place->at;
    }
    if (followed) {
        return assets.map.bounds.centre();
    }
    return failure("focus.follow", fmt::format("there is nothing named \"{}\"", *name));
}

}  // namespace

std::string Assets::nameOf(EntityId entity) const {
    switch (entity.kind()) {
    case EntityKind::Vehicle:
        return entity.source() == kPlacedVehicles ? setup.vehicles.at(entity.serial()).id
                                                  : fmt::format("{}#{}", kAmbientName, entity.serial());
    case EntityKind::Trailer:
        return nameOf(entity.as(EntityKind::Vehicle)) + std::string(kTrailerEnding);
    case EntityKind::Ped: {
        if (entity.source() == kNamedPeds) {
            return setup.peds.at(entity.serial()).id;
        }
        const MadePed made = MadePed::of(entity);
        return MadePedName{nameOf(made.vehicle), made.stranger, made.number}.text();
    }
    case EntityKind::Unit:
        return fmt::format("{}#{}", setup.crowds.at(entity.source()).id, entity.serial());
    case EntityKind::Crowd:
        return setup.crowds.at(entity.serial()).id;
    case EntityKind::Junction:
        return map.junctions.at(entity.serial()).name;
    case EntityKind::Building:
        return map.authored.buildings.at(entity.serial()).id;
    case EntityKind::Wall:
        return map.authored.walls.at(entity.serial()).id;
    case EntityKind::Prop:
        return map.authored.props.at(entity.serial()).id;
    case EntityKind::None:
        break;
    }
    return "the world";
}

std::optional<EntityId> Assets::idOf(std::string_view name) const {
    if (const auto found = ids.find(name); found != ids.end()) {
        return found->second;
    }
    if (name.ends_with(kTrailerEnding)) {
        const std::optional<EntityId> tractor = idOf(name.substr(0, name.size() - kTrailerEnding.size()));
        return tractor && tractor->kind() == EntityKind::Vehicle
                   ? std::optional(tractor->as(EntityKind::Trailer))
                   : std::nullopt;
    }
    if (const std::optional<MadePedName> made = MadePedName::parse(name)) {
        const std::optional<EntityId> vehicle = idOf(made->vehicle);
        return vehicle && vehicle->kind() == EntityKind::Vehicle
                   ? std::optional(MadePed{*vehicle, made->stranger, made->number}.id())
                   : std::nullopt;
    }
    const std::size_t mark = name.rfind('#');
    if (mark == std::string_view::npos) {
        return std::nullopt;
    }
    std::uint32_t serial = 0;
    const char* last = name.data() + name.size();
    if (const auto [end, error] = std::from_chars(name.data() + mark + 1, last, serial);
        error != std::errc() || end != last) {
        return std::nullopt;
    }
    if (name.substr(0, mark) == kAmbientName) {
        return EntityId(EntityKind::Vehicle, kAmbientVehicles, serial);
    }
    const auto crowd = ids.find(name.substr(0, mark));
    if (crowd == ids.end() || crowd->second.kind() != EntityKind::Crowd) {
        return std::nullopt;
    }
    return EntityId(EntityKind::Unit, crowd->second.serial(), serial);
}

EntityId Assets::entityOf(const Target& target) const {
    const auto* name = std::get_if<std::string>(&target);
    return name ? idOf(*name).value_or(EntityId()) : EntityId();
}

EntityId Assets::moverOf(const Target& target) const {
    const EntityId named = entityOf(target);
    return named.isFixed() ? EntityId() : named;
}

std::optional<std::int32_t> Assets::buildingNamed(std::string_view name) const {
    const std::vector<Building>& buildings = map.authored.buildings;
    const auto found = std::ranges::find(buildings, name, &Building::id);
    return found != buildings.end() ? std::optional(static_cast<std::int32_t>(found - buildings.begin()))
                                    : std::nullopt;
}

std::optional<Place> Assets::fixedPlaceOf(std::string_view name) const {
    const AuthoredMap& authored = map.authored;
    if (const std::optional<std::int32_t> building = buildingNamed(name)) {
        return Place{boundsOf(authored.buildings[*building].outline).centre()};
    }
    if (const auto node = std::ranges::find(authored.nodes, name, &Node::id); node != authored.nodes.end()) {
        return Place{Vec2(node->at), node->at.z};
    }
    const std::optional<Vec3> scenery = placeOfScenery(authored, idOf(name).value_or(EntityId()));
    return scenery ? std::optional(Place{Vec2(*scenery), scenery->z}) : std::nullopt;
}

Result<std::shared_ptr<const Assets>> compileAssets(Setup setup, const Workers& workers, Progress& progress,
                                                    const std::filesystem::path& cacheFolder) {
    progress.report("Building lanes and junctions", 0);
    Result<Map> map = compileMap(std::exchange(setup.map, {}), workers);
    if (!map || progress.cancelled()) {
        return map ? failure("", kCancelled) : failure(map.error());
    }
    auto assets = std::make_shared<Assets>(Assets{.setup = std::move(setup), .map = std::move(*map)});
    assets->level = std::make_shared<LevelNavMesh>(assets->map, cacheFolder);

    if (assets->map.authored.driveOn == DrivingSide::Left) {
        for (VehicleType& type : assets->setup.vehicleTypes) {
            type.layout.mirror();
        }
    }

    const Result<> named =
        nameAll(*assets, assets->setup.vehicles, EntityKind::Vehicle, "vehicles")
            .and_then([&] { return nameAll(*assets, assets->setup.peds, EntityKind::Ped, "peds"); })
            .and_then([&] { return nameAll(*assets, assets->setup.crowds, EntityKind::Crowd, "crowds"); });
    // A part of the map may share its id with what comes before it here, which then keeps the name.
    for (std::uint32_t i = 0; i < assets->map.junctions.size(); ++i) {
        assets->ids.emplace(assets->map.junctions[i].name, EntityId(EntityKind::Junction, 0, i));
    }
    const auto nameParts = [&](const auto& parts, EntityKind kind) {
        for (std::uint32_t i = 0; i < parts.size(); ++i) {
            assets->ids.emplace(parts[i].id, EntityId(kind, 0, i));
        }
    };
    nameParts(assets->map.authored.buildings, EntityKind::Building);
    nameParts(assets->map.authored.walls, EntityKind::Wall);
    nameParts(assets->map.authored.props, EntityKind::Prop);
    const Result<Vec2> focus =
        named.and_then([&] { return checkSetup(*assets); }).and_then([&] { return focusOf(*assets); });
    if (!focus) {
        return failure(focus.error());
    }
    assets->focus = *focus;
    std::ranges::stable_sort(assets->setup.script, {}, &Command::frame);
    return assets;
}

}  // namespace backlot
