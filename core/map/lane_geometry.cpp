#include "core/map/lane_geometry.h"

#include "core/map/bend_easing.h"

namespace backlot {
namespace {

constexpr double kSlowestBend = 2;  // m/s

std::vector<const SpeedZone*> zonesNear(std::span<const Vec3> line, std::span<const SpeedZone> zones) {
    Bounds bounds;
    for (const Vec3 point : line) {
        bounds.add(Vec2(point));
    }
    std::vector<const SpeedZone*> near;
    for (const SpeedZone& zone : zones) {
        if (bounds.overlaps(boundsOf(zone.outline))) {
            near.push_back(&zone);
        }
    }
    return near;
}

/// Metres between points: close where the lane bends, and only its ends if it is straight and even.
double spacingFor(std::span<const Vec3> line, double length, bool zoned) {
    constexpr double kStraight = 0.005;  // m off the chord
    constexpr double kMostPoints = 20000;
    const Vec3 chord = (line.back() - line.front()) / std::max(length, 1e-9);
    const bool straight = std::ranges::all_of(line, [&](Vec3 point) {
        return glm::distance(point, line.front() + chord * glm::distance(Vec2(point), Vec2(line.front()))) <
               kStraight;
    });
    return straight && !zoned ? length : std::max(length < 60 ? 0.75 : 1.5, length / kMostPoints);
}

void planSpeeds(Lane& lane, const std::vector<const SpeedZone*>& zones) {
    constexpr double kBendSpan = 4.5;  // m
    const double spacing = 1.0 / lane.pointsPerMetre;
    double ahead = kInfinity;
    for (std::size_t i = lane.points.size(); i-- > 0;) {
        double limit = lane.speedLimit;
        for (const SpeedZone* zone : zones) {
            if (contains(zone->outline, Vec2(lane.origin) + Vec2(lane.points[i].offset))) {
                limit = std::min(limit, zone->speed);
            }
        }
        const double curvature = curvatureAt(lane, static_cast<double>(i) * spacing, kBendSpan);
        const double onBend = std::max(square(kSlowestBend), kSidewaysComfort / std::max(curvature, 1e-9));
        ahead = std::min({square(limit), onBend, ahead + 2 * kPlannedBraking * spacing});
        lane.points[i].speedSquared = static_cast<float>(ahead);
    }
}

}  // namespace

double curvatureAt(const Lane& lane, double distance, double span) {
    const Vec3 here = lane.pointAt(distance);
    const Vec2 before(here - lane.pointAt(distance - span / 2));
    const Vec2 after(lane.pointAt(distance + span / 2) - here);
    return std::abs(angleBetween(before, after)) / (span / 2);
}

Lane laneAlong(const std::vector<Vec3>& line, double speedLimit, std::span<const SpeedZone> zones) {
    const double length = std::max(planLength(line), 0.01);
    const std::vector<const SpeedZone*> near = zonesNear(line, zones);
    const int pieces =
        std::max(1, static_cast<int>(std::lround(length / spacingFor(line, length, !near.empty()))));

    Lane lane;
    lane.origin = line.front();
    lane.length = static_cast<float>(length);
    lane.pointsPerMetre = static_cast<float>(pieces / length);
    lane.speedLimit = static_cast<float>(speedLimit);
    lane.points.reserve(pieces + 1);
    for (const Vec3 point : resampled(line, pieces)) {
        lane.points.push_back({Vec3f(point - lane.origin), 0});
    }
    planSpeeds(lane, near);
    lane.entrySpeedSquared = lane.points.front().speedSquared;
    return lane;
}

}  // namespace backlot
