#pragma once

#include "core/actors/vehicle.h"

namespace backlot {

/// What a vehicle tows. It shares its tractor's tier.
struct Trailer {
    EntityId id;
    Vec3 position{0};
    Vec2f forward{1, 0};
    float slope = 0;
    float speed = 0;
    std::uint32_t tractor = 0;
    std::uint32_t type = 0;

    static const RecordType kType;

    Footprint footprint(const VehicleType& ownType) const {
        return {position, Vec2(forward), ownType.length / 2, ownType.width / 2};
    }
};

/// Stands a trailer in line behind its tractor.
void lineUp(Trailer& trailer, const Vehicle& tractor, std::span<const VehicleType> types);

/// Draws it after a tractor that has moved from `before` to `tractor` in one frame: its axle trails the
/// hitch.
void tow(Trailer& trailer, const Vehicle& before, const Vehicle& tractor, std::span<const VehicleType> types);

}  // namespace backlot
