#include "widgets/editing/sketch_painter.h"

#include "widgets/geometry/colours.h"
#include "widgets/theme/parts.h"

#include <QPainter>

namespace backlot::ui {
namespace {

using edit::Marker;
using edit::Sketch;

struct InkStyle {
    Colour colour;
    std::uint32_t fillAlpha;
    double width;  ///< Pixels.
};

/// In the order of edit::Ink.
constexpr InkStyle kInks[] = {
    {colours::kSelection, 0x38, 2}, {0xFFE8EDF3, 0x1C, 1.2},     {0xFFDDE2E9, 0x20, 1.2},
    {colours::kGreen, 0x30, 1.8},   {0xFFFF7A66, 0x48, 1.8},     {colours::kRoad, 0xFF, 1},
    {colours::kLanePaint, 0x40, 1}, {colours::kGround, 0xE0, 1}, {colours::kAmber, 0x1C, 1.4},
    {0xFFE08CBC, 0x28, 1.4},        {0xFFB79CE0, 0x1C, 1.4},     {0xFFF2A33A, 0x1C, 1.4}};

const InkStyle& styleOf(edit::Ink ink) {
    return kInks[static_cast<std::size_t>(ink)];
}

class SketchPainter {
public:
    SketchPainter(QPainter& painter, const Camera& camera)
        : painter_(painter), view_(camera), area_(0, 0, camera.size.x, camera.size.y) {}

    void fill(const Sketch::Fill& fill) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(QColor::fromRgba(withAlpha(styleOf(fill.ink).colour, styleOf(fill.ink).fillAlpha)));
        painter_.drawPolygon(projected(fill.points), Qt::WindingFill);
    }

    void line(const Sketch::Line& line) {
        const InkStyle& style = styleOf(line.ink);
        const QPolygonF points = projected(line.points);
        // Dashes are worked out along all of a line, however little of it is in view.
        const QRectF extent = points.boundingRect();
        const bool dashed = line.dashed && std::max(extent.width(), extent.height()) < 20'000;
        painter_.setPen(QPen(QColor(style.colour), style.width, dashed ? Qt::DashLine : Qt::SolidLine,
                             Qt::FlatCap, Qt::RoundJoin));
        painter_.setBrush(Qt::NoBrush);
        line.closed ? painter_.drawPolygon(points) : painter_.drawPolyline(points);
        if (line.arrow && points.size() > 1 && std::max(extent.width(), extent.height()) > 36) {
            const QPointF tip = points.back();
            const QPointF way = tip - points[points.size() - 2];
            const Vec2 back = unitOr({way.x(), way.y()}) * -8.0;
            const Vec2 side = leftOf(back) * 0.45;
            const QPointF head[] = {tip, tip + QPointF(back.x + side.x, back.y + side.y),
                                    tip + QPointF(back.x - side.x, back.y - side.y)};
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(QColor(style.colour));
            painter_.drawPolygon(head, 3);
        }
    }

    void mark(const Sketch::Mark& mark) {
        const QPolygonF points = projected({&mark.at, 1});
        if (points.empty()) {
            return;
        }
        const QPointF at = points[0];
        const QColor colour(styleOf(mark.ink).colour);
        if (mark.marker == Marker::Dot || mark.marker == Marker::Square) {
            painter_.setPen(QPen(QColor(colours::kInk), 1));
            painter_.setBrush(colour);
            mark.marker == Marker::Dot ? painter_.drawEllipse(at, 3.5, 3.5)
                                       : painter_.drawRect(QRectF(at - QPointF(4.5, 4.5), QSizeF(9, 9)));
            return;
        }
        painter_.setBrush(Qt::NoBrush);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 130), 4), QPen(colour, 2)}) {
            painter_.setPen(pen);
            if (mark.marker == Marker::Ring) {
                painter_.drawEllipse(at, 7, 7);
            } else {
                painter_.drawLines({QLineF(at - QPointF(6, 0), at + QPointF(6, 0)),
                                    QLineF(at - QPointF(0, 6), at + QPointF(0, 6))});
            }
        }
    }

    /// Below its point and inside the view. It moves further down to clear those before it.
    void label(const Sketch::Label& label) {
        constexpr double kWidest = 340;
        const QPolygonF points = projected({&label.at, 1});
        if (points.empty() || !area_.contains(points[0])) {
            return;
        }
        const QString text = qt(label.text);
        const int flags = Qt::AlignCenter | Qt::TextWordWrap;
        QRectF box = painter_.boundingRect(QRectF(0, 0, kWidest, 0), flags, text).adjusted(-7, -3, 7, 3);
        box.moveTopLeft(
            {std::max(4.0, std::min(points[0].x() - box.width() / 2, area_.right() - box.width() - 4)),
             std::min(points[0].y() + 16, area_.bottom() - box.height() - 4)});
        for (const QRectF& other : labels_) {
            box.moveTop(box.intersects(other) ? other.bottom() + 2 : box.top());
        }
        labels_.push_back(box);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(QColor::fromRgba(withAlpha(colours::kInk, 0xE4)));
        painter_.drawRoundedRect(box, 5, 5);
        painter_.setPen(QColor(styleOf(label.ink).colour));
        painter_.drawText(box, flags, text);
    }

private:
    /// Without the points that are behind the camera.
    QPolygonF projected(std::span<const Vec3> points) const {
        QPolygonF polygon;
        for (const Vec3 point : points) {
            if (const ScreenPoint at = view_.project(point); at.valid()) {
                polygon << QPointF(at.x, at.y);
            }
        }
        return polygon;
    }

    QPainter& painter_;
    Projector view_;
    QRectF area_;
    std::vector<QRectF> labels_;
};

}  // namespace

void paintSketch(QPainter& painter, const Camera& camera, const Sketch& sketch) {
    SketchPainter own(painter, camera);
    std::ranges::for_each(sketch.fills, [&](const auto& fill) { own.fill(fill); });
    std::ranges::for_each(sketch.lines, [&](const auto& line) { own.line(line); });
    std::ranges::for_each(sketch.marks, [&](const auto& mark) { own.mark(mark); });
    std::ranges::for_each(sketch.labels, [&](const auto& label) { own.label(label); });
}

}  // namespace backlot::ui
