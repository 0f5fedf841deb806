#pragma once

#include <string>

namespace backlot {

/// What the units of a crowd are. The defaults are those of a crowd that names no type.
struct UnitType {
    std::string id;
    double radius = 0.5;  ///< m
    double speed = 3;     ///< m/s
    int rank = 0;
    double health = 100;
    double damage = 25;  ///< Health taken from an enemy in a second; with none it never attacks.
    double range = 0.5;  ///< m of gap across which it strikes
    double sight = 6;    ///< m of gap within which it turns to an enemy

    bool operator==(const UnitType&) const = default;
};

}  // namespace backlot
