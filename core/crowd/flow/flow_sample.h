#pragma once

#include "core/base/maths.h"

namespace backlot {

/// What a crowd's flow field says at one point of one floor.
struct FlowSample {
    Vec3 at{0};
    Vec2f way{0};    ///< A unit vector.
    float toGo = 0;  ///< m, jams aside
    bool gathering = false;
    bool cutOff = false;
};

}  // namespace backlot
