#pragma once

#include "widgets/geometry/camera.h"
#include "widgets/viewport/legend.h"

#include <QPainter>

namespace backlot::ui {

/// What is drawn flat over the view.
class Hud {
public:
    Hud(QPainter& painter, const Camera& camera);

    /// Corner brackets round an entity, with its name. One that is kept for comparing is drawn fainter.
    void marker(const Bounds& bounds, double z, double height, const QString& name, bool selected);
    void scaleBar(bool withGrid);
    void compass();
    void credit(const QString& text);
    /// Each goes beneath the last, or beside it when there is no room.
    void legend(const Legend& legend);
    /// A tag so many pixels below a point of the world.
    void label(Vec3 point, const QString& text, Colour colour, double below = 0);
    /// A bar that is filled to a share, with its caption, just below a point of the world.
    void gauge(Vec3 point, double share, Colour colour, const QString& caption);
    /// Crosshairs; amber where the focus is about to go.
    void focus(Vec3 point, const QString& name, bool inForce);
    /// A line at the bottom, for a command that has yet to act.
    void waiting(const QString& text);
    /// A line at the top, for a mode that the viewport is in.
    void banner(const QString& text);
    /// Fills the viewport, where there is no view to show.
    void notice(const QString& title, const QString& body);

private:
    void glyph(Glyph shape, Colour colour, QPointF centre);
    QSizeF sizeOf(const QString& text) const;
    void plate(const QRectF& box, const QString& text = {});

    QPainter& painter_;
    const Camera& camera_;
    QRectF area_;
    QPointF nextLegend_;
    double legendsRight_ = 0;
};

}  // namespace backlot::ui
