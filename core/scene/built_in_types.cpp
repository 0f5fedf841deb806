#include "core/scene/built_in_types.h"

#include "core/map/sweep.h"

#include <nlohmann/json.hpp>

namespace backlot {
namespace {

Layout layoutNamed(const std::string& name, double width) {
    constexpr const char* kText =
#include "embedded/seat_layouts.inc"
        ;
    static const nlohmann::json layouts = nlohmann::json::parse(kText);
    const nlohmann::json& entry = layouts.at(name);
    Layout layout{.aisle = entry.value("aisle", false)};
    for (const nlohmann::json& seat : entry.at("seats")) {
        layout.seats.emplace_back(seat.at(0).get<double>(), seat.at(1).get<double>());
    }
    // An aisle joins every door and every seat.
    const SeatSet joined = layout.aisle ? ~SeatSet{0} : 0;
    layout.links.assign(layout.seats.size(), joined);
    for (const auto& [a, b] : entry.value("links", std::vector<std::pair<int, int>>())) {
        layout.links.at(a) |= 1U << b;
        layout.links.at(b) |= 1U << a;
    }
    for (const nlohmann::json& door : entry.at("doors")) {
        const DoorPlace place = enumFromKey<DoorPlace>(door.at("place").get<std::string>()).value();
        DoorPlan& plan = layout.doors.emplace_back(
            DoorPlan{place,
                     {door.at("front").get<double>(), indexOf(place) % 2 == 0 ? width / 2 : -width / 2},
                     door.at("length").get<double>(),
                     door.at("swing").get<double>(),
                     joined});
        for (const int seat : door.value("seats", std::vector<int>())) {
            plan.seats |= 1U << seat;
        }
    }
    return layout;
}

}  // namespace

std::vector<VehicleType> builtInVehicleTypes() {
    constexpr const char* kText =
#include "embedded/vehicle_types.inc"
        ;
    std::vector<VehicleType> types;
    for (const nlohmann::json& entry : nlohmann::json::parse(kText)) {
        const auto number = [&](const char* key) { return entry.at(key).get<double>(); };
        const auto single = [&](const char* key) { return entry.at(key).get<float>(); };
        types.push_back({
            .name = entry.at("name").get<std::string>(),
            .length = number("length"),
            .width = number("width"),
            .height = number("height"),
            .wheelbase = number("wheelbase"),
            .overhang = number("overhang"),
            .topSpeed = number("top_speed"),
            .acceleration = number("acceleration"),
            .trafficShare = number("traffic_share"),
            .size = sizeClassOf(number("length"), number("width")),
            .police = entry.value("police", false),
            .carriesFares = entry.value("carries_fares", false),
            .handling = {single("mass"), single("traction"), single("brake_force"), single("lock"),
                         static_cast<std::uint32_t>(types.size() + 1)},
            .layout = entry.contains("layout") ? layoutNamed(entry.at("layout"), number("width")) : Layout(),
            .towed = entry.value("towed", false),
            .hitch = entry.value("hitch", 0.0),
            .craft = enumFromKey<Craft>(entry.value("craft", "car")).value(),
            .cruiseHeight = entry.value("cruise_height", 0.0),
            .climbRate = entry.value("climb_rate", 0.0),
        });
        // A trailer stands before what tows it.
        if (entry.contains("trailer")) {
            VehicleType& tractor = types.back();
            const auto trailer =
                std::ranges::find(types, entry.at("trailer").get<std::string>(), &VehicleType::name);
            tractor.trailer = static_cast<std::int32_t>(trailer - types.begin());
            tractor.towedLength = trailer->tail() - (tractor.length / 2 + tractor.hitchAhead());
        }
    }
    return types;
}

std::vector<UnitType> builtInUnitTypes() {
    constexpr const char* kText =
#include "embedded/unit_types.inc"
        ;
    std::vector<UnitType> types;
    for (const nlohmann::json& entry : nlohmann::json::parse(kText)) {
        types.push_back({.id = entry.at("id"),
                         .radius = entry.at("radius"),
                         .speed = entry.at("speed"),
                         .rank = entry.at("rank"),
                         .health = entry.at("health"),
                         .damage = entry.at("damage"),
                         .range = entry.at("range"),
                         .sight = entry.at("sight")});
    }
    return types;
}

}  // namespace backlot
