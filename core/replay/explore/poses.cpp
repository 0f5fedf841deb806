#include "core/replay/explore/poses.h"

#include "core/base/random.h"
#include "core/driving/avoidance/vicinity.h"

namespace backlot::explore {
namespace {

/// With its trailer, and the road that it needs to stop.
Footprint groundOf(const Setup& setup, const VehicleSetup& placed) {
    constexpr double kRoom = 0.4;  // m
    const VehicleType& type = *setup.typeOf(placed);
    const Vec2 forward = directionOf(placed.heading);
    const double ahead = kRoom + placed.speed * 0.7;
    return {Vec3(placed.at.at + forward * ((ahead - type.towedLength) / 2), placed.at.z.value_or(0)), forward,
            (type.overallLength() + ahead) / 2 + kRoom, type.width / 2 + kRoom};
}

}  // namespace

VehicleSetup posedAtRandom(const Assets& assets, std::size_t vehicle, int number) {
    constexpr int kMostTries = 50;
    const Setup& setup = assets.setup;
    const VehicleSetup& own = setup.vehicles[vehicle];
    const Vec2 forward = directionOf(own.heading);
    Random random(setup.seed, {EntityKind::Vehicle, 0, static_cast<std::uint32_t>(vehicle)}, number,
                  "take a starting pose");
    for (int tries = 0; tries < kMostTries; ++tries) {
        VehicleSetup posed = own;
        posed.at.at += forward * random.between(-25, 25);
        posed.at.at += leftOf(forward) * random.between(-1.5, 1.5);
        // At speed, a car that is far askew would leave the road before anyone could steer it.
        posed.heading += random.between(-20, 20) / (1 + own.speed / 4);
        const Footprint ground = groundOf(setup, posed);
        const bool meetsOther = std::ranges::any_of(setup.vehicles, [&](const VehicleSetup& other) {
            return &other != &own && overlap(ground, groundOf(setup, other));
        });
        const bool staysOnGround = !assets.map.ground.contains(own.at.at) ||
                                   assets.map.ground.grown(-ground.halfLength).contains(posed.at.at);
        const Vec3 from(own.at.at, ground.centre.z);
        if (!meetsOther && staysOnGround &&
            !isWallBetween(*assets.level, Workers(1), from, posed.at.at, 0.1) &&
            !isWallBetween(*assets.level, Workers(1), {ground.toWorld({-ground.halfLength, 0}), from.z},
                           ground.toWorld({ground.halfLength, 0}), 2 * ground.halfWidth)) {
            return posed;
        }
    }
    return own;
}

}  // namespace backlot::explore
