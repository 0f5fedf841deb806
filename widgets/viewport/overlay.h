#pragma once

#include "core/base/named_enum.h"

namespace backlot::ui {

NAMED_ENUM(Overlay, Tiers, Shapes, Contacts, Wheels, DoorApproach, Routes, Avoidance, Reservations, Regions,
           Congestion, Flow, Density)

/// What the colour of a unit stands for.
NAMED_ENUM(UnitColouring, Crowd, Team, Rank, Congestion, State, Health)

}  // namespace backlot::ui
