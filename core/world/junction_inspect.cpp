#include "core/world/junction_inspect.h"

#include <fmt/core.h>

namespace backlot {

std::vector<Snapshot> inspectJunction(const Assets& assets, const World& world, std::int32_t index) {
    const Junction& junction = assets.map.junctions[index];
    Snapshot layout{"junction"};
    layout.add("kind", Keyword{keyOf(junction.kind)},
               "A crossing, a joint of two roads, a dead end, or the map's edge");
    layout.add("control", Keyword{keyOf(junction.control)}, "How right of way is decided");
    layout.add("arms", std::int64_t{std::ssize(junction.arms)}, "Roads that meet here");
    layout.add("turns", std::int64_t{junction.turnCount},
               "Paths from a lane that arrives to one that leaves");
    layout.add("inner_roads", std::int64_t{std::ssize(junction.innerRoads)},
               "Links too short to hold a car, which lie inside it");

    Snapshot signals{"signals"};
    for (std::size_t group = 0; group < junction.phases.size(); ++group) {
        const Signal signal = junction.signalAt(static_cast<std::uint8_t>(group), world.frame);
        signals.add(fmt::format("group_{}", group + 1), Keyword{keyOf(signal)},
                    "The light for one set of arms");
        signals.add(fmt::format("group_{}_green", group + 1), secondsOf(junction.phases[group].green),
                    Unit::Seconds, "Length of its green");
    }
    Snapshot leases{"leases"};
    for (const Lease& lease : world.driving.leases) {
        if (assets.map.lanes[lease.turn].junction == index) {
            const std::size_t number = leases.entries.size() / 2 + 1;
            leases.add(fmt::format("holder_{}", number), lease.owner,
                       "A vehicle with leave to drive a turn here");
            leases.add(fmt::format("turn_{}", number), std::int64_t{lease.turn}, Unit::Lane, "Its turn");
        }
    }
    layout.add("held_turns", std::int64_t{std::ssize(leases.entries) / 2},
               "Vehicles that have leave to cross now");
    std::vector<Snapshot> snapshots{layout, signals, leases};
    std::erase_if(snapshots, [](const Snapshot& snapshot) { return snapshot.entries.empty(); });
    return snapshots;
}

std::string junctionStatus(const Assets& assets, const World& world, std::int32_t index) {
    const Junction& junction = assets.map.junctions[index];
    if (junction.arms.size() < 2) {
        return junction.kind == JunctionKind::Edge ? "is an edge of the map, where traffic leaves and enters"
                                                   : "is a dead end, where traffic turns round";
    }
    constexpr std::array kControls{"no control", "signals", "a main road", "an all-way stop", "no control"};
    const auto held = std::ranges::count(world.driving.leases, index, [&](const Lease& lease) {
        return assets.map.lanes[lease.turn].junction;
    });
    return fmt::format("joins {} roads with {}; {} {} leave to cross", junction.arms.size(),
                       kControls.at(static_cast<std::size_t>(junction.control)), held,
                       held == 1 ? "vehicle has" : "vehicles have");
}

}  // namespace backlot
