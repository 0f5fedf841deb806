#pragma once

#include "core/base/footprint.h"
#include "core/crowd/crowd_state.h"
#include "core/events/event.h"
#include "core/map/authored_map.h"

// Buildings that rise and fall during a run.

namespace backlot::crowd {

/// Fills a state that has no sites.
void openSites(CrowdState& state, std::span<const Building> buildings);

/// Those that do not stand, in rising order.
std::vector<std::int32_t> absentBuildings(const CrowdState& state);

/// The rectangle along its longest wall that holds a building.
Footprint plotOf(const Building& building);

void raiseBuilding(CrowdState& state, std::int32_t index, const Building& building, EventSink& events);
void demolishBuilding(CrowdState& state, std::int32_t index, EventSink& events);

/// Lets each rising building stand once its plot is empty. Adds the plots of the rest to `keptClear`.
void finishRising(CrowdState& state, std::span<const Building> buildings, std::vector<Footprint>& keptClear,
                  EventSink& events);

/// `by` is a crowd. The building must be a base.
void damageBase(CrowdState& state, std::int32_t index, float damage, EntityId by, EventSink& events);

/// Whether a building is the standing base of an enemy of a team.
bool isEnemyBase(const CrowdState& state, std::int32_t index, std::int32_t team);

}  // namespace backlot::crowd
