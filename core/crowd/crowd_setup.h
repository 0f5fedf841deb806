#pragma once

#include "core/base/polygon.h"

#include <string>
#include <variant>

namespace backlot {

/// Nothing, a point, or the id of something in the scene.
using Target = std::variant<std::monostate, Place, std::string>;

/// A crowd as the scene gives it.
struct CrowdSetup {
    std::string id;
    int count = 0;
    /// The ground that it fills. If empty, it fills the walkable ground nearest its goal, or the focus.
    Outline area;
    double radius = 0.5;  ///< m
    double speed = 3;     ///< m/s
    int rank = 0;
    int team = 0;
    Target goal;  ///< A point, or the id of a building, vehicle or crowd. With none, it stands.

    bool operator==(const CrowdSetup&) const = default;
};

}  // namespace backlot
