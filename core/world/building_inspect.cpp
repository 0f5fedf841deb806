#include "core/world/building_inspect.h"

namespace backlot {

std::vector<Snapshot> inspectBuilding(const Assets& assets, const World& world, std::int32_t building) {
    const Building& authored = assets.map.authored.buildings[building];
    const Site* site = world.crowd.siteOf(building);
    Snapshot snapshot{"building"};
    snapshot.add("state", Keyword{keyOf(site != nullptr ? site->state : SiteState::Standing)},
                 "Whether it stands");
    snapshot.add("team", std::int64_t{authored.team}, "The team whose base it is; 0 if it is none");
    snapshot.add("health", authored.team != 0 && site != nullptr ? Value(double{site->health}) : Value(),
                 "Damage that it can still take from other teams");
    snapshot.add("height", authored.height, Unit::Metres, "Above its floor, when it stands");
    return {snapshot};
}

Because buildingReason(const World& world, std::int32_t building) {
    const Site* site = world.crowd.siteOf(building);
    return site != nullptr ? site->because : Why::BuildingStands;
}

}  // namespace backlot
