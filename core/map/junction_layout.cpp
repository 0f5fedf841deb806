#include "core/map/junction_layout.h"

#include "core/map/lane_geometry.h"
#include "core/map/sweep.h"
#include "core/map/turn_path.h"

namespace backlot {
namespace {

constexpr double kShortestLane = 7;   // m: the longest car, and a gap
constexpr double kLongestTrim = 150;  // m: a slip road parts from a motorway within this
constexpr double kProbeStep = 0.5;    // m
constexpr double kLeastTrim = 0.5;    // m, so that every turn has a length

/// Whether `point` lies further than `margin` metres inside the carriageway that the sections describe.
bool onCarriageway(const RoadShape& shape, const std::vector<Section>& sections, Vec3 point, double margin) {
    constexpr double kOverrun = 0.05;  // of a piece, to close the wedges on the outside of a bend
    for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
        const Section& a = sections[i];
        const double length = sections[i + 1].distance - a.distance;
        const Vec2 along = Vec2(sections[i + 1].at - a.at) / std::max(length, 1e-6);
        const Vec2 offset = Vec2(point - a.at);
        const double ahead = glm::dot(offset, along);
        const double slack = i > 0 && i + 2 < sections.size() ? kOverrun * length + 0.3 : 0;
        const double left = cross(along, offset);
        if (ahead >= -slack && ahead <= length + slack && left < shape.leftEdge * a.laneWidth - margin &&
            left > shape.rightEdge * a.laneWidth + margin &&
            std::abs(point.z - std::lerp(a.at.z, sections[i + 1].at.z, ahead / std::max(length, 1e-6))) <
                kOtherFloor) {
            return true;
        }
    }
    return false;
}

class Trimmer {
public:
    Trimmer(const RoadNetwork& network, const std::vector<RoadShape>& shapes)
        : network_(network), shapes_(shapes) {}

    double trimFor(const Cluster& cluster, RoadEnd arm) const {
        if (stopsShort(arm)) {
            return trimOfShortArm(cluster, arm);
        }
        return std::max(trimOfFullArm(cluster, arm), network_.map().nodes[network_.nodeAt(arm)].radius);
    }

private:
    bool stopsShort(RoadEnd arm) const { return shapes_[arm.road].stopsShort[arm.atRoadEnd ? 1 : 0]; }

    double trimOfFullArm(const Cluster& cluster, RoadEnd arm) const {
        if (cluster.arms.size() == 1 && cluster.innerRoads.empty()) {
            return network_.isEdge(network_.nodeAt(arm)) ? 0 : loopReach(arm) + setBackFromBuildings(arm);
        }
        double trim = kLeastTrim;
        for (const RoadEnd other : cluster.arms) {
            if (other != arm) {
                trim = std::max(trim, trimAgainst(arm, other, cluster.arms.size() == 2));
            }
        }
        for (const std::int32_t inner : cluster.innerRoads) {
            for (const RoadEnd other : {RoadEnd{inner, false}, RoadEnd{inner, true}}) {
                trim = std::max(trim, trimAgainst(arm, other, false));
            }
        }
        return trim;
    }

    /// Its author has left room for the corners, so it gives way only to a road that it overlaps or abuts.
    double trimOfShortArm(const Cluster& cluster, RoadEnd arm) const {
        double trim = 0;
        for (const RoadEnd other : cluster.arms) {
            if (other != arm) {
                const double clear = clearOf(arm, other);
                trim = std::max(
                    {trim, clear > 0 ? clear + 1 : 0, roomToAbut(arm, other, cluster.arms.size() == 2)});
            }
        }
        return trim;
    }

    /// Room for lanes to line up where one road begins right where the other ends.
    double roomToAbut(RoadEnd arm, RoadEnd other, bool joint) const {
        constexpr double kAbuts = 2;  // m
        const Section mine = sectionFrom(shapes_[arm.road], arm, 0);
        const Section theirs = sectionFrom(shapes_[other.road], other, 0);
        const Vec2 ahead = -awayFrom(shapes_[arm.road], arm, 0);
        const double gap = glm::dot(Vec2(theirs.at - mine.at), ahead);
        if (std::abs(gap) > kAbuts || glm::dot(ahead, awayFrom(shapes_[other.road], other, 0)) < 0.8 ||
            network_.nodeAt(arm) != network_.nodeAt(other) ||
            (!network_.allows(arm, other) && !network_.allows(other, arm))) {
            return 0;
        }
        const Vec2 shift = edgeShift(arm, other) - cross(ahead, Vec2(theirs.at - mine.at));
        // At a fork each road takes some of the lanes, so whole lanes do not count.
        const Vec2 misfit =
            joint ? shift
                  : Vec2(std::remainder(shift.x, mine.laneWidth), std::remainder(shift.y, mine.laneWidth));
        const double spare = (shapes_[arm.road].length() - kShortestLane) / 2 - kLeastTrim;
        return std::max(std::max(kLeastTrim, std::min(roomToShift(arm, other, misfit), spare)) - gap / 2,
                        0.0);
    }

