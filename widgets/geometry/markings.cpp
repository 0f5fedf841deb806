#include "widgets/geometry/markings.h"

namespace backlot::ui {
namespace {

constexpr double kLineWidth = 0.16;
constexpr double kDashLength = 3;
constexpr double kDashPeriod = 7.5;
constexpr Vec3 kPaintLift{0, 0, 0.02};

/// A line along a road, `lanes` lane widths and `metres` to the left of its middle.
struct Stripe {
    double lanes = 0;
    double metres = 0;
    Colour colour = colours::kLanePaint;
};

void addSolid(Mesh& mesh, const RoadShape& shape, double from, double to, const Stripe& stripe) {
    const std::vector<Section> sections = shape.between(from, to);
    const auto edge = [&](const Section& section, double side) {
        return section.beside(stripe.lanes, stripe.metres + side * kLineWidth / 2) + kPaintLift;
    };
    // Sections that barely turn or tilt are passed over: each triangle costs in software.
    std::size_t start = 0;
    for (std::size_t i = 1; i < sections.size(); ++i) {
        const Section& a = sections[start];
        const Section& b = sections[i];
        const bool straight = std::abs(cross(a.along, b.along)) * (b.distance - a.distance) < 0.1 &&
                              a.at.z == b.at.z && a.laneWidth == b.laneWidth && i + 1 < sections.size() &&
                              sections[i + 1].distance - b.distance < 4;
        if (!straight) {
            mesh.addQuad(Layer::Markings, {edge(a, 1), edge(a, -1), edge(b, -1), edge(b, 1)}, stripe.colour);
            start = i;
        }
    }
}

void addDashed(Mesh& mesh, const RoadShape& shape, const Stripe& stripe) {
    const double length = shape.end - shape.start;
    const int dashes = static_cast<int>(std::lround(length / kDashPeriod));
    for (int i = 0; i < dashes; ++i) {
        const double middle = shape.start + length * (i + 0.5) / dashes;
        addSolid(mesh, shape, middle - kDashLength / 2, middle + kDashLength / 2, stripe);
    }
}

void addRoadLines(Mesh& mesh, const Road& road, const RoadShape& shape) {
    const bool twoWay = road.forward > 0 && road.backward > 0;
    const int lanes = road.forward + road.backward;
    for (int i = 1; i < lanes; ++i) {
        const double offset = shape.rightEdge + i;
        if (!twoWay || std::abs(offset) > 0.25) {
            addDashed(mesh, shape, {offset});
        } else if (lanes > 2) {
            addSolid(mesh, shape, shape.start, shape.end, {0, kLineWidth, colours::kCentrePaint});
            addSolid(mesh, shape, shape.start, shape.end, {0, -kLineWidth, colours::kCentrePaint});
        } else {
            addDashed(mesh, shape, {0, 0, colours::kCentrePaint});
        }
    }
    if (road.pavement == 0) {
        addSolid(mesh, shape, shape.start, shape.end, {shape.leftEdge, -0.2});
        addSolid(mesh, shape, shape.start, shape.end, {shape.rightEdge, 0.2});
    }
}

/// Paints in metres ahead and to the left of a point on a lane.
class Stencil {
public:
    Stencil(Mesh& mesh, const Lane& lane, double distance) : mesh_(mesh), lane_(lane), distance_(distance) {}

    void stroke(Vec2 from, Vec2 to, double width) {
        const Vec2 side = leftOf(unitOr(to - from)) * (width / 2);
        mesh_.addQuad(Layer::Markings, {at(from + side), at(from - side), at(to - side), at(to + side)},
                      colours::kLanePaint);
    }

    void arrow(Vec2 from, Vec2 to, double headLength) {
        stroke(from, to, 0.22);
        const Vec2 along = unitOr(to - from);
        const Vec2 side = leftOf(along) * 0.42;
        mesh_.add(Layer::Markings, std::array{at(to + side), at(to - side), at(to + along * headLength)},
                  colours::kLanePaint);
    }

private:
    Vec3 at(Vec2 local) const {
        return lane_.pointAt(distance_ + local.x) + Vec3(leftOf(lane_.directionAt(distance_)) * local.y, 0) +
               kPaintLift;
    }

