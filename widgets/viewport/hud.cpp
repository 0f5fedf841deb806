#include "widgets/viewport/hud.h"

#include "widgets/geometry/level_mesh.h"
#include "widgets/theme/parts.h"

namespace backlot::ui {
namespace {

constexpr double kMargin = 12;
constexpr QRgb kText = 0xFFDDE2E9;
constexpr QRgb kDimText = 0xFFA3ADBB;

QString lengthText(double metres) {
    return metres < 1000 ? QString("%1 m").arg(metres) : QString("%1 km").arg(metres / 1000);
}

}  // namespace

Hud::Hud(QPainter& painter, const Camera& camera)
    : painter_(painter), camera_(camera), area_(0, 0, camera.size.x, camera.size.y),
      nextLegend_(kMargin, kMargin) {
    painter_.setRenderHint(QPainter::Antialiasing);
    QFont font = painter_.font();
    font.setPixelSize(12);
    painter_.setFont(font);
}

QSizeF Hud::sizeOf(const QString& text) const {
    return {painter_.fontMetrics().horizontalAdvance(text) + 16.0, 22};
}

void Hud::plate(const QRectF& box, const QString& text) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor::fromRgba(withAlpha(colours::kInk, 0xE4)));
    painter_.drawRoundedRect(box, 5, 5);
    painter_.setPen(QColor(kText));
    painter_.drawText(box, Qt::AlignCenter, text);
}

void Hud::marker(const Bounds& bounds, double z, double height, const QString& name, bool selected) {
    const Projector view(camera_);
    const Vec2 radius = bounds.size() / 2.0;
    Bounds seen;
    for (int step = 0; step < 16; ++step) {
        const Vec3 rim(bounds.centre() + directionOf(45.0 * step) * radius, z + (step < 8 ? 0 : height));
        const ScreenPoint point = view.project(rim);
        if (!point.valid()) {
            return;
        }
        seen.add(Vec2(point.x, point.y));
    }
    const Vec2 half = glm::max(seen.size() / 2.0 + 4.0, Vec2(9));
    const QRectF box(seen.centre().x - half.x, seen.centre().y - half.y, 2 * half.x, 2 * half.y);
    const QColor colour(selected ? colours::kSelection : kText);
    const double arm = std::clamp(std::min(half.x, half.y) * 0.45, 5.0, 14.0);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 110), 4), QPen(colour, 2)}) {
        painter_.setPen(pen);
        for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()}) {
            const QPointF inward = box.center() - corner;
            const QPointF points[] = {corner + QPointF(std::copysign(arm, inward.x()), 0), corner,
                                      corner + QPointF(0, std::copysign(arm, inward.y()))};
            painter_.drawPolyline(points, 3);
        }
    }
    QRectF tag(QPointF(), sizeOf(name));
    tag.moveCenter({box.center().x(), box.top() - 17});
    plate(tag);
    painter_.setPen(colour);
    painter_.drawText(tag, Qt::AlignCenter, name);
}

void Hud::scaleBar(bool withGrid) {
    const double metres = gridSpacing(camera_);
    const double pixels = std::round(metres / camera_.metresPerPixel());
    const QString text = lengthText(metres) + (camera_.perspective ? " at the centre" : "") +
                         (withGrid ? "  ·  one grid square" : "");
    const QRectF box(kMargin, area_.bottom() - kMargin - 22, pixels + sizeOf(text).width() + 10, 22);
    plate(box);
    const double left = box.left() + 9.5;
    const double y = box.center().y() + 3.5;
    const QPointF bar[] = {{left, y - 6}, {left, y}, {left + pixels, y}, {left + pixels, y - 6}};
    painter_.drawPolyline(bar, 4);
    painter_.drawText(box.adjusted(pixels + 10, 0, 0, 0), Qt::AlignCenter, text);
}

void Hud::compass() {
    const QPointF centre(area_.right() - kMargin - 19, kMargin + 19);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor::fromRgba(withAlpha(colours::kInk, 0xC8)));
    painter_.drawEllipse(centre, 19, 19);
    painter_.save();
    painter_.translate(centre);
    painter_.rotate(camera_.perspective ? camera_.heading - 90 : 0);
    painter_.setBrush(QColor(colours::kSelection));
    const QPointF needle[] = {{0, -17}, {4.5, -10}, {-4.5, -10}};
    painter_.drawPolygon(needle, 3);
    painter_.restore();
    painter_.setPen(QColor(kText));
    painter_.drawText(QRectF(centre - QPointF(10, 10), QSizeF(20, 20)), Qt::AlignCenter, "N");
}

void Hud::credit(const QString& text) {
    if (!text.isEmpty()) {
        QRectF box(QPointF(), sizeOf(text));
        // In a narrow view it goes above the scale bar.
        const double raised = box.width() + 400 > area_.width() ? 28 : 0;
        box.moveBottomRight(area_.bottomRight() - QPointF(kMargin, kMargin + raised));
        plate(box, text);
    }
}

void Hud::glyph(Glyph shape, Colour colour, QPointF centre) {
    QPolygonF outline;
    for (const Vec2f corner : outlineOf(shape)) {
        outline << centre + QPointF(corner.x, corner.y) * 5.5;
    }
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor(colour));
    painter_.drawPolygon(outline);
}

