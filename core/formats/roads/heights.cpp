#include "core/formats/roads/heights.h"

#include "core/formats/roads/height_rules.h"
#include "core/formats/roads/walker.h"

namespace backlot::roads {
namespace {

/// Under the limit of 10%, since rounding corners and dropping vertices shorten a ramp a little.
constexpr double kGrade = 0.085;

/// Where ramps have no room for the full clearance: enough for cars, and to count as another floor.
constexpr double kLeastClearance = kOtherFloor + 0.6;  // m

using Pair = std::pair<VertexIndex, VertexIndex>;  // upper, lower

/// One road over another.
struct Overpass {
    Segment upper;
    Segment lower;
    std::vector<Pair> pairs;  ///< Wherever the one covers the other.
    bool digs = false;
    bool possible = false;
};

/// Limits the slope of every segment. Round a bend the inner lane is shorter, so the line must be flatter.
void limitSlopes(const Network& network, HeightRules& rules) {
    constexpr double kLeastShare = 0.25;
    for (const Link& link : network.links) {
        const auto leg = [&](std::size_t i) {
            return network.at(link.vertices[i + 1]) - network.at(link.vertices[i]);
        };
        const std::size_t legs = link.vertices.size() - 1;
        const double innerLane = halfWidthOf(link.road) - link.road.laneWidth / 2;
        const auto lostAt = [&](std::size_t corner) {
            const double bend =
                corner > 0 && corner < legs ? std::abs(angleBetween(leg(corner - 1), leg(corner))) : 0;
            return bend * innerLane / 2 + square(bend);  // The second part is the rounding of the corner.
        };
        for (std::size_t i = 0; i < legs; ++i) {
            const double length = glm::length(leg(i));
            const double driven = std::max(kLeastShare * length, length - lostAt(i) - lostAt(i + 1));
            rules.tie(link.vertices[i], link.vertices[i + 1], kGrade * driven);
        }
    }
}

int layerOf(const Network& network, const Segment& segment) {
    const int a = network.vertices[segment.a].layer;
    const int b = network.vertices[segment.b].layer;
    return std::abs(a) > std::abs(b) ? a : b;
}

/// Where the layers are the same, the lesser road climbs.
Overpass overpassAt(const Network& network, const Crossing& crossing) {
    const auto rank = [&](const Segment& segment) {
        return std::tuple(layerOf(network, segment),
                          -static_cast<int>(network.links[segment.link].road.roadClass), segment.link);
    };
    return rank(crossing.first) > rank(crossing.second) ? Overpass{crossing.first, crossing.second}
                                                        : Overpass{crossing.second, crossing.first};
}

bool addCentre(const Network& network, Overpass& overpass, HeightRules& rules) {
    overpass.digs = layerOf(network, overpass.lower) < 0;
    for (const VertexIndex upper : {overpass.upper.a, overpass.upper.b}) {
        for (const VertexIndex lower : {overpass.lower.a, overpass.lower.b}) {
            if (!rules.add(upper, lower, kLeastClearance, kLeastClearance, overpass.digs)) {
                return false;
            }
            overpass.pairs.emplace_back(upper, lower);
        }
    }
    return true;
}

/// Adds the pairs round the crossing itself: roads are wide, and may cross at a slant.
void findCovered(const Network& network, Overpass& overpass, Walker& upperWalker, Walker& lowerWalker) {
    constexpr double kLeastSine = 0.15;
    const Road& upperRoad = network.links[overpass.upper.link].road;
    const Road& lowerRoad = network.links[overpass.lower.link].road;
    const double widths = halfWidthOf(upperRoad) + halfWidthOf(lowerRoad) + upperRoad.pavement +
                          lowerRoad.pavement + kVertexSpacing / 2;
    const auto along = [&](const Segment& s) { return unitOr(network.at(s.b) - network.at(s.a)); };
    const double reach =
        widths / std::max(kLeastSine, std::abs(cross(along(overpass.upper), along(overpass.lower))));
    const auto& uppers = upperWalker.spreadFrom(std::array{overpass.upper.a, overpass.upper.b}, reach);
    const auto& lowers = lowerWalker.spreadFrom(std::array{overpass.lower.a, overpass.lower.b}, reach);
    for (const VertexIndex upper : uppers) {
        for (const VertexIndex lower : lowers) {
            if (glm::distance(network.at(upper), network.at(lower)) < widths &&
                upperWalker.distanceTo(upper) < lowerWalker.distanceTo(upper) &&
                lowerWalker.distanceTo(lower) < upperWalker.distanceTo(lower)) {
                overpass.pairs.emplace_back(upper, lower);
            }
        }
    }
}

/// All overpasses get the least clearance before any gets the full one, which could leave no room for others.
void addOverpasses(const Network& network, const std::vector<Crossing>& crossings, HeightRules& rules) {
    std::vector<Overpass> overpasses;
    for (const Crossing& crossing : crossings) {
        Overpass& overpass = overpasses.emplace_back(overpassAt(network, crossing));
        overpass.possible = addCentre(network, overpass, rules);
        if (!overpass.possible && overpass.pairs.empty()) {
            std::swap(overpass.upper, overpass.lower);
            overpass.possible = addCentre(network, overpass, rules);
        }
    }
    std::erase_if(overpasses, [](const Overpass& overpass) { return !overpass.possible; });
    Walker upperWalker(network);
    Walker lowerWalker(network);
    for (Overpass& overpass : overpasses) {
        findCovered(network, overpass, upperWalker, lowerWalker);
    }
    for (const double most : {kLeastClearance, (kLeastClearance + kClearance) / 2, kClearance}) {
        for (const Overpass& overpass : overpasses) {
            for (const auto& [upper, lower] : overpass.pairs) {
                rules.add(upper, lower, kLeastClearance, most, overpass.digs);
            }
        }
    }
}

/// Roads of different layers that run along one above the other get the clearance too, and carriageways that
/// share a junction's surface stay level with each other.
void addNeighbours(const Network& network, const std::vector<Neighbour>& neighbours, HeightRules& rules) {
    for (const Neighbour& neighbour : neighbours) {
        for (const VertexIndex other : {neighbour.segment.a, neighbour.segment.b}) {
            if (neighbour.gap() < 0 && neighbour.parted < neighbour.widths) {
                rules.tie(neighbour.vertex, other,
                          kGrade * glm::distance(network.at(neighbour.vertex), network.at(other)));
            }
        }
    }
    for (const Neighbour& neighbour : neighbours) {
        const int own = network.vertices[neighbour.vertex].layer;
        const int theirs = layerOf(network, neighbour.segment);
        for (const VertexIndex other : {neighbour.segment.a, neighbour.segment.b}) {
            // Decks that only graze each other, as at a viaduct's slip road, are better moved apart.
            if (own != theirs && neighbour.distance < neighbour.widths * 2 / 3) {
                const Pair pair =
                    own > theirs ? Pair(neighbour.vertex, other) : Pair(other, neighbour.vertex);
                rules.add(pair.first, pair.second, kClearance, kClearance, std::min(own, theirs) < 0);
            }
        }
    }
}

/// A bridge or tunnel leaves the ground for its own sake only if it is long enough for two whole ramps. A
/// bridge over a stream stays flat, since the ground is.
std::vector<double> wishedHeights(const Network& network) {
    std::vector<VertexIndex> grounded;
    for (VertexIndex i = 0; i < network.vertices.size(); ++i) {
        if (!network.vertices[i].offGround) {
            grounded.push_back(i);
        }
    }
    Walker walker(network);
    walker.spreadFrom(grounded, kClearance / kGrade);
    std::vector<double> wished(network.vertices.size(), 0);
    for (VertexIndex i = 0; i < wished.size(); ++i) {
        if (walker.distanceTo(i) == kInfinity) {
            wished[i] = std::copysign(kClearance, network.vertices[i].layer);
        }
    }
    return wished;
}

}  // namespace

void setHeights(Network& network, const Survey& near) {
    HeightRules rules(network.vertices.size());
    limitSlopes(network, rules);
    addOverpasses(network, near.crossings, rules);
    addNeighbours(network, near.neighbours, rules);
    const std::vector<double> heights = rules.solve(wishedHeights(network));
    for (VertexIndex i = 0; i < heights.size(); ++i) {
        network.vertices[i].z = heights[i];
    }
}

}  // namespace backlot::roads
