#include "core/map/road_shape.h"

#include "core/map/bend_easing.h"
#include "core/map/sweep.h"

namespace backlot {
namespace {

constexpr double kSamePoint = 0.05;      // m
constexpr double kDegreesPerStep = 4;    // of a curve, between two sections
constexpr double kLongestStep = 4;       // m between two sections of a smooth curve
constexpr double kStraightLeadIn = 10;   // m
constexpr double kCornerCut = 1.2;       // m by which a gentle corner may be cut
constexpr double kWideningTaper = 0.06;  // m of lane width for each metre of road

/// The road's points in order, without repeats, and each with a height.
std::vector<Vec3> controlPoints(const Road& road, Vec3 from, Vec3 to) {
    std::vector<Place> places{{Vec2(from), from.z}};
    for (const Place& place : road.via) {
        if (glm::distance(place.at, places.back().at) > kSamePoint) {
            places.push_back(place);
        }
    }
    if (places.size() > 1 && glm::distance(Vec2(to), places.back().at) <= kSamePoint) {
        places.pop_back();
    }
    places.push_back({Vec2(to), to.z});

    std::vector<double> along(places.size(), 0);
    for (std::size_t i = 1; i < places.size(); ++i) {
        along[i] = along[i - 1] + glm::distance(places[i - 1].at, places[i].at);
    }
    std::vector<Vec3> points{from};
    for (std::size_t known = 0, i = 1; i < places.size(); ++i) {
        if (places[i].z) {
            for (std::size_t k = known + 1; k <= i; ++k) {
                const double share = k == i ? 1 : (along[k] - along[known]) / (along[i] - along[known]);
                points.emplace_back(places[k].at, std::lerp(*places[known].z, *places[i].z, share));
            }
            known = i;
        }
    }
    return points;
}

int stepsFor(double radians, double length) {
    return std::clamp(static_cast<int>(std::ceil(toDegrees(std::abs(radians)) / kDegreesPerStep)), 2,
                      std::max(2, static_cast<int>(length * 2)));
}

/// Cubic pieces through every point. A short leg next to a long one sets the direction, so nothing loops.
std::vector<Vec3> smoothLine(const std::vector<Vec3>& points) {
    const auto leg = [&](std::size_t i) { return Vec2(points[i + 1] - points[i]); };
    std::vector<Vec2> tangents(points.size());
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        tangents[i] = unitOr(unitOr(leg(i - 1)) * std::sqrt(glm::length(leg(i))) +
                                 unitOr(leg(i)) * std::sqrt(glm::length(leg(i - 1))),
                             leftOf(unitOr(leg(i))));
    }
    // The ends do not bend, so that a road meets its junction squarely.
    tangents.front() = unitOr(3.0 * unitOr(leg(0)) - tangents[1]);
    tangents.back() = unitOr(3.0 * unitOr(leg(points.size() - 2)) - tangents[points.size() - 2]);

    std::vector<Vec3> line{points.front()};
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const double length = glm::length(leg(i));
        const double bend =
            std::abs(angleBetween(tangents[i], leg(i))) + std::abs(angleBetween(leg(i), tangents[i + 1]));
        const int steps =
            std::max(stepsFor(2 * bend, length), std::min(64, static_cast<int>(length / kLongestStep)));
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const Vec2 at = Vec2(points[i]) + leg(i) * (t * t * (3 - 2 * t)) +
                            (tangents[i] * (1 - t) - tangents[i + 1] * t) * (length * t * (1 - t));
            line.emplace_back(at, std::lerp(points[i].z, points[i + 1].z, t));
        }
    }
    return line;
}

