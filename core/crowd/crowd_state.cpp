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

const Site* CrowdState::siteOf(std::int32_t building) const {
    const auto found = std::ranges::lower_bound(sites, building, {}, &Site::building);
    return found != sites.end() && found->building == building ? &*found : nullptr;
}

bool CrowdState::stands(std::int32_t building) const {
    const Site* site = siteOf(building);
    return site == nullptr || site->state == SiteState::Standing;
}

void CrowdState::listTables(Tables& tables) {
    tables.add("crowd_tuning", tuning);
    tables.add("crowds", crowds);
    tables.add("sites", sites);
    tables.add("flows", flows);
    tables.add("flow_plans", presentKeys.plans);
    tables.add("flow_sources", presentKeys.sources);
    tables.add("flow_clearings", presentKeys.clearings);
    tables.add("flow_sectors", presentKeys.sectors);
    tables.add("flow_jams", presentKeys.jams);
    tables.add("flow_coming_plans", comingKeys.plans);
    tables.add("flow_coming_sources", comingKeys.sources);
    tables.add("flow_coming_clearings", comingKeys.clearings);
    tables.add("flow_coming_sectors", comingKeys.sectors);
    tables.add("flow_coming_jams", comingKeys.jams);
    tables.add("unit_group_ends", groupEnds);
    forEachColumn([&](std::string_view name, auto& column, Unit unit, std::string_view help) {
        tables.add(name, column, unit, help);
    });
}

}  // namespace backlot
