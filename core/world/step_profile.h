#pragma once

#include "core/base/named_enum.h"

#include <array>

namespace backlot {

NAMED_ENUM(Subsystem, Orders, Tiers, Driving, Physics, Peds, Crowd)

/// Milliseconds that the parts of one step took, in the order of Subsystem. No result depends on them.
using StepProfile = std::array<float, static_cast<std::size_t>(Subsystem::Crowd) + 1>;

}  // namespace backlot
