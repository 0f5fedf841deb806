#pragma once

#include "core/actors/vehicle.h"
#include "core/peds/ped.h"
#include "widgets/viewport/canvas.h"
#include "widgets/viewport/placement.h"
#include "widgets/viewport/vehicle_model.h"

namespace backlot::ui {

/// A tractor is drawn in two portions, since its trailer stands over the one and beside the other.
enum class Portion : std::uint8_t { Whole, Chassis, Cab };

/// A vehicle or a trailer, ready to be drawn.
struct VehicleLook {
    const Vehicle& vehicle;  ///< For its lamps and steering; of a trailer, the tractor.
    const VehicleType& type;
    const VehicleModel& model;
    Placement ground;     ///< Upright on the surface, where its shadow lies.
    Placement placement;  ///< With its pitch and roll.
    Colour paint;
    const Cabin* cabin = nullptr;
    std::span<const Ped* const> inside;
    bool seeThrough = false;  ///< Its roof lets those inside show.
};

/// Draws a vehicle in as much detail as its size on the screen deserves, down to a dot.
void paintVehicle(Canvas& canvas, const Projector& view, const VehicleLook& look, Frame frame,
                  Portion portion = Portion::Whole);

void paintRig(Canvas& canvas, const Projector& view, const VehicleLook& tractor, const VehicleLook& trailer,
              Frame frame);

}  // namespace backlot::ui
