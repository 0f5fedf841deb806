#include "core/base/box_grid.h"
#include "core/formats/roads/heights.h"
#include "core/formats/roads/layout.h"

namespace backlot::roads {
namespace {

constexpr double kGap = 0.6;             // m left between two carriageways
constexpr double kNarrowestLane = 2.75;  // m
constexpr double kNarrowestBusLane = 3;  // m

/// Neighbours that must not overlap. Those near a crossing cannot be moved apart, only lifted.
std::vector<Neighbour> rivalsIn(const Network& network, const Survey& near) {
    constexpr double kCrossingReach = 3;  // times the width of the two roads
    constexpr double kCellSize = 64;      // m
    const std::vector<Crossing>& crossings = near.crossings;
    BoxGrid grid(kCellSize);
    for (std::size_t i = 0; i < crossings.size(); ++i) {
        grid.add({crossings[i].at, crossings[i].at}, static_cast<std::uint32_t>(i));
    }
    std::vector<Neighbour> rivals = near.neighbours;
    std::erase_if(rivals, [&](const Neighbour& rival) {
        const Vec2 at = network.at(rival.vertex);
        const double rise =
            std::abs(heightNear(network, rival.segment, at) - network.vertices[rival.vertex].z);
        const double reach = kCrossingReach * (rival.widths + kGap);
        const auto excuses = [&](std::uint32_t index) {
            const Crossing& crossing = crossings[index];
            const bool theseTwo = std::minmax(crossing.first.link, crossing.second.link) ==
                                  std::minmax(rival.link, rival.segment.link);
            return (theseTwo || rise > kOtherFloor) && glm::distance(crossing.at, at) < reach;
        };
        return rise >= kHeadroom || std::ranges::any_of(grid.near(Bounds{at, at}.grown(reach)), excuses);
    });
    return rivals;
}

double wantedDistance(const Neighbour& rival) {
    return std::min(rival.widths + kGap, rival.parted);
}

/// Narrows the lanes of streets that overlap, which moves nothing. Fast roads keep their width.
void narrow(Network& network, const std::vector<Neighbour>& rivals) {
    constexpr double kWorthNarrowing = 1;  // m of overlap
    for (const Neighbour& rival : rivals) {
        Road& road = network.links[rival.link].road;
        if (rival.parted > rival.widths && rival.gap() < -kWorthNarrowing &&
            road.roadClass < RoadClass::Highway && !road.roundabout) {
            road.laneWidth = road.roadClass >= RoadClass::Collector ? kNarrowestBusLane : kNarrowestLane;
        }
    }
}

/// Pushes rivals apart, and spreads each push along the roads so that they keep their shapes.
class Relaxer {
public:
    explicit Relaxer(Network& network) : network_(network), shifts_(network.vertices.size(), Vec2(0)) {}

    void push(const Neighbour& rival) {
        const Segment& segment = rival.segment;
        const Vec2 a = at(segment.a);
        const Vec2 b = at(segment.b);
        const double share = nearestShare(a, b, at(rival.vertex));
        const Vec2 away = at(rival.vertex) - (a + (b - a) * share);
        const double lack = wantedDistance(rival) - glm::length(away);
        if (lack > 0) {
            // Roads drawn on top of each other must agree on who goes to which side.
            const Vec2 across = leftOf(unitOr(b - a));
            const bool left = (cross(across, Vec2(0.6, 0.8)) > 0) == (rival.link < segment.link);
            const Vec2 step = unitOr(away, left ? across : -across) * (lack / 2);
            shifts_[rival.vertex] += step;
            shifts_[segment.a] -= step * (1 - share);
            shifts_[segment.b] -= step * share;
        }
    }

    /// Moves each shift halfway to the mean of its neighbours', of which the nearer count more.
    void spread() {
        std::vector<Vec3> sums(shifts_.size(), Vec3(0));  // weighted shifts, and the weights in z
        for (const Link& link : network_.links) {
            for (std::size_t i = 1; i < link.vertices.size(); ++i) {
                const VertexIndex a = link.vertices[i - 1];
                const VertexIndex b = link.vertices[i];
                const double weight = 1 / std::max(0.1, glm::distance(network_.at(a), network_.at(b)));
                sums[a] += Vec3(shifts_[b], 1) * weight;
                sums[b] += Vec3(shifts_[a], 1) * weight;
            }
        }
        for (VertexIndex i = 0; i < shifts_.size(); ++i) {
            shifts_[i] = sums[i].z > 0 ? (shifts_[i] + Vec2(sums[i]) / sums[i].z) / 2.0 : shifts_[i];
        }
    }

    void apply() {
        for (VertexIndex i = 0; i < shifts_.size(); ++i) {
            network_.vertices[i].at += shifts_[i];
        }
    }

private:
    Vec2 at(VertexIndex vertex) const { return network_.at(vertex) + shifts_[vertex]; }

    Network& network_;
    std::vector<Vec2> shifts_;
};

bool tooNear(const Neighbour& rival) {
    constexpr double kTolerance = 0.2;  // m
    return rival.distance < wantedDistance(rival) - kTolerance;
}

void moveApart(Network& network, const std::vector<Neighbour>& rivals) {
    constexpr int kSweeps = 16;
    Relaxer relaxer(network);
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
        std::ranges::for_each(rivals, [&](const Neighbour& rival) { relaxer.push(rival); });
        relaxer.spread();
    }
    relaxer.apply();
}

std::vector<std::size_t> levelCrossings(const Network& network, const Survey& near) {
    std::vector<std::size_t> links;
    for (const auto& [first, second, at] : near.crossings) {
        if (std::abs(heightNear(network, first, at) - heightNear(network, second, at)) < kOtherFloor) {
            links.push_back(second.link);
        }
    }
    return links;
}

}  // namespace

std::vector<std::size_t> separateRoads(Network& network) {
    constexpr int kLastRound = 4;
    // Heights decide which roads are rivals, and moving those changes the lengths of ramps.
    for (int round = 0;; ++round) {
        const Survey near = survey(network);
        setHeights(network, near);
        const std::vector<Neighbour> rivals = rivalsIn(network, near);
        if (round == kLastRound || std::ranges::none_of(rivals, tooNear)) {
            return levelCrossings(network, near);
        }
        if (round == 0) {
            narrow(network, rivals);
        } else {
            moveApart(network, rivals);
        }
    }
}

}  // namespace backlot::roads
