#pragma once

#include "core/base/maths.h"

#include <glm/common.hpp>

// Numbers go into files with no more digits than mean anything. Adding zero turns -0 into 0.

namespace backlot {

template <class Metres>
Metres toCentimetre(Metres value) {
    return glm::round(value * 100.0) / 100.0 + 0.0;
}

template <class Metres>
Metres toTenthOfMillimetre(Metres value) {
    return glm::round(value * 1e4) / 1e4 + 0.0;
}

}  // namespace backlot
