#pragma once

#include "core/actors/layout.h"
#include "core/actors/motion.h"
#include "core/map/lane.h"

namespace backlot {

NAMED_ENUM(Craft, Car, Helicopter, Submarine)

/// One entry of resources/vehicle_types.json. Lengths are in metres.
struct VehicleType {
    std::string name;
    double length = 0;
    double width = 0;
    double height = 0;
    double wheelbase = 0;
    double overhang = 0;      ///< From the front axle to the nose.
    double topSpeed = 0;      ///< m/s
    double acceleration = 0;  ///< m/s² that an ordinary driver uses to pull away
    double trafficShare = 0;  ///< Its weight in ambient traffic.
    SizeClass size = SizeClass::Car;
    bool police = false;        ///< Other drivers neither tailgate nor overtake it.
    bool carriesFares = false;  ///< It always pulls over to the nearside.
    Handling handling;
    Layout layout;

    // A trailer is a type of its own, whose kingpin stands in for the front axle.
    bool towed = false;
    std::int32_t trailer = -1;  ///< The index of the type that it tows.
    double hitch = 0;           ///< From its rear axle forward to where that hangs.
    double towedLength = 0;     ///< By which the trailer reaches beyond its own tail.

    // A craft without wheels has no body, and is moved by the preview alone.
    Craft craft = Craft::Car;
    double cruiseHeight = 0;  ///< Negative for a depth.
    double climbRate = 0;     ///< m/s

    bool hasWheels() const { return craft == Craft::Car; }
    double overallLength() const { return length + towedLength; }
    /// From the front axle to the tail, or to its trailer's.
    double tail() const { return overallLength() - overhang; }
    /// From the centre of the footprint to the hitch.
    double hitchAhead() const { return axleAhead() - wheelbase + hitch; }
    /// From the centre of the footprint to the front axle.
    double axleAhead() const { return length / 2 - overhang; }
};

}  // namespace backlot
