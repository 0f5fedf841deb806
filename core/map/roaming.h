#pragma once

#include "core/map/map.h"

namespace backlot {

/// Keeps `roams` only where a size can go on for ever or reach an exit, and takes it from the turns into
/// pockets that have no way out, in which all wandering traffic would end up.
void pruneRoaming(Map& map, SizeClass size);

}  // namespace backlot
