#pragma once

#include "core/base/frame.h"
#include "core/base/polygon.h"

#include <optional>
#include <string>
#include <variant>

namespace backlot {

/// Nothing, a point, or the id of something in the scene.
using Target = std::variant<std::monostate, Place, std::string>;

/// A crowd as the scene gives it. One with several waves is a spawner.
struct CrowdSetup {
    std::string id;
    int count = 0;  ///< In each wave.
    /// The ground that it fills. If empty, it fills the walkable ground nearest its base, goal, or the focus.
    Outline area;
    /// These three replace those of its type.
    std::optional<double> radius;  ///< m
    std::optional<double> speed;   ///< m/s
    std::optional<int> rank;
    int team = 0;
    Target goal;       ///< A point, or the id of a building, vehicle or crowd. With none, it stands.
    std::string type;  ///< The id of a unit type, or empty.
    /// m; of the floors above one another in its area, it fills the one at this height and not the lowest.
    std::optional<double> floor;

    int waves = 1;
    Frame start = 0;                      ///< Of the first wave.
    Frame every = 10 * kFramesPerSecond;  ///< Between waves.
    std::string base;                     ///< The id of a building; waves come only while it stands.

    /// How many units it makes in a whole run, at most.
    std::int64_t total() const { return std::int64_t{count} * waves; }

    bool operator==(const CrowdSetup&) const = default;
};

}  // namespace backlot
