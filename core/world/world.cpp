#include "core/world/world.h"

namespace backlot {
Tables tablesToRead(const World& world) {
    return const_cast<World&>(world).tables();
}

Tables World::tables() {
    Tables list;
    list.add("frame", frame, Unit::Frame);
    list.add("vehicles", vehicles);
    tasks.listTables(list);
    driving.listTables(list);
    people.listTables(list);
    physics.listTables(list);
    lod.listTables(list);
    crowd.listTables(list);
    return list;
}

const Vehicle* World::findVehicle(EntityId id) const {
    const auto found = std::ranges::find(vehicles, id, &Vehicle::id);
    return id && found != vehicles.end() ? &*found : nullptr;
}

const Trailer* World::findTrailer(EntityId id) const {
    const auto found = std::ranges::find(driving.trailers, id, &Trailer::id);
    return found != driving.trailers.end() ? &*found : nullptr;
}

std::array<int, 3> World::tierCounts() const {
    std::array<int, 3> counts{};
    for (const Vehicle& vehicle : vehicles) {
        counts.at(static_cast<std::size_t>(vehicle.tier)) += vehicle.id ? 1 : 0;
    }
    return counts;
}

Hash hashOf(const World& world) {
    return hashTables(tablesToRead(world));
}

std::size_t bytesIn(const World& world) {
    return bytesIn(tablesToRead(world));
}

std::optional<Difference> firstDifference(const World& a, const World& b) {
    return firstDifference(tablesToRead(a), tablesToRead(b));
}

std::vector<std::byte> saveWorld(const World& world) {
    return saveTables(tablesToRead(world));
}

Result<World> loadWorld(std::span<const std::byte> saved) {
    World world;
    return loadTables(world.tables(), saved).map([&] { return std::move(world); });
}

}  // namespace backlot
