#pragma once

#include "core/world/assets.h"
#include "widgets/viewport/legend.h"

namespace backlot::ui {

/// The colour that stands for a whole crowd: its team's or its rank's where units are coloured so, and else
/// its own.
Colour colourOfCrowd(const CrowdState& units, std::uint32_t crowd, UnitColouring colouring);
Colour colourOfUnit(const CrowdState& units, std::size_t row, UnitColouring colouring);

/// With the number of units of each colour.
Legend legendOf(UnitColouring colouring, const Assets& assets, const CrowdState& units);

}  // namespace backlot::ui
