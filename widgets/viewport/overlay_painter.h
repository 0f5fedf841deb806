#pragma once

#include "widgets/viewport/canvas.h"
#include "widgets/viewport/legend.h"

namespace backlot::ui {

/// Within `radius` metres of the focus, a vehicle enters `tier`.
struct Ring {
    Tier tier;
    double radius;
};

/// None if the run sets every tier, whatever the distance.
std::vector<Ring> ringsOf(const LodState& lod);

/// Draws the overlays. Nothing in the level hides them.
class OverlayPainter {
public:
    /// `pixelRatio` is device pixels for each pixel of a symbol's size.
    OverlayPainter(Canvas& canvas, const Projector& view, float pixelRatio, const World& world)
        : canvas_(canvas), view_(view), pixel_(pixelRatio), world_(world) {}

    void rings(Vec3 focus);
    void tierBadges(std::span<const VehicleType> types);
    void shapes();
    void contacts();
    /// Only `selected` and its trailer show their springs, which would bury a pile-up.
    void wheels(EntityId selected);
    /// Each ped's path, and what those who are boarding, and `selected`, made of each door.
    void doorApproaches(std::span<const VehicleType> types, EntityId selected);

protected:
    ScreenPoint onTop(Vec3 point) const;
    void line(Vec3 from, Vec3 to, float width, Colour colour);
    void stamp(const ScreenPoint& at, Symbol symbol, float radius);

    Canvas& canvas_;
    const Projector& view_;
    float pixel_;
    const World& world_;

private:
    void circle(Vec3 centre, double radius, Colour colour, bool dashed);
    void box(const Body& body);
    void spring(ScreenPoint foot, float length);
};

}  // namespace backlot::ui
