#pragma once

#include "core/world/assets.h"
#include "widgets/viewport/overlay_painter.h"

#include <set>

namespace backlot::ui {

class Hud;

/// Draws closed roads, the goals of manoeuvres and tactics, and those of the overlays that concern driving.
class DrivingPainter : private OverlayPainter {
public:
    DrivingPainter(Canvas& canvas, const Projector& view, float pixelRatio, const Assets& assets,
                   const World& world)
        : OverlayPainter(canvas, view, pixelRatio, world), assets_(assets) {}

    void paint(const std::set<Overlay>& shown, EntityId selected);

private:
    void closedRoads();
    void congestion();
    void regions();
    void reservations();
    void goal(const Mission& mission, bool selected);
    void route(const Vehicle& vehicle, bool selected);
    void avoidance(const Vehicle& vehicle);

    void path(std::span<const Vec3> points, float width, Colour colour);
    void mark(Vec3 point, Symbol symbol, float radius);

    const Assets& assets_;
};

/// The scores of the best direction that a vehicle off the lanes weighs, and of the direct one.
void labelScores(Hud& hud, const Assets& assets, const World& world, const Vehicle& vehicle);

Legend drivingLegendOf(Overlay overlay, const World& world);

}  // namespace backlot::ui