    double loopReach(RoadEnd arm) const { return turnaroundReach(network_.roadOf(arm).laneWidth / 2); }

    /// A turning loop lies straight ahead of where the lanes end: round the node, unless the road bends
    /// there.
    Vec2 loopCentre(RoadEnd arm, double setBack) const {
        const RoadShape& shape = shapes_[arm.road];
        const double trim = loopReach(arm) + setBack;
        return Vec2(sectionFrom(shape, arm, trim).at) - awayFrom(shape, arm, trim) * loopReach(arm);
    }

    /// How far a turning loop must draw back so as not to reach a building beyond.
    double setBackFromBuildings(RoadEnd arm) const {
        constexpr double kLoopRadius = kTightestCarRadius + 1.3;  // m, to the outer corner of a car
        constexpr double kLargestBuilding = 500;                  // m
        const Section end = sectionFrom(shapes_[arm.road], arm, 0);
        const Vec2 centre = loopCentre(arm, 0);
        double setBack = 0;
        for (const Building& building : network_.map().buildings) {
            if (building.outline.empty() ||
                glm::distance(building.outline[0], Vec2(end.at)) > kLargestBuilding ||
                building.floor > end.at.z + kOtherFloor || building.floor + building.height < end.at.z) {
                continue;
            }
            const auto reaches = [&](double metres) {
                return distanceOutside(building.outline, loopCentre(arm, metres)) < kLoopRadius;
            };
            // An importer cuts buildings back to the edge of the loop, and those must leave it where it is.
            const bool inTheWay = distanceOutside(building.outline, centre) < kTightestCarRadius;
            while (inTheWay && setBack < kLoopRadius && reaches(setBack) && !reaches(kLoopRadius + 1)) {
                setBack += kProbeStep;
            }
        }
        return std::min(setBack, shapes_[arm.road].length() / 4);
    }

    double trimAgainst(RoadEnd arm, RoadEnd other, bool joint) const {
        const double clear = clearOf(arm, other);
        if (network_.nodeAt(arm) != network_.nodeAt(other)) {
            return clear > 0 ? clear + 1 : 0;
        }
        return std::max(clear + cornerRoom(arm, other, clear),
                        joint ? roomToShift(arm, other, edgeShift(arm, other)) : 0);
    }

    /// How far from its end the arm's carriageway last lies on the other's.
    double clearOf(RoadEnd arm, RoadEnd other) const {
        constexpr double kStaysClear = 5;  // m without overlap after which the two have parted
        // In m. Roads that only touch are clear of each other, and an import draws kerbs less exactly.
        const double margin = stopsShort(arm) ? 0.6 : 0.05;
        const RoadShape& shape = shapes_[arm.road];
        const RoadShape& otherShape = shapes_[other.road];
        const double share = arm.road == other.road ? 0.45 : 1;  // a loop must not meet itself
        const double reach = std::min(kLongestTrim, otherShape.length() * share);
        const std::vector<Section> others =
            other.atRoadEnd ? otherShape.between(otherShape.length() - reach, otherShape.length())
                            : otherShape.between(0, reach);
        const double furthest = std::min(kLongestTrim, shape.length() * share);
        double clear = 0;
        for (int step = 1; step * kProbeStep <= std::min(furthest, clear + kStaysClear); ++step) {
            const Section section = sectionFrom(shape, arm, step * kProbeStep);
            for (int lane = 0; shape.rightEdge + lane / 2.0 <= shape.leftEdge; ++lane) {
                if (onCarriageway(otherShape, others, section.beside(shape.rightEdge + lane / 2.0), margin)) {
                    clear = (step + 0.5) * kProbeStep;
                    break;
                }
            }
        }
        return clear;
    }

    /// The length of kerb that rounds the corner between two roads.
    double cornerRoom(RoadEnd arm, RoadEnd other, double clear) const {
        constexpr double kSharpest = 1.25;  // past this, more room would not make the turn drivable
        if (!network_.allows(arm, other) && !network_.allows(other, arm)) {
            return clear > 0 ? 1 : 0;
        }
        const Vec2 mine = awayFrom(shapes_[arm.road], arm, std::min(clear, 10.0));
        const Vec2 theirs = awayFrom(shapes_[other.road], other, std::min(clear, 10.0));
        const double deflection = std::abs(angleBetween(-mine, theirs));
        const RoadClass lesser = std::min(network_.roadOf(arm).roadClass, network_.roadOf(other).roadClass);
        const bool ring = network_.roadOf(arm).roundabout;
        const double kerbRadius = ring ? 2 : (lesser >= RoadClass::Avenue ? 5.5 : 4);
        return kerbRadius * std::min(std::tan(deflection / 2), kSharpest);
    }

