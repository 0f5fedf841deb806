#pragma once

#include "core/actors/vehicle.h"
#include "core/base/frame.h"
#include "core/driving/route/shift.h"
#include "core/events/reason.h"
#include "core/map/map.h"

namespace backlot {

/// A bounded window on the lanes that a vehicle drives. Places on it are readings of the preview's
/// distance, so they stay the same as the window moves on.
struct Route {
    static constexpr std::size_t kWindow = 12;
    static constexpr double kNoLine = -1e9;

    double laneStart = 0;
    double leasedLine = kNoLine;
    Because answer;
    Vec3f offset{0};
    LaneIndex previous = kNoLane;
    std::uint32_t count = 0;
    Sidestep sidestep = Sidestep::None;
    bool pushesOn = false;
    bool keptLane = false;
    bool runsLights = false;
    LaneIndex wanted = kNoLane;
    std::array<LaneIndex, kWindow> lanes{};
    LaneIndex detour = kNoLane;
    Frame urgentUntil = 0;
    std::array<std::byte, 4> morePadding{};
    Shift shift;

    static const RecordType kType;

    /// False for a vehicle that has not joined a lane.
    bool onRoad() const { return count > 0; }
    LaneIndex last() const { return lanes[count - 1]; }
    bool mayCross(double line) const { return line < leasedLine + 0.005; }

    /// Drops the lanes from that position in the window on.
    void cutAt(std::uint32_t position) {
        std::fill(lanes.begin() + position, lanes.end(), 0);
        count = position;
        wanted = kNoLane;
    }

    /// Drops the lanes that end before a reading of the distance.
    void moveOnTo(const Map& map, double reading);

    /// The way that it runs at a reading of the distance.
    Vec2 directionAt(const Map& map, double reading) const {
        constexpr double kHalfSpan = 0.75;  // m, so that it does not jump at the points of a lane
        return unitOr(Vec2(pointAt(map, reading + kHalfSpan) - pointAt(map, reading - kHalfSpan)));
    }

    /// It is changing lanes or overtaking.
    bool isOutOfLane() const { return sidestep > Sidestep::Edge; }

    /// Metres to the left of its lanes' line at which it drives at a reading of the distance.
    float lateralAt(double reading) const {
        return sidestep == Sidestep::None ? 0 : shift.lateralAt(reading);
    }

    /// The point at a reading of the distance; beyond the window, straight on.
    Vec3 pointAt(const Map& map, double reading) const {
        return sidestep == Sidestep::None ? linePointAt(map, reading) : shiftedPointAt(map, reading);
    }

    Vec3 shiftedPointAt(const Map& map, double reading) const;

    Vec3 linePointAt(const Map& map, double reading) const {
        double along = reading - laneStart;
        std::size_t i = 0;
        for (; i + 1 < count && along > map.lanes[lanes[i]].length; ++i) {
            along -= map.lanes[lanes[i]].length;
        }
        return map.lanes[lanes[i]].pointAt(along);
    }
};

inline Vec3 frontAxleOf(const Vehicle& vehicle, const VehicleType& type) {
    return vehicle.pointAhead(type.axleAhead());
}

/// Stands a vehicle on a lane, in line with it, with its front axle at `distance`.
void placeOnLane(Vehicle& vehicle, Route& route, const VehicleType& type, const Map& map, LaneIndex lane,
                 double distance);

/// Brings the window and the pose up to the preview's distance, which has just grown by `moved` metres.
void followRoute(Vehicle& vehicle, Route& route, const VehicleType& type, const Map& map, double moved);

}  // namespace backlot
