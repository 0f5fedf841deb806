#pragma once

#include "core/crowd/group_views.h"
#include "core/events/event.h"

// Units of different teams turn to each other, and strike.

namespace backlot::crowd {

/// Frames between a unit's looks for an enemy, and so between its blows. Groups take turns.
inline constexpr Frame kStrikeEvery = 5;

/// m; the longest sight of a crowd that has an enemy to fight, or 0 if there is no battle.
float sightInBattle(const CrowdState& state);

/// The units whose turn it is choose their enemies and strike them. The terrain must hold each tile in their
/// sight. It changes states, aims and health, and no view.
void fight(CrowdState& state, Frame frame, const GroupViews& views, const Terrain& terrain,
           const Workers& workers, EventSink& events);

/// Takes away the units that have no health left.
void removeFallen(CrowdState& state, EventSink& events);

}  // namespace backlot::crowd
