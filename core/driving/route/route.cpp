#include "core/driving/route/route.h"

#include "core/map/sweep.h"

namespace backlot {
namespace {

constexpr Field kRouteFields[] = {
    FIELD(Route, laneStart, Unit::Metres, "Distance driven when the front axle entered its lane"),
    FIELD(Route, leasedLine, Unit::Metres, "Distance driven at the furthest stop line that it may cross"),
    FIELD(Route, answer, "The latest answer to its wish to join a lane or enter a junction"),
    FIELD(Route, offset, Unit::Metres, "From the lane to the front axle; it fades as the vehicle drives"),
    FIELD(Route, previous, Unit::Lane, "The lane that its tail may still be on"),
    FIELD(Route, count, "Lanes in the window"),
    FIELD(Route, sidestep, "Why it drives beside its lane's line, if it does"),
    FIELD(Route, pushesOn,
          "It may enter the next junction with its exit full, to turn a ring of waiting vehicles"),
    FIELD(Route, keptLane, "Its body has been on its lane's line, and nothing has knocked it off since"),
    FIELD(Route, runsLights, "It is in a chase, and heeds neither signals nor stop signs"),
    FIELD(Route, wanted, Unit::Lane, "The lane to which it must change from the last in the window"),
    FIELD(Route, lanes, Unit::Lane, "Its lane, then those planned"),
    FIELD(Route, detour, Unit::Lane,
          "The turn that it is to take instead, to break a ring of waiting vehicles"),
    FIELD(Route, urgentUntil, Unit::Frame, "Until then it goes first, as it was found in such a ring"),
    PADDING(Route, morePadding),
    FIELD(Route, shift, "The shape of its sidestep"),
};

void setFrontAxle(Vehicle& vehicle, const VehicleType& type, Vec3 axle) {
    vehicle.position = axle - Vec3(Vec2(vehicle.forward), vehicle.slope) * type.axleAhead();
}

Vec3f faded(Vec3f offset, double moved) {
    constexpr double kFadeLength = 5;  // m
    constexpr double kSteepest = 0.3;  // m sideways for each metre
    constexpr double kGone = 0.002;    // m
    const double size = glm::length(offset);
    return size < kGone ? Vec3f(0)
                        : offset * static_cast<float>(std::max(
                                       0.0, 1 - moved * std::min(1 / kFadeLength, kSteepest / size)));
}

}  // namespace

DESCRIBE_RECORD(Route, kRouteFields);

void Route::moveOnTo(const Map& map, double reading) {
    while (count > 1 && reading - laneStart > map.lanes[lanes[0]].length) {
        laneStart += map.lanes[lanes[0]].length;
        previous = lanes[0];
        std::shift_left(lanes.begin(), lanes.end(), 1);
        lanes[--count] = 0;
    }
    if (sidestep != Sidestep::None && shift.to == 0 && reading > shift.end) {
        sidestep = Sidestep::None;
        shift = {};
    }
}

Vec3 Route::shiftedPointAt(const Map& map, double reading) const {
    const Vec2 along = unitOr(Vec2(linePointAt(map, reading + 1) - linePointAt(map, reading - 1)));
    return linePointAt(map, reading) + Vec3(leftOf(along) * static_cast<double>(shift.lateralAt(reading)), 0);
}

void placeOnLane(Vehicle& vehicle, Route& route, const VehicleType& type, const Map& map, LaneIndex lane,
                 double distance) {
    route = {.laneStart = vehicle.preview.distance - distance, .count = 1, .lanes = {lane}};
    const Vec3 axle = map.lanes[lane].pointAt(distance);
    const Vec3 body = axle - map.lanes[lane].pointAt(distance - type.wheelbase);
    vehicle.forward = unitOr(Vec2(body));
    vehicle.slope = static_cast<float>(body.z / type.wheelbase);
    setFrontAxle(vehicle, type, axle);
}

void followRoute(Vehicle& vehicle, Route& route, const VehicleType& type, const Map& map, double moved) {
    double& reading = vehicle.preview.distance;
    if (route.sidestep != Sidestep::None) {
        // The reading runs along the lane's line, which a sidestep outruns.
        const double path =
            glm::length(Vec2(route.pointAt(map, reading) - route.pointAt(map, reading - moved)));
        reading -= moved * (1 - moved / std::max(path, moved / 2));
    }
    route.moveOnTo(map, reading);
    Vec3 axle = route.pointAt(map, reading);
    if (route.offset != Vec3f(0)) {
        route.offset = faded(route.offset, moved);
        axle += Vec3(route.offset);
    }
    const Vec3 step = axle - frontAxleOf(vehicle, type);
    vehicle.forward = trailed(Vec2(vehicle.forward), Vec2(step), type.wheelbase);
    vehicle.slope = static_cast<float>((vehicle.slope * type.wheelbase + step.z) / (type.wheelbase + moved));
    setFrontAxle(vehicle, type, axle);

    // On a bend, the centre moves more slowly than the front axle.
    constexpr double kNoticeable = 0.02;  // sine of the angle between body and lane
    if (std::abs(cross(Vec2(vehicle.forward), Vec2(step))) > kNoticeable * moved) {
        const double sine = cross(Vec2(vehicle.forward), route.directionAt(map, vehicle.preview.distance));
        vehicle.speed = vehicle.preview.speed *
                        static_cast<float>(std::sqrt(
                            1 - square(sine) * (1 - square(1 - type.axleAhead() / type.wheelbase))));
    }
}

}  // namespace backlot
