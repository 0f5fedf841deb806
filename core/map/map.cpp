#include "core/map/map.h"

#include <fmt/core.h>

namespace backlot {

double Map::laneKm() const {
    double metres = 0;
    for (const Lane& lane : lanes) {
        const bool goesOn = lane.isTurn() && junctions[lane.junction].kind == JunctionKind::Joint;
        metres += !lane.isTurn() || goesOn ? lane.length : 0;
    }
    return metres / 1000;
}

std::size_t Map::crossingCount() const {
    return std::ranges::count_if(junctions, [](const Junction& junction) {
        return junction.kind == JunctionKind::Crossing || !junction.phases.empty();
    });
}

std::size_t Map::signalCount() const {
    return std::ranges::count_if(junctions,
                                 [](const Junction& junction) { return !junction.phases.empty(); });
}

std::string describeLane(const Map& map, LaneIndex index) {
    if (index < 0 || index >= std::ssize(map.lanes)) {
        return "none";
    }
    const Lane& lane = map.lanes[index];
    const std::string& junction = map.junctions[lane.junction].name;
    if (lane.isTurn()) {
        constexpr std::array kWords{"straight on", "left turn", "right turn", "U-turn"};
        return fmt::format("{} at {}", kWords.at(static_cast<std::size_t>(lane.direction)), junction);
    }
    const Road& road = map.authored.roads[lane.road];
    return fmt::format("{}, lane {} towards {}", road.name.empty() ? road.id : road.name, lane.fromKerb + 1,
                       junction);
}

}  // namespace backlot