    /// Metres by which the arm's left and right kerbs lie to the left of the other's, if their lines meet.
    Vec2 edgeShift(RoadEnd arm, RoadEnd other) const {
        const auto edges = [&](RoadEnd end, bool flipped) {
            const RoadShape& shape = shapes_[end.road];
            const Vec2 leftAndRight =
                flipped ? -Vec2(shape.rightEdge, shape.leftEdge) : Vec2(shape.leftEdge, shape.rightEdge);
            return leftAndRight * sectionFrom(shape, end, 0).laneWidth;
        };
        return edges(arm, !arm.atRoadEnd) - edges(other, other.atRoadEnd);
    }

    /// Room for lanes to bend and to shift sideways without slowing traffic much.
    double roomToShift(RoadEnd arm, RoadEnd other, Vec2 shift) const {
        constexpr double kMostRoom = 25;  // m
        const double speed = std::min(network_.roadOf(arm).speed, network_.roadOf(other).speed);
        const double bend = std::abs(
            angleBetween(-awayFrom(shapes_[arm.road], arm, 0), awayFrom(shapes_[other.road], other, 0)));
        const double forShift =
            speed * std::sqrt(1.5 * std::max(std::abs(shift.x), std::abs(shift.y)) / kSidewaysComfort);
        // A sharp bend is a corner, which drivers slow for and which keeps its kerb's radius.
        const double forBend =
            bend < toRadians(25) ? square(speed) / kSidewaysComfort * std::tan(bend / 2) : 0;
        return std::min({std::max(forShift, forBend), kMostRoom, shapes_[arm.road].length() / 4});
    }

    const RoadNetwork& network_;
    const std::vector<RoadShape>& shapes_;
};

/// Groups the nodes that inner roads join, in the order of their first nodes.
std::vector<Cluster> clustersOf(const RoadNetwork& network, const std::vector<bool>& inner) {
    std::vector<Cluster> clusters;
    std::vector<bool> seen(network.map().nodes.size(), false);
    for (std::size_t first = 0; first < seen.size(); ++first) {
        if (seen[first] || network.endsAt(static_cast<std::int32_t>(first)).empty()) {
            continue;
        }
        seen[first] = true;
        Cluster cluster{.nodes = {static_cast<std::int32_t>(first)}};
        for (std::size_t next = 0; next < cluster.nodes.size(); ++next) {
            for (const RoadEnd end : network.endsAt(cluster.nodes[next])) {
                if (!inner[end.road]) {
                    cluster.arms.push_back(end);
                    continue;
                }
                if (!end.atRoadEnd) {
                    cluster.innerRoads.push_back(end.road);
                }
                if (const std::int32_t beyond = network.nodeAt(end.opposite()); !seen[beyond]) {
                    seen[beyond] = true;
                    cluster.nodes.push_back(beyond);
                }
            }
        }
        clusters.push_back(std::move(cluster));
    }
    return clusters;
}

bool isTooShortForALane(const RoadShape& shape) {
    // A road that was just long enough must stay so through an export and an import.
    const double slack = shape.stopsShort[0] && shape.stopsShort[1] ? kLeastTrim : 0;
    return shape.end - shape.start < kShortestLane - slack;
}

}  // namespace

std::vector<RoadShape> shapeRoads(const RoadNetwork& network, const Workers& workers) {
    const AuthoredMap& map = network.map();
    std::vector<RoadShape> shapes(map.roads.size());
    workers.forEach(shapes.size(), [&](std::size_t index) {
        const auto nodeAt = [&](bool atRoadEnd) -> const Node& {
            return map.nodes[network.nodeAt({static_cast<std::int32_t>(index), atRoadEnd})];
        };
        shapes[index] = shapeRoad(map.roads[index], nodeAt(false), nodeAt(true), map.driveOn);
    });
    return shapes;
}

std::vector<Cluster> layOutJunctions(const RoadNetwork& network, std::vector<RoadShape>& shapes,
                                     const Workers& workers) {
    const Trimmer trimmer(network, shapes);
    std::vector<bool> inner(shapes.size(), false);
    std::vector<bool> settled(network.map().nodes.size(), false);
    while (true) {
        std::vector<Cluster> clusters = clustersOf(network, inner);
        workers.forEach(clusters.size(), [&](std::size_t index) {
            const Cluster& cluster = clusters[index];
            if (std::ranges::all_of(cluster.nodes,
                                    [&](std::int32_t node) -> bool { return settled[node]; })) {
                return;
            }
            for (const RoadEnd arm : cluster.arms) {
                RoadShape& shape = shapes[arm.road];
                const double trim = trimmer.trimFor(cluster, arm);
                (arm.atRoadEnd ? shape.end : shape.start) = arm.atRoadEnd ? shape.length() - trim : trim;
            }
        });
        settled.assign(settled.size(), true);
        for (std::int32_t road = 0; road < std::ssize(shapes); ++road) {
            if (!inner[road] && isTooShortForALane(shapes[road])) {
                inner[road] = true;
                shapes[road].start = shapes[road].end = 0;
                settled[network.nodeAt({road, false})] = false;
            }
        }
        if (std::ranges::all_of(settled, std::identity{})) {
            return clusters;
        }
    }
}

}  // namespace backlot
