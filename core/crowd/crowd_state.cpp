#include "core/crowd/crowd_state.h"

namespace backlot {

std::optional<std::size_t> CrowdState::rowOf(EntityId unit) const {
    for (std::size_t row = 0; row < size(); ++row) {
        if (idAt(row) == unit) {
            return row;
        }
    }
    return std::nullopt;
}

std::optional<Vec3> CrowdState::centreOf(std::size_t crowdIndex) const {
    Vec3 sum(0);
    for (std::size_t row = 0; row < size(); ++row) {
        if (crowd[row] == crowdIndex) {
            sum += positionAt(row);
        }
    }
    const double units = crowds[crowdIndex].units;
    return units > 0 ? std::optional(sum / units) : std::nullopt;
}

void CrowdState::listTables(Tables& tables) {
    tables.add("crowd_tuning", tuning);
    tables.add("crowds", crowds);
    tables.add("flows", flows);
    tables.add("flow_sources", flowSources);
    tables.add("flow_jams", flowJams);
    tables.add("flow_coming_jams", comingJams);
    tables.add("unit_group_ends", groupEnds);
    forEachColumn([&](std::string_view name, auto& column, Unit unit, std::string_view help) {
        tables.add(name, column, unit, help);
    });
}

}  // namespace backlot
