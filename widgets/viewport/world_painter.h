#pragma once

#include "core/world/assets.h"
#include "core/world/world.h"
#include "widgets/viewport/canvas.h"
#include "widgets/viewport/overlay.h"
#include "widgets/viewport/vehicle_painter.h"

namespace backlot::ui {

/// Draws all that changes from frame to frame: signals, units, peds, vehicles, and the selection's route.
class WorldPainter {
public:
    explicit WorldPainter(std::shared_ptr<const Assets> assets);

    /// With `byTier`, vehicles take the colour of their tier.
    void paint(Canvas& canvas, const Projector& view, const World& world, EntityId selected, bool byTier,
               UnitColouring colouring = UnitColouring::Crowd);

private:
    /// Something with height, which must be drawn after what stands behind it.
    struct Standing {
        enum class Kind : std::uint8_t { Unit, Ped, Vehicle, SignalPost };
        float depth;
        Kind kind;
        std::uint32_t index;
        std::uint32_t arm = 0;
        float sortDepth = depth;
    };

    struct Dot {
        ScreenPoint centre;
        float radius;  ///< Pixels.
        Colour colour;
    };

    void paintSignals(Canvas& canvas, const Projector& view, Frame frame);
    void paintDistantUnits(Canvas& canvas, const Projector& view, const CrowdState& units);
    void addPeds(const Projector& view, const World& world);
    void sortPeds(const Projector& view, const World& world);
    void sortStanding(const Projector& view, const World& world);
    void paintStanding(Canvas& canvas, const Projector& view, const World& world, bool byTier);
    void paintWithTrailer(Canvas& canvas, const Projector& view, const World& world, const Vehicle& vehicle,
                          bool byTier) const;
    template <class Mover>
    VehicleLook lookOf(const Mover& mover, const Vehicle& vehicle, const Body* body, bool byTier) const;

    std::shared_ptr<const Assets> assets_;
    std::vector<VehicleModel> models_;  ///< By vehicle type.
    std::vector<Standing> standing_;
    std::vector<const Ped*> inside_;  ///< Those within the body of a vehicle, by vehicle.
    std::vector<Dot> dots_;
    EntityId selected_;
    UnitColouring colouring_ = UnitColouring::Crowd;
};

}  // namespace backlot::ui