/// Straights, with each corner replaced by a near-circular arc.
std::vector<Vec3> roundedLine(const std::vector<Vec3>& points, double tightestRadius) {
    const auto leg = [&](std::size_t i) { return Vec2(points[i + 1] - points[i]); };
    std::vector<double> bends(points.size(), 0);
    std::vector<double> wanted(points.size(), 0);  // m of each leg that the corner's arc would take
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        bends[i] = std::clamp(std::abs(angleBetween(leg(i - 1), leg(i))), 1e-3, 3.0);
        wanted[i] = std::max(kCornerCut / std::tan(bends[i] / 4), tightestRadius * std::tan(bends[i] / 2));
    }
    // Two corners share the leg between them so that their radii come out alike.
    const auto roomOn = [&](std::size_t legIndex, std::size_t corner, std::size_t neighbour) {
        const double length = glm::length(leg(legIndex));
        const double own = std::tan(bends[corner] / 2);
        const double fair = length * own / (own + std::tan(bends[neighbour] / 2));
        return std::max(fair, length - wanted[neighbour]);
    };
    std::vector<Vec3> line{points.front()};
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const double reach = std::min({wanted[i], roomOn(i - 1, i, i - 1), roomOn(i, i, i + 1)});
        const Vec3 enter = points[i] + (points[i - 1] - points[i]) * (reach / glm::length(leg(i - 1)));
        const Vec3 leave = points[i] + (points[i + 1] - points[i]) * (reach / glm::length(leg(i)));
        const double weight = std::cos(bends[i] / 2);  // makes the conic a circle
        const int steps = stepsFor(bends[i], 2 * reach);
        for (int step = 0; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double middle = 2 * t * (1 - t) * weight;
            line.push_back((enter * square(1 - t) + points[i] * middle + leave * square(t)) /
                           (square(1 - t) + middle + square(t)));
        }
    }
    line.push_back(points.back());
    return line;
}

std::vector<Section> sectionsAlong(const std::vector<Vec3>& line, double laneWidth) {
    std::vector<Section> sections{{line.front(), {1, 0}, 0, laneWidth}};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const bool last = i + 1 == line.size();
        double step = glm::distance(Vec2(line[i]), Vec2(sections.back().at));
        // Cuts near the ends of a long straight keep the next bend's direction and width off it.
        if (line.size() > 2 && step > 3 * kStraightLeadIn) {
            const Section before = sections.back();
            for (const double along : {kStraightLeadIn, step - kStraightLeadIn}) {
                sections.push_back({before.at + (line[i] - before.at) * (along / step),
                                    {1, 0},
                                    before.distance + along,
                                    laneWidth});
            }
            step = kStraightLeadIn;
        }
        if (last || (step > kSamePoint && glm::distance(Vec2(line[i]), Vec2(line.back())) > kSamePoint)) {
            sections.push_back({line[i], {1, 0}, sections.back().distance + step, laneWidth});
        }
    }
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const Vec2 before = i > 0 ? Vec2(sections[i].at - sections[i - 1].at) : Vec2(0);
        const Vec2 after = i + 1 < sections.size() ? Vec2(sections[i + 1].at - sections[i].at) : Vec2(0);
        // The longer leg counts more: it is a straight, which the curve beside it is tangent to.
        sections[i].along = unitOr(before + after, unitOr(after));
    }
    return sections;
}

/// Widens lanes on bends until a car's sweep fits inside one, and on main roads, up to a point, a bus's.
void widenBends(RoadShape& shape, const Road& road) {
    constexpr double kSpan = 3;          // m either way over which the bend is measured
    constexpr double kMostWidth = 5;     // m
    constexpr double kMostForLarge = 1;  // m more than authored
    const bool carriesLarge =
        road.roadClass >= RoadClass::Collector && road.laneWidth >= widthOnBend(SizeClass::Large, 0);
    std::vector<double> needs;
    for (const Section& section : shape.sections) {
        const double bend = angleBetween(shape.sectionAt(section.distance - kSpan).along,
                                         shape.sectionAt(section.distance + kSpan).along);
        const double curvature = std::abs(bend) / (2 * kSpan);
        const double forLarge = 1.05 * widthOnBend(SizeClass::Large, curvature);
        needs.push_back(carriesLarge && forLarge <= road.laneWidth + kMostForLarge
                            ? forLarge
                            : std::min(kMostWidth, widthOnBend(SizeClass::Car, curvature)));
    }
    std::vector<Section>& sections = shape.sections;
    const auto spread = [&](std::size_t from, std::size_t to) {
        const double taper = kWideningTaper * std::abs(sections[to].distance - sections[from].distance);
        needs[to] = std::max(needs[to], needs[from] - taper);
    };
    for (std::size_t i = 1; i < sections.size(); ++i) {
        spread(i - 1, i);
    }
    for (std::size_t i = sections.size() - 1; i > 0; --i) {
        spread(i, i - 1);
    }
    for (std::size_t i = 0; i < sections.size(); ++i) {
        sections[i].laneWidth = std::max(sections[i].laneWidth, needs[i]);
    }
}

}  // namespace

