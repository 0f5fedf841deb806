#include "widgets/editing/mesh_preview.h"

#include "core/map/mesh_surfaces.h"
#include "widgets/geometry/colours.h"

#include <QPainter>

namespace backlot::ui {
namespace {

constexpr double kFigure = 1.8;  // m
constexpr double kSlant = 0.35;  // of each metre northwards, by which a point is drawn higher
constexpr std::size_t kMostFaces = 60'000;

/// Heights keep their true scale, so that they compare with the figure.
Vec2 seen(Vec3 point) {
    return {point.x + point.y * kSlant / 2, point.z + point.y * kSlant};
}

void paintFigure(QPainter& painter, QPointF feet, double height) {
    const auto at = [&](double across, double up) { return feet + QPointF(across, -up) * height; };
    painter.setPen(QPen(QColor(colours::kAmber), std::max(height / 11, 1.5), Qt::SolidLine, Qt::RoundCap));
    painter.drawLines({QLineF(at(0, 0.78), at(0, 0.48)), QLineF(at(0, 0.48), at(-0.09, 0.04)),
                       QLineF(at(0, 0.48), at(0.09, 0.04)), QLineF(at(0, 0.76), at(-0.15, 0.5)),
                       QLineF(at(0, 0.76), at(0.15, 0.5))});
    painter.drawEllipse(at(0, 0.92), height / 28, height / 28);
    painter.drawText(QRectF(feet + QPointF(-30, 4), QSizeF(60, 18)), Qt::AlignCenter, "1.8 m");
}

}  // namespace

MeshPreview::MeshPreview() {
    setMinimumSize(460, 330);
    setAccessibleName("The mesh beside a figure 1.8 m tall");
}

void MeshPreview::display(PlacedMesh mesh) {
    mesh_ = std::move(mesh);
    mesh_.at = Vec3(0);
    update();
}

void MeshPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(colours::kVoid));
    if (!mesh_.geometry) {
        return;
    }
    Bounds extent;
    Vec3 feet(kInfinity);
    for (const Vec3 corner : placedBox(mesh_)) {
        extent.add(seen(corner));
        feet = glm::min(feet, corner);
    }
    feet.x -= 0.6 + extent.size().x / 25;
    extent.add(Bounds{seen(feet) - Vec2(0.4, 0), seen(feet) + Vec2(0, kFigure)});
    const double scale = std::min((width() - 70) / extent.size().x, (height() - 60) / extent.size().y);
    const auto pixelOf = [&](Vec3 point) {
        const Vec2 offset = (seen(point) - extent.centre()) * scale;
        return QPointF(width() / 2.0 + offset.x, height() / 2.0 - 6 - offset.y);
    };

    std::vector<std::array<Vec3, 3>> faces;
    const MeshGeometry& geometry = *mesh_.geometry;
    const std::size_t stride = geometry.faces.size() / kMostFaces + 1;
    for (std::size_t i = 0; i < geometry.faces.size(); i += stride) {
        std::ranges::transform(
            geometry.faces[i].corners, faces.emplace_back().begin(),
            [&](std::uint32_t corner) { return placedPoint(mesh_, geometry.vertices[corner]); });
    }
    constexpr Vec3 kTowardsEye{kSlant / 2, -1, kSlant};
    std::ranges::sort(faces, {},
                      [&](const auto& face) { return glm::dot(face[0] + face[1] + face[2], kTowardsEye); });
    for (const auto& [a, b, c] : faces) {
        if (const Vec3 normal = glm::cross(b - a, c - a); glm::dot(normal, kTowardsEye) > 0) {
            const QColor colour(shaded(0xFFB4BEC8, 0.55 + 0.5 * glm::dot(glm::normalize(normal), kSun)));
            const QPointF corners[] = {pixelOf(a), pixelOf(b), pixelOf(c)};
            painter.setPen(colour);
            painter.setBrush(colour);
            painter.drawConvexPolygon(corners, 3);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(QColor(colours::kAmber));
    paintFigure(painter, pixelOf(feet), kFigure * scale);
}

}  // namespace backlot::ui
