#include "core/editing/sketch.h"

#include "core/schema/snapshot.h"

namespace backlot::edit {

std::vector<Vec3> bandAlong(std::span<const Vec3> line, double width) {
    std::vector<Vec3> band(2 * line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec2 before = unitOr(Vec2(line[i] - line[i > 0 ? i - 1 : i]), Vec2(0));
        const Vec2 after = unitOr(Vec2(line[std::min(i + 1, line.size() - 1)] - line[i]), Vec2(0));
        const Vec3 side(leftOf(unitOr(before + after)) * (width / 2), 0);
        band[i] = line[i] + side;
        band[band.size() - 1 - i] = line[i] - side;
    }
    return band;
}

std::vector<Vec3> pointsOf(const Lane& lane) {
    std::vector<Vec3> points;
    points.reserve(lane.points.size());
    for (const LanePoint& point : lane.points) {
        points.push_back(lane.origin + Vec3(point.offset));
    }
    return points;
}

std::string metresText(double metres) {
    return formatNumber(metres, Unit::Metres, std::abs(metres) < 10 ? 2 : 1);
}

void Sketch::add(const Sketch& other) {
    fills.insert(fills.end(), other.fills.begin(), other.fills.end());
    lines.insert(lines.end(), other.lines.begin(), other.lines.end());
    marks.insert(marks.end(), other.marks.begin(), other.marks.end());
    labels.insert(labels.end(), other.labels.begin(), other.labels.end());
}

void Sketch::addArea(std::span<const Vec2> outline, double z, Ink ink) {
    Figure figure{{}, true};
    for (const Vec2 corner : outline) {
        figure.points.emplace_back(corner, z);
    }
    addFigure(figure, ink);
}

void Sketch::addFigure(const Figure& figure, Ink ink) {
    if (figure.points.size() == 1) {
        marks.push_back({figure.points[0], Marker::Ring, ink});
    } else if (figure.closed || figure.width > 0) {
        fills.push_back({figure.closed ? figure.points : bandAlong(figure.points, figure.width), ink});
        lines.push_back({fills.back().points, ink, true});
    } else {
        lines.push_back({figure.points, ink});
    }
}

void Sketch::addRoad(const RoadShape& shape, double from, double to) {
    const std::vector<Section> sections = shape.between(from, to);
    const auto lineAt = [&](double lanes) {
        std::vector<Vec3> line(sections.size());
        std::ranges::transform(sections, line.begin(), [&](const Section& one) { return one.beside(lanes); });
        return line;
    };
    Fill& asphalt = fills.emplace_back(Fill{lineAt(shape.leftEdge), Ink::Asphalt});
    std::ranges::reverse_copy(lineAt(shape.rightEdge), std::back_inserter(asphalt.points));
    const auto lanes = static_cast<int>(std::lround(shape.leftEdge - shape.rightEdge));
    for (int i = 0; i <= lanes; ++i) {
        lines.push_back(
            {.points = lineAt(shape.rightEdge + i), .ink = Ink::Paint, .dashed = i > 0 && i < lanes});
    }
}

void Sketch::addJunction(const Map& map, const Junction& junction) {
    for (const Lane& turn : std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount)) {
        fills.push_back({bandAlong(pointsOf(turn), turn.width), Ink::Asphalt});
        lines.push_back({.points = pointsOf(turn),
                         .ink = turn.passes.has(SizeClass::Car) ? Ink::Good : Ink::Bad,
                         .arrow = true});
    }
}

}  // namespace backlot::edit