Section RoadShape::sectionAt(double distance) const {
    const auto after =
        std::ranges::upper_bound(sections.begin() + 1, sections.end() - 1, distance, {}, &Section::distance);
    const Section& a = *(after - 1);
    const Section& b = *after;
    const double t = b.distance > a.distance
                         ? std::clamp((distance - a.distance) / (b.distance - a.distance), 0.0, 1.0)
                         : 0;
    return {a.at + (b.at - a.at) * t, unitOr(a.along + (b.along - a.along) * t, a.along),
            std::lerp(a.distance, b.distance, t), std::lerp(a.laneWidth, b.laneWidth, t)};
}

std::vector<Section> RoadShape::between(double from, double to) const {
    std::vector<Section> cuts{sectionAt(from)};
    auto section = std::ranges::upper_bound(sections, from + kSamePoint, {}, &Section::distance);
    for (; section != sections.end() && section->distance < to - kSamePoint; ++section) {
        cuts.push_back(*section);
    }
    cuts.push_back(sectionAt(to));
    return cuts;
}

RoadShape shapeRoad(const Road& road, Vec3 from, Vec3 to, DrivingSide side) {
    RoadShape shape;
    const int lanes = road.forward + road.backward;
    if (road.forward == 0 || road.backward == 0) {
        shape.leftEdge = lanes / 2.0;
    } else {
        shape.leftEdge = side == DrivingSide::Right ? road.backward : road.forward;
    }
    shape.rightEdge = shape.leftEdge - lanes;

    constexpr double kInnerKerbRadius = 5;  // m
    const std::vector<Vec3> points = controlPoints(road, from, to);
    const double halfWidth = std::max(shape.leftEdge, -shape.rightEdge) * road.laneWidth;
    if (points.size() == 2) {
        shape.sections = sectionsAlong(points, road.laneWidth);
    } else {
        std::vector<Vec3> line = road.curve == Curve::Smooth
                                     ? smoothLine(points)
                                     : roundedLine(points, halfWidth + kInnerKerbRadius);
        // The innermost lane must be one that a car can steer along.
        const double tightest =
            kTightestCarRadius +
            (halfWidth / road.laneWidth - 0.5) *
                std::max(road.laneWidth, widthOnBend(SizeClass::Car, 1 / kTightestCarRadius));
        shape.sections = sectionsAlong(easeBends(std::move(line), tightest), road.laneWidth);
    }
    widenBends(shape, road);
    shape.end = shape.length();
    return shape;
}

RoadShape shapeRoad(const Road& road, const Node& from, const Node& to, DrivingSide side) {
    if (from.radius <= 0 && to.radius <= 0) {
        return shapeRoad(road, from.at, to.at, side);
    }
    Road inner = road;
    std::array ends{from.at, to.at};
    std::array<bool, 2> stopsShort{};
    for (const std::size_t end : {0, 1}) {
        const Node& node = end == 0 ? from : to;
        const auto nearest = end == 0 || inner.via.empty() ? inner.via.begin() : inner.via.end() - 1;
        stopsShort[end] = !inner.via.empty() && glm::distance(nearest->at, Vec2(node.at)) < node.radius;
        if (stopsShort[end]) {
            ends[end] = {nearest->at, nearest->z.value_or(node.at.z)};
            inner.via.erase(nearest);
        }
    }
    RoadShape shape = shapeRoad(inner, ends[0], ends[1], side);
    shape.stopsShort = stopsShort;
    return shape;
}

}  // namespace backlot
