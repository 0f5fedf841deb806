#pragma once

#include "core/base/named_enum.h"

namespace backlot {

NAMED_ENUM(SirenPolicy,
           Auto,    // While it is after someone.
           Always,  // Even while it cruises.
           Never)   // It only follows, and keeps to the rules of the road.

}  // namespace backlot
