#pragma once

#include "core/actors/vehicle_type.h"
#include "widgets/geometry/colours.h"

namespace backlot::ui {

/// What decides a face's colour: itself, the vehicle's paint, or the state of a lamp.
enum class Finish : std::uint8_t { Own, Paint, BrakeLamp, LeftLamp, RightLamp };

/// A convex face, in metres ahead, to the left and up from the centre of the footprint.
struct Face {
    std::vector<Vec3> corners;
    Vec3 normal{0, 0, 1};
    Finish finish = Finish::Own;
    Colour colour = 0;
    bool detail = false;  ///< Left out when the vehicle is small on the screen.
};

/// A convex solid and what is stuck on it, so that its faces can be drawn in order.
struct Part {
    std::vector<Face> faces;
    Vec3 centre{0};
    int storey = 0;       ///< Lower storeys are drawn first, unless it is seen from beneath.
    bool steers = false;  ///< It turns about its centre with the front wheels.
    bool spins = false;   ///< It turns about its centre while the vehicle has a task.
    bool detail = false;
};

// Of a tractor: the lowest storey of its cab, and the metres from its nose to the back of that.
inline constexpr int kCabStorey = 2;
inline constexpr double kCabLength = 2.3;

struct VehicleModel {
    std::vector<Part> parts;
    double waist = 0;            ///< m up to the top of the lower body
    std::vector<Vec3> shadow;    ///< Its outline on the ground.
    std::vector<Colour> paints;  ///< Each vehicle takes one, by its id.
};

/// A body to the type's dimensions. Its name picks the style; an unknown one is styled by its size.
VehicleModel modelOf(const VehicleType& type);

}  // namespace backlot::ui
