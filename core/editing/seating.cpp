#include "core/editing/seating.h"

namespace backlot::edit {
namespace {

VehicleType typeOf(const Scene& scene, const VehicleSetup& vehicle) {
    const VehicleType* type = scene.setup.typeOf(vehicle);
    return type == nullptr ? VehicleType() : *type;
}

void leave(VehicleSetup& vehicle, const std::string& ped) {
    vehicle.driver = vehicle.driver == ped ? "" : vehicle.driver;
    std::erase(vehicle.passengers, ped);
}

void standBeside(Scene& scene, const VehicleSetup& vehicle, const std::string& id) {
    if (PedSetup* ped = findById(scene.setup.peds, id)) {
        ped->at = placeBeside(scene, vehicle, id);
    }
}

}  // namespace

int seatCountOf(const Scene& scene, const VehicleSetup& vehicle) {
    return typeOf(scene, vehicle).layout.seatCount();
}

std::vector<std::string> occupantsOf(const VehicleSetup& vehicle) {
    std::vector<std::string> occupants = vehicle.passengers;
    if (!vehicle.driver.empty()) {
        occupants.insert(occupants.begin(), vehicle.driver);
    }
    return occupants;
}

const VehicleSetup* vehicleSeating(const Scene& scene, std::string_view ped) {
    const auto found = std::ranges::find_if(scene.setup.vehicles, [&](const VehicleSetup& vehicle) {
        return vehicle.driver == ped || std::ranges::count(vehicle.passengers, ped) > 0;
    });
    return found == scene.setup.vehicles.end() ? nullptr : &*found;
}

std::optional<int> firstFreeSeat(const Scene& scene, const VehicleSetup& vehicle) {
    const int seat = vehicle.driver.empty() ? 0 : static_cast<int>(vehicle.passengers.size()) + 1;
    return seat < seatCountOf(scene, vehicle) ? std::optional(seat) : std::nullopt;
}

Place placeBeside(const Scene& scene, const VehicleSetup& vehicle, std::string_view ped) {
    constexpr double kApart = 0.8;  // m from the bodywork, and from each other
    const VehicleType type = typeOf(scene, vehicle);
    const std::vector<std::string> occupants = occupantsOf(vehicle);
    const auto inLine = static_cast<double>(std::ranges::find(occupants, ped) - occupants.begin());
    const Vec2 forward = directionOf(vehicle.heading);
    const Vec2 toKerb = leftOf(forward) * (scene.setup.map.driveOn == DrivingSide::Right ? -1.0 : 1.0);
    return {tidied(vehicle.at.at + toKerb * (type.width / 2 + kApart) +
                   forward * (type.length / 4 - inLine * kApart)),
            vehicle.at.z};
}

void seatPed(Scene& scene, const std::string& ped, const std::string& vehicle, int seat) {
    VehicleSetup& into = *findById(scene.setup.vehicles, vehicle);
    unseatPed(scene, ped);
    findById(scene.setup.peds, ped)->at.reset();
    if (seat > std::ssize(into.passengers)) {
        into.passengers.push_back(ped);
        return;
    }
    std::string& holder = seat == 0 ? into.driver : into.passengers[seat - 1];
    standBeside(scene, into, holder);
    holder = ped;
}

void unseatPed(Scene& scene, const std::string& ped) {
    if (const VehicleSetup* vehicle = vehicleSeating(scene, ped)) {
        standBeside(scene, *vehicle, ped);
        leave(scene.setup.vehicles[vehicle - scene.setup.vehicles.data()], ped);
    }
}

void tidySeats(Scene& scene) {
    for (VehicleSetup& vehicle : scene.setup.vehicles) {
        for (const std::string& ped : occupantsOf(vehicle)) {
            if (!findById(scene.setup.peds, ped)) {
                leave(vehicle, ped);
            }
        }
        while (!vehicle.passengers.empty() && std::ssize(vehicle.passengers) >= seatCountOf(scene, vehicle)) {
            standBeside(scene, vehicle, vehicle.passengers.back());
            vehicle.passengers.pop_back();
        }
    }
}

std::string addPed(Scene& scene, PedSetup ped) {
    ped.id = IdMaker(scene).next("ped");
    return scene.setup.peds.emplace_back(std::move(ped)).id;
}

}  // namespace backlot::edit
