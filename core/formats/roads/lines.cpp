#include "core/formats/roads/lines.h"

#include "core/base/polygon.h"

namespace backlot::roads {
namespace {

double stepTo(const Line& line, std::size_t index) {
    return glm::distance(Vec2(line[index - 1]), Vec2(line[index]));
}

}  // namespace

Foot footOn(const Line& line, Vec2 point) {
    Foot nearest;
    double along = 0;
    for (std::size_t i = 1; i < line.size(); along += stepTo(line, i++)) {
        const Vec2 a(line[i - 1]);
        const Vec2 b(line[i]);
        if (const double distance = distanceToSegment(a, b, point); distance < nearest.distance) {
            nearest = {along + nearestShare(a, b, point) * stepTo(line, i), cross(unitOr(b - a), point - a),
                       distance};
        }
    }
    return nearest;
}

Vec3 pointAlong(const Line& line, double distance) {
    for (std::size_t i = 1; i < line.size(); distance -= stepTo(line, i++)) {
        if (distance < stepTo(line, i)) {
            return line[i - 1] + (line[i] - line[i - 1]) * (distance > 0 ? distance / stepTo(line, i) : 0);
        }
    }
    return line.back();
}

Line partOf(const Line& line, double from, double to) {
    constexpr double kSamePoint = 0.3;  // m
    Line part{pointAlong(line, from)};
    double along = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        along += stepTo(line, i);
        if (along > from + kSamePoint && along < to - kSamePoint) {
            part.push_back(line[i]);
        }
    }
    part.push_back(pointAlong(line, to));
    return part;
}

Line shifted(const Line& line, double left) {
    Line moved = line;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec2 before = i > 0 ? unitOr(Vec2(line[i] - line[i - 1]), Vec2(0)) : Vec2(0);
        const Vec2 after = i + 1 < line.size() ? unitOr(Vec2(line[i + 1] - line[i]), before) : before;
        const Vec2 along = unitOr(before + after);
        moved[i] += Vec3(leftOf(along) * (left / std::max(0.7, glm::dot(along, after))), 0);
    }
    return moved;
}

Line subdivided(const Line& line, double most) {
    Line fine{line.front()};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const int steps =
            std::max(line.size() == 2 ? 2 : 1, static_cast<int>(std::ceil(stepTo(line, i) / most)));
        for (int step = 1; step <= steps; ++step) {
            fine.push_back(line[i - 1] + (line[i] - line[i - 1]) * (static_cast<double>(step) / steps));
        }
    }
    return fine;
}

}  // namespace backlot::roads
