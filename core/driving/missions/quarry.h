#pragma once

#include "core/driving/missions/track.h"

namespace backlot {

/// What a mission's target is at the start of a frame, as seen by the vehicle that has the mission.
struct Quarry {
    EntityId id;
    Footprint body;
    Track track;
    double speed = 0;        ///< m/s, negative in reverse
    double towedLength = 0;  ///< m
    float mass = 0;          ///< kg
    int wanted = 0;          ///< The highest level of anyone in it.
    bool drives = false;     ///< It is a vehicle on wheels.
    bool isTouched = false;  ///< By the vehicle.

    // Of the vehicle.
    TrackSpot own;
    double facing = 0;    ///< Cosine between its heading and the track.
    double distance = 0;  ///< m between the centres, in plan

    static constexpr double kRoadWidth = 8;  // m

    /// m/s along the track.
    double pace() const { return speed * glm::dot(body.forward, track.directionAt(0)); }
    bool stands() const { return std::abs(speed) < 0.3; }

    /// The vehicle is within a road's width of the track, whichever way it faces.
    bool sharesRoad(double within = kRoadWidth) const {
        return std::abs(own.aside) < within && own.along > -130 && own.along < 150;
    }
    /// It faces along the track and is beside it, however far ahead or behind.
    bool isAligned() const { return std::abs(own.aside) < kRoadWidth && facing > 0.7; }
    bool isInLine() const { return sharesRoad() && isAligned(); }

    /// How far along or aside the centre of a vehicle is when it just touches.
    double clearAhead(const VehicleType& type) const {
        return body.halfLength + type.length / 2 + type.towedLength;
    }
    double clearBehind(const VehicleType& type) const {
        return -(body.halfLength + towedLength + type.length / 2);
    }
    double clearAside(const VehicleType& type) const { return body.halfWidth + type.width / 2; }

    /// Measures the vehicle on the track.
    void place(const Vehicle& vehicle) {
        own = track.locate(Vec2(vehicle.position));
        facing = glm::dot(Vec2(vehicle.forward), track.directionAt(own.along));
        distance = glm::distance(Vec2(vehicle.position), Vec2(body.centre));
    }
};

}  // namespace backlot