    Mesh& mesh_;
    const Lane& lane_;
    double distance_;
};

std::span<const Lane> turnsFrom(const Map& map, const Lane& lane) {
    return lane.nextCount > 0 ? std::span(map.lanes).subspan(lane.firstNext, lane.nextCount)
                              : std::span<const Lane>();
}

void addTurnArrow(Mesh& mesh, const Map& map, const Lane& lane) {
    const auto allows = [&](TurnDirection direction) {
        return std::ranges::count(turnsFrom(map, lane), direction, &Lane::direction) > 0;
    };
    Stencil stencil(mesh, lane, lane.length - 6);
    if (allows(TurnDirection::Straight)) {
        stencil.arrow({-2, 0}, {1.2, 0}, 1.3);
    }
    for (const auto& [direction, side] : {std::pair(TurnDirection::Left, 1), {TurnDirection::Right, -1}}) {
        if (allows(direction)) {
            stencil.stroke({-2, 0}, {-0.5, 0}, 0.22);
            stencil.arrow({-0.58, 0}, {0, 0.62 * side}, 0.9);
        }
    }
}

int rightOfWayOf(std::span<const Lane> turns) {
    int most = 0;
    for (const Lane& turn : turns) {
        most = std::max<int>(most, turn.rightOfWay);
    }
    return most;
}

void addLaneEnd(Mesh& mesh, const Map& map, const Junction& junction, const Lane& lane, bool givesWay) {
    Stencil stencil(mesh, lane, lane.length - 0.25);
    const double half = lane.width / 2 - 0.15;
    if (junction.control == Control::Signal || junction.control == Control::AllWayStop) {
        stencil.stroke({0, -half}, {0, half}, 0.45);
    } else if (givesWay) {
        for (const double start : {-1.0, -0.45, 0.1, 0.65}) {
            stencil.stroke({0, start * half}, {0, (start + 0.35) * half}, 0.35);
        }
    }
    const Road& road = map.authored.roads[lane.road];
    const bool informative = junction.control == Control::Signal || road.forward != 1 || road.backward != 1;
    if (junction.kind == JunctionKind::Crossing && informative && !road.roundabout && lane.length > 14) {
        addTurnArrow(mesh, map, lane);
    }
}

void addJunction(Mesh& mesh, const Map& map, const Junction& junction) {
    const int best = rightOfWayOf(std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount));
    for (const Arm& arm : junction.arms) {
        int armBest = 0;
        for (const LaneIndex lane : arm.in) {
            armBest = std::max(armBest, rightOfWayOf(turnsFrom(map, map.lanes[lane])));
        }
        for (const LaneIndex lane : arm.in) {
            addLaneEnd(mesh, map, junction, map.lanes[lane],
                       junction.control == Control::Priority && armBest < best);
        }
    }
}

void addCrosswalk(Mesh& mesh, const Crosswalk& crosswalk) {
    const Vec3 across = crosswalk.to - crosswalk.from;
    const Vec3 side(leftOf(unitOr(Vec2(across))) * (crosswalk.width * 0.4), 0);
    const int bars = static_cast<int>(glm::length(across) / 1.1);
    for (int i = 0; i < bars; ++i) {
        const Vec3 a = crosswalk.from + across * ((i + 0.27) / bars) + kPaintLift;
        const Vec3 b = crosswalk.from + across * ((i + 0.73) / bars) + kPaintLift;
        mesh.addQuad(Layer::Markings, {a + side, a - side, b - side, b + side},
                     withAlpha(colours::kLanePaint, 0xA0));
    }
}

/// Where an area of that type lies across a road, and is no wider than a zebra can be.
std::optional<Crosswalk> crosswalkOf(const Map& map, const NavArea& area) {
    constexpr double kWidest = 10;  // m along the road
    constexpr double kReach = 4;    // m from its middle to a lane's
    const Vec2 middle = boundsOf(area.outline).centre();
    const std::vector<LaneSpot> spots = map.strips.spotsNear({middle, area.floor}, kReach);
    if (area.area != AreaKind::Crossing || spots.empty() || map.lanes[spots[0].lane].isTurn()) {
        return std::nullopt;
    }
    const Lane& lane = map.lanes[spots[0].lane];
    const RoadShape& shape = map.roads[lane.road];
    const double share = spots[0].distance / lane.length;
    // A lane's length differs from its road's on a bend, so the first guess is corrected.
    Section cut = shape.sectionAt(std::lerp(shape.start, shape.end, lane.backward ? 1 - share : share));
    cut = shape.sectionAt(cut.distance + glm::dot(middle - Vec2(cut.at), cut.along));
    const auto along = [&](Vec2 corner) { return glm::dot(corner, cut.along); };
    const auto [first, last] = std::ranges::minmax(area.outline, {}, along);
    const double width = along(last) - along(first);
    return width > kWidest
               ? std::nullopt
               : std::optional(Crosswalk{cut.beside(shape.leftEdge), cut.beside(shape.rightEdge), width});
}

}  // namespace

void addMarkings(Mesh& mesh, const Map& map, const Level& level) {
    for (std::size_t road = 0; road < map.roads.size(); ++road) {
        if (map.roads[road].hasLanes()) {
            addRoadLines(mesh, map.authored.roads[road], map.roads[road]);
        }
    }
    for (const Junction& junction : map.junctions) {
        if (junction.turnCount > 0 && (junction.kind == JunctionKind::Crossing || !junction.phases.empty())) {
            addJunction(mesh, map, junction);
        }
    }
    for (const Crosswalk& crosswalk : level.crosswalks) {
        addCrosswalk(mesh, crosswalk);
    }
    for (const NavArea& area : map.authored.navAreas) {
        if (const std::optional<Crosswalk> crosswalk = crosswalkOf(map, area)) {
            addCrosswalk(mesh, *crosswalk);
        }
    }
}

}  // namespace backlot::ui