void Hud::legend(const Legend& legend) {
    constexpr double kRow = 19;
    constexpr double kIndent = 18;
    constexpr double kFootRoom = 74;  // For the scale bar and a waiting command.
    double width = std::max(sizeOf(qt(legend.title)).width(), sizeOf(qt(legend.note)).width());
    for (const Legend::Key& key : legend.keys) {
        // Room for a count that grows, so that the plate keeps still.
        width = std::max(width, kIndent + sizeOf(qt(key.text)).width() +
                                    std::max(sizeOf(qt(key.value)).width(), 46.0));
    }
    const QSizeF size(width + 4,
                      kRow * static_cast<double>(legend.keys.size() + (legend.note.empty() ? 1 : 2)) + 10);
    if (nextLegend_.y() > kMargin && nextLegend_.y() + size.height() > area_.bottom() - kFootRoom) {
        nextLegend_ = {legendsRight_ + 6, kMargin};
    }
    const QRectF box(nextLegend_, size);
    nextLegend_.ry() += size.height() + 6;
    legendsRight_ = std::max(legendsRight_, box.right());

    plate(box);
    QRectF row(box.left() + 10, box.top() + 5, box.width() - 20, kRow);
    painter_.drawText(row, Qt::AlignVCenter, qt(legend.title));
    for (const Legend::Key& key : legend.keys) {
        row.translate(0, kRow);
        glyph(key.glyph, key.colour, {row.left() + 5.5, row.center().y()});
        painter_.setPen(QColor(kText));
        painter_.drawText(row.adjusted(kIndent, 0, 0, 0), Qt::AlignVCenter, qt(key.text));
        painter_.drawText(row, Qt::AlignVCenter | Qt::AlignRight, qt(key.value));
    }
    painter_.setPen(QColor(kDimText));
    painter_.drawText(row.translated(0, kRow).adjusted(0, 0, 4, 0), Qt::AlignVCenter, qt(legend.note));
}

void Hud::label(Vec3 point, const QString& text, Colour colour, double below) {
    const Projector view(camera_);
    if (const ScreenPoint at = view.project(point); view.onScreen(at, 0)) {
        QRectF tag(QPointF(), sizeOf(text) - QSizeF(4, 4));
        tag.moveCenter({at.x, at.y + below});
        plate(tag);
        painter_.setPen(QColor(colour));
        painter_.drawText(tag, Qt::AlignCenter, text);
    }
}

void Hud::gauge(Vec3 point, double share, Colour colour, const QString& caption) {
    const Projector view(camera_);
    const ScreenPoint at = view.project(point);
    if (!view.onScreen(at, 0)) {
        return;
    }
    const QSizeF size = caption.isEmpty() ? QSizeF(30, 0) : sizeOf(caption);
    const QRectF box(at.x - size.width() / 2, at.y + 5, size.width(), std::max(size.height(), 4.0) + 7);
    plate(box);
    painter_.drawText(QRectF(box.topLeft(), size), Qt::AlignCenter, caption);
    QRectF bar(box.left() + 4, box.bottom() - 8, box.width() - 8, 5);
    painter_.fillRect(bar, QColor(shaded(colour, 0.3)));
    bar.setWidth(bar.width() * share);
    painter_.fillRect(bar, QColor(colour));
}

void Hud::focus(Vec3 point, const QString& name, bool inForce) {
    const ScreenPoint at = Projector(camera_).project(point);
    if (!at.valid()) {
        return;
    }
    const QPointF centre(at.x, at.y);
    const Colour colour = inForce ? colours::kFocus : colours::kAmber;
    painter_.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 130), 4), QPen(QColor(colour), 1.6)}) {
        painter_.setPen(pen);
        painter_.drawEllipse(centre, 7, 7);
        for (const QPointF way : {QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)}) {
            painter_.drawLine(centre + way * 4, centre + way * 11);
        }
    }
    if (!name.isEmpty()) {
        label(point, name, colour, 24);
    }
}

void Hud::banner(const QString& text) {
    QRectF box(QPointF(), sizeOf(text) + QSizeF(8, 4));
    box.moveCenter({area_.center().x(), kMargin + 13});
    box.moveLeft(std::max(box.left(), legendsRight_ + 6));
    plate(box, text);
}

void Hud::waiting(const QString& text) {
    const QString fitted = painter_.fontMetrics().elidedText(text, Qt::ElideRight,
                                                             static_cast<int>(area_.width() - 4 * kMargin));
    QRectF box(QPointF(), sizeOf(fitted) + QSizeF(8, 4));
    box.moveCenter({area_.center().x(), area_.bottom() - kMargin - 44});
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor(colours::kAmber));
    painter_.drawRoundedRect(box, 5, 5);
    painter_.setPen(QColor(colours::kInk));
    painter_.drawText(box, Qt::AlignCenter, fitted);
}

void Hud::notice(const QString& title, const QString& body) {
    painter_.fillRect(area_, QColor(colours::kVoid));
    QFont font = painter_.font();
    font.setPixelSize(19);
    painter_.setFont(font);
    painter_.setPen(QColor(kText));
    const double width = std::min(area_.width() - 2 * kMargin, 520.0);
    const QRectF upper(area_.center().x() - width / 2, 0, width, area_.center().y() - 16);
    painter_.drawText(upper, Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap, title);
    font.setPixelSize(13);
    painter_.setFont(font);
    painter_.setPen(QColor(kDimText));
    painter_.drawText(upper.translated(0, upper.height() + 12), Qt::AlignHCenter | Qt::TextWordWrap, body);
}

}  // namespace backlot::ui
