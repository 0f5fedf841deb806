#include "core/map/turn_path.h"

#include "core/base/polygon.h"
#include "core/map/sweep.h"

namespace backlot {
namespace {

constexpr int kCurveSteps = 32;

std::vector<Vec3> withEvenSlope(const std::vector<Vec2>& line, double firstZ, double lastZ) {
    std::vector<double> along{0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        along.push_back(along.back() + glm::distance(line[i - 1], line[i]));
    }
    std::vector<Vec3> path;
    path.reserve(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        path.emplace_back(line[i], std::lerp(firstZ, lastZ, along[i] / std::max(along.back(), 1e-9)));
    }
    return path;
}

/// One cubic, close to a circular arc where the ends allow it. Where one leg of a corner is much the
/// longer, its surplus is driven straight.
std::vector<Vec3> directPath(const PathEnd& start, const PathEnd& end) {
    Vec2 from(start.at);
    Vec2 to(end.at);
    const double sine = cross(start.direction, end.direction);
    if (std::abs(sine) > 0.3) {
        constexpr double kUneven = 1.15;
        const double firstLeg = cross(to - from, end.direction) / sine;
        const double secondLeg = cross(start.direction, to - from) / sine;
        if (std::min(firstLeg, secondLeg) > 3) {
            from += start.direction * std::max(0.0, firstLeg - kUneven * secondLeg);
            to -= end.direction * std::max(0.0, secondLeg - kUneven * firstLeg);
        }
    }
    const double deflection = std::abs(angleBetween(start.direction, end.direction));
    const double handle = glm::distance(from, to) / (3 * square(std::cos(deflection / 4)));
    const Vec2 pull = from + start.direction * handle;
    const Vec2 push = to - end.direction * handle;

    std::vector<Vec2> line{Vec2(start.at)};
    for (int step = 0; step <= kCurveSteps; ++step) {
        const double t = static_cast<double>(step) / kCurveSteps;
        const double u = 1 - t;
        line.push_back(from * (u * u * u) + pull * (3 * u * u * t) + push * (3 * u * t * t) +
                       to * (t * t * t));
    }
    line.emplace_back(end.at);
    return withEvenSlope(line, start.at.z, end.at.z);
}

double distanceToPath(const std::vector<Vec3>& path, Vec2 point) {
    double nearest = kInfinity;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
        nearest = std::min(nearest, distanceToSegment(Vec2(path[i]), Vec2(path[i + 1]), point));
    }
    return nearest;
}

}  // namespace

/// Cuts the corners of the guide until it is smooth (Chaikin's method); the ends keep their directions.
std::vector<Vec3> guidedPath(const PathEnd& start, const PathEnd& end, std::span<const Vec3> guide) {
    constexpr int kRounds = 4;
    const double lead = glm::distance(start.at, guide.front()) / 3;
    const double trail = glm::distance(end.at, guide.back()) / 3;
    std::vector<Vec3> path{start.at, start.at + Vec3(start.direction * lead, 0)};
    path.insert(path.end(), guide.begin(), guide.end());
    path.push_back(end.at - Vec3(end.direction * trail, 0));
    path.push_back(end.at);
    for (int round = 0; round < kRounds; ++round) {
        std::vector<Vec3> finer{path.front()};
        for (std::size_t i = 0; i + 1 < path.size(); ++i) {
            finer.push_back(path[i] * 0.75 + path[i + 1] * 0.25);
            finer.push_back(path[i] * 0.25 + path[i + 1] * 0.75);
        }
        finer.push_back(path.back());
        path = std::move(finer);
    }
    return path;
}

bool straysFrom(const std::vector<Vec3>& path, std::span<const Vec3> guide, double metres) {
    return std::ranges::any_of(guide, [&](Vec3 p) { return distanceToPath(path, Vec2(p)) > metres; });
}

std::vector<Vec3> turnPath(const PathEnd& start, const PathEnd& end, std::span<const Vec3> guide) {
    constexpr double kMostStray = 3;  // m
    std::vector<Vec3> direct = directPath(start, end);
    return straysFrom(direct, guide, kMostStray) ? guidedPath(start, end, guide) : direct;
}

double turnaroundReach(double laneOffset) {
    return std::sqrt(std::max(0.0, square(2 * kTightestCarRadius) - square(laneOffset + kTightestCarRadius)));
}

std::vector<Vec3> turnaroundPath(const PathEnd& start, const PathEnd& end, Vec3 node) {
    const Vec2 forward = start.direction;
    const double across = cross(forward, Vec2(end.at - start.at));
    const Vec2 inward = leftOf(forward) * (across < 0 ? -1.0 : 1.0);
    const double offset = std::abs(across) / 2;
    const double radius = std::max(kTightestCarRadius, offset);
    const double swing = std::acos((offset + radius) / (2 * radius));

    // The first half, as (ahead, outward from the middle of the road); the second is its mirror.
    std::vector<Vec2> half;
    for (int step = 0; step < kCurveSteps / 4; ++step) {
        const double angle = swing * step / (kCurveSteps / 4.0);
        half.emplace_back(radius * std::sin(angle), offset + radius * (1 - std::cos(angle)));
    }
    for (int step = 0; step <= kCurveSteps; ++step) {
        const double angle = std::lerp(-swing, kPi / 2, static_cast<double>(step) / kCurveSteps);
        half.emplace_back(turnaroundReach(offset) + radius * std::sin(angle), radius * std::cos(angle));
    }
    const Vec2 middle = Vec2(start.at) + inward * offset;
    std::vector<Vec2> line;
    line.reserve(2 * half.size());
    for (const Vec2 p : half) {
        line.push_back(middle + forward * p.x - inward * p.y);
    }
    for (std::size_t i = half.size() - 1; i-- > 1;) {
        line.push_back(middle + forward * half[i].x + inward * half[i].y);
    }
    line.emplace_back(end.at);
    std::vector<Vec3> path = withEvenSlope(line, start.at.z, end.at.z);
    const double toNode = std::max(glm::dot(Vec2(node) - middle, forward), radius);
    for (Vec3& point : std::span(path).subspan(1, path.size() - 2)) {
        point.z = std::lerp(point.z, node.z,
                            std::clamp(glm::dot(Vec2(point) - middle, forward) / toNode, 0.0, 1.0));
    }
    return path;
}

}  // namespace backlot
