#pragma once

#include "core/map/map.h"

// The lanes beside a road's lane. Each function gives kNoLane where there is none.

namespace backlot {

inline LaneIndex outerLane(const Map& map, LaneIndex lane) {
    return map.lanes[lane].fromKerb > 0 ? lane - 1 : kNoLane;
}

inline LaneIndex innerLane(const Map& map, LaneIndex lane) {
    return map.lanes[lane].fromKerb + 1 < map.lanes[lane].abreast ? lane + 1 : kNoLane;
}

/// The lane across the centre line, from the innermost of one direction.
inline LaneIndex oncomingLane(const Map& map, LaneIndex index) {
    const Lane& lane = map.lanes[index];
    if (lane.oncoming == 0 || lane.fromKerb + 1 < lane.abreast) {
        return kNoLane;
    }
    return lane.backward ? index - lane.abreast : index + lane.oncoming;
}

/// Two lanes of one road and direction, or the same.
inline bool areAbreast(const Lane& a, const Lane& b) {
    return a.road >= 0 && a.road == b.road && a.backward == b.backward;
}

/// 1 if the centre line lies to the drivers' left, and -1 if to their right.
inline float innerSide(const Map& map) {
    return map.authored.driveOn == DrivingSide::Right ? 1.0F : -1.0F;
}

/// How far along `other` lies the point that is level with one on `lane`. Both belong to one road.
inline double levelOn(const Lane& other, const Lane& lane, double distance) {
    const Vec3 point = lane.pointAt(distance);
    const double share = distance / lane.length;
    double along = other.length * (other.backward == lane.backward ? share : 1 - share);
    for (int round = 0; round < 4; ++round) {
        const Vec2 direction = unitOr(Vec2(other.pointAt(along + 1) - other.pointAt(along - 1)));
        along += glm::dot(Vec2(point - other.pointAt(along)), direction);
    }
    return along;
}

/// Metres of lane that a vehicle needs to come in from a junction, wait, and change to the next lane.
constexpr float roomToChange(SizeClass size) {
    return size == SizeClass::Car ? 25 : 65;
}

}  // namespace backlot
