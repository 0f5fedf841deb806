#include "core/driving/missions/mission_board.h"

namespace backlot {
namespace {

bool holdsSlot(Fleet fleet, const Mission& mission) {
    const Vehicle& vehicle = fleet.vehicles[mission.slot];
    std::int32_t index = vehicle.id == mission.who ? vehicle.tasks : -1;
    while (index >= 0 && fleet.tasks.stacks[index].owner.tag != mission.tag) {
        index = fleet.tasks.stacks[index].below;
    }
    return index >= 0;
}

}  // namespace

void beginMission(DrivingState& state, const Mission& mission) {
    std::erase_if(state.missions, [&](const Mission& old) { return old.slot == mission.slot; });
    state.missions.insert(std::ranges::lower_bound(state.missions, mission.slot, {}, &Mission::slot),
                          mission);
}

const Mission* missionOf(const DrivingState& state, std::uint32_t slot) {
    const auto found = std::ranges::lower_bound(state.missions, slot, {}, &Mission::slot);
    return found != state.missions.end() && found->slot == slot ? &*found : nullptr;
}

void settleMissions(Fleet fleet) {
    for (const Mission& mission : fleet.state.missions) {
        if (Vehicle& vehicle = fleet.vehicles[mission.slot]; vehicle.id == mission.who) {
            vehicle.siren = fleet.state.cabs[mission.slot].sirenOrdered ||
                            (mission.resolve.siren && holdsSlot(fleet, mission));
        }
    }
    std::erase_if(fleet.state.missions, [&](const Mission& mission) { return !holdsSlot(fleet, mission); });
}

std::vector<Briefing> briefMissions(DrivingState& state, const Senses& senses) {
    std::vector<Briefing> briefings;
    briefings.reserve(state.missions.size());
    for (Mission& mission : state.missions) {
        std::optional<Quarry> quarry = mission.target ? senses.quarryOf(mission) : std::nullopt;
        mission.quarry = quarry ? quarry->id : EntityId();
        briefings.push_back(
            {mission.who, mission.resolve.role, mission.resolve.seesQuarry, std::move(quarry)});
    }
    return briefings;
}

}  // namespace backlot
