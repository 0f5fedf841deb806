#pragma once

#include "core/base/named_enum.h"

namespace backlot::ui {

NAMED_ENUM(Overlay, Tiers, Shapes, Contacts, Wheels, DoorApproach, Routes, Avoidance, Reservations, Regions,
           Congestion)

}  // namespace backlot::ui
