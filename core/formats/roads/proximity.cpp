#include "core/formats/roads/proximity.h"

#include "core/base/box_grid.h"
#include "core/formats/roads/walker.h"

namespace backlot::roads {
namespace {

constexpr double kCellSize = 16;         // m
constexpr double kMargin = 3;            // m between two carriageways, up to which they are neighbours
constexpr double kTurnaroundRadius = 8;  // m round a dead end's node that turning cars sweep

// Metres of distance that two roads should gain for each metre along them: as at a fork of 20 degrees, and
// as round a bend that cars can take.
constexpr double kForkSpread = 0.17;
constexpr double kBendSpread = 0.55;

std::vector<Segment> segmentsOf(const Network& network) {
    std::vector<Segment> segments;
    for (std::size_t link = 0; link < network.links.size(); ++link) {
        const std::vector<VertexIndex>& line = network.links[link].vertices;
        for (std::size_t i = 1; i < line.size(); ++i) {
            segments.push_back({link, line[i - 1], line[i]});
        }
    }
    return segments;
}

Bounds segmentBounds(const Network& network, const Segment& segment) {
    return boundsOf(std::array{network.at(segment.a), network.at(segment.b)});
}

/// How far a carriageway whose line runs `along` reaches in a direction.
double reachOf(const Road& road, DrivingSide side, Vec2 along, Vec2 direction) {
    const double leftward = cross(along, direction);
    if (road.backward == 0) {
        return std::abs(leftward) * road.forward * road.laneWidth / 2;
    }
    const bool overBackward = (leftward > 0) == (side == DrivingSide::Right);
    return std::abs(leftward) * (overBackward ? road.backward : road.forward) * road.laneWidth;
}

/// Whether a link is a short cross street between two parallel roads. These do not part at it as at a
/// fork, so the way over it says nothing about how far apart they should be.
bool isRung(const Network& network, const std::vector<std::vector<End>>& ends, std::size_t link) {
    constexpr double kLongest = 16;    // m
    constexpr double kSquare = 0.65;   // cosine
    constexpr double kParallel = 0.9;  // cosine
    const std::vector<VertexIndex>& line = network.links[link].vertices;
    if (network.links[link].road.roundabout || network.lengthOf(network.links[link]) > kLongest) {
        return false;
    }
    const Vec2 along = unitOr(network.at(line.back()) - network.at(line.front()));
    for (const End first : ends[line.front()]) {
        for (const End second : ends[line.back()]) {
            const Vec2 a = network.directionFrom(first);
            const Vec2 b = network.directionFrom(second);
            if (std::abs(glm::dot(a, along)) < kSquare && glm::dot(a, b) > kParallel) {
                return true;
            }
        }
    }
    return false;
}

class NeighbourFinder {
public:
    explicit NeighbourFinder(const Network& network)
        : network_(network), ends_(network.ends()), segments_(segmentsOf(network)), rungs_(findRungs()),
          walker_(network, rungs_) {
        for (std::size_t i = 0; i < segments_.size(); ++i) {
            const Segment& segment = segments_[i];
            if (!rungs_[segment.link]) {
                const double reach = std::max(
                    {halfWidthOf(network.links[segment.link].road), bulbAt(segment.a), bulbAt(segment.b)});
                grid_.add(segmentBounds(network, segment).grown(reach), static_cast<std::uint32_t>(i));
            }
        }
    }

    std::vector<Neighbour> findAll() {
        std::vector<Neighbour> found;
        for (std::size_t link = 0, firstSegment = 0; link < network_.links.size(); ++link) {
            const std::size_t count = network_.links[link].vertices.size();
            for (std::size_t i = 0; i < count && !rungs_[link]; ++i) {
                findAt(link, i, firstSegment, found);
            }
            firstSegment += count - 1;
        }
        return found;
    }

private:
    std::vector<bool> findRungs() const {
        std::vector<bool> rungs(network_.links.size());
        for (std::size_t link = 0; link < rungs.size(); ++link) {
            rungs[link] = isRung(network_, ends_, link);
        }
        return rungs;
    }

    double bulbAt(VertexIndex vertex) const {
        return ends_[vertex].size() == 1 && !network_.vertices[vertex].edge ? kTurnaroundRadius : 0;
    }

    /// Nothing if the carriageways are further apart than the margin.
    std::optional<Neighbour> measure(std::size_t link, VertexIndex vertex, Vec2 along,
                                     const Segment& segment) const {
        const Vertex& from = network_.vertices[vertex];
        const Vertex& a = network_.vertices[segment.a];
        const Vertex& b = network_.vertices[segment.b];
        const double share = nearestShare(a.at, b.at, from.at);
        const Vec2 between = a.at + (b.at - a.at) * share - from.at;
        const Vec2 towards = unitOr(between, leftOf(along));
        const double own = reachOf(network_.links[link].road, network_.driveOn, along, towards);
        const double other =
            reachOf(network_.links[segment.link].road, network_.driveOn, unitOr(b.at - a.at), -towards);
        const double otherBulb =
            std::max(share == 0 ? bulbAt(segment.a) : 0, share == 1 ? bulbAt(segment.b) : 0);
        const bool ownRoad = segment.link == link;
        const double widths =
            ownRoad ? own + other : std::max(own, bulbAt(vertex)) + std::max(other, otherBulb);
        const Neighbour neighbour{link, vertex, segment, glm::length(between), widths};
        return neighbour.gap() < kMargin ? std::optional(neighbour) : std::nullopt;
    }

    /// Whether the road runs on from its vertex to one of its own segments with no bend worth the name.
    bool runsOn(const std::vector<VertexIndex>& line, std::size_t index, std::size_t segment) const {
        constexpr double kStraight = 0.8;
        const std::size_t first = std::min(index, segment + 1);
        const std::size_t last = std::max(index, segment);
        const double direct = glm::distance(network_.at(line[first]), network_.at(line[last]));
        double length = 0;
        for (std::size_t i = first; i < last && length * kStraight <= direct; ++i) {
            length += glm::distance(network_.at(line[i]), network_.at(line[i + 1]));
        }
        return length * kStraight <= direct;
    }

    void findAt(std::size_t link, std::size_t index, std::size_t firstSegment,
                std::vector<Neighbour>& found) {
        const std::vector<VertexIndex>& line = network_.links[link].vertices;
        const VertexIndex vertex = line[index];
        const Vec2 at = network_.at(vertex);
        const Vec2 along = unitOr(network_.at(line[std::min(index + 1, line.size() - 1)]) -
                                  network_.at(line[index > 0 ? index - 1 : 0]));
        const double reach = std::max(halfWidthOf(network_.links[link].road), bulbAt(vertex)) + kMargin;
        const std::size_t firstFound = found.size();
        double widest = 0;
        for (const std::uint32_t i : grid_.near(Bounds{at, at}.grown(reach))) {
            const Segment& segment = segments_[i];
            const bool touches = segment.a == vertex || segment.b == vertex;
            if (touches || (segment.link == link && runsOn(line, index, i - firstSegment))) {
                continue;
            }
            if (const std::optional<Neighbour> neighbour = measure(link, vertex, along, segment)) {
                found.push_back(*neighbour);
                widest = std::max(widest, neighbour->widths);
            }
        }
        if (found.size() > firstFound) {
            walker_.spreadFrom({&vertex, 1}, (widest + kMargin) / kForkSpread);
            std::ranges::for_each(std::span(found).subspan(firstFound),
                                  [&](Neighbour& each) { walkTo(each); });
        }
    }

    void walkTo(Neighbour& neighbour) const {
        const Segment& segment = neighbour.segment;
        const Vec2 a = network_.at(segment.a);
        const Vec2 b = network_.at(segment.b);
        const double length = glm::distance(a, b);
        const double share = nearestShare(a, b, network_.at(neighbour.vertex));
        const double byRoad = std::min(walker_.distanceTo(segment.a) + share * length,
                                       walker_.distanceTo(segment.b) + (1 - share) * length);
        neighbour.parted = byRoad * (segment.link == neighbour.link ? kBendSpread : kForkSpread);
    }

    const Network& network_;
    std::vector<std::vector<End>> ends_;
    std::vector<Segment> segments_;
    std::vector<bool> rungs_;
    Walker walker_;
    BoxGrid grid_{kCellSize};
};

std::optional<Vec2> crossingOf(const Network& network, const Segment& p, const Segment& q) {
    const Vec2 start = network.at(p.a);
    const Vec2 alongP = network.at(p.b) - start;
    const Vec2 alongQ = network.at(q.b) - network.at(q.a);
    const double turn = cross(alongP, alongQ);
    if (p.a == q.a || p.a == q.b || p.b == q.a || p.b == q.b || std::abs(turn) < 1e-9) {
        return std::nullopt;
    }
    constexpr double kLimit = 0.5 + 1e-6;  // A crossing right on a vertex must not slip between two segments.
    const double onP = cross(network.at(q.a) - start, alongQ) / turn;
    const double onQ = cross(network.at(q.a) - start, alongP) / turn;
    return std::abs(onP - 0.5) <= kLimit && std::abs(onQ - 0.5) <= kLimit
               ? std::optional(start + alongP * onP)
               : std::nullopt;
}

std::vector<Crossing> findCrossings(const Network& network) {
    const std::vector<Segment> segments = segmentsOf(network);
    BoxGrid grid(kCellSize);
    std::vector<Crossing> crossings;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const Bounds bounds = segmentBounds(network, segments[i]);
        for (const std::uint32_t earlier : grid.near(bounds)) {
            if (const std::optional<Vec2> at = crossingOf(network, segments[earlier], segments[i])) {
                crossings.push_back({segments[earlier], segments[i], *at});
            }
        }
        grid.add(bounds, static_cast<std::uint32_t>(i));
    }
    return crossings;
}

}  // namespace

double halfWidthOf(const Road& road) {
    return road.laneWidth * (road.backward == 0 ? road.forward / 2.0 : std::max(road.forward, road.backward));
}

Survey survey(const Network& network) {
    return {findCrossings(network), NeighbourFinder(network).findAll()};
}

double heightNear(const Network& network, const Segment& segment, Vec2 point) {
    const Vertex& a = network.vertices[segment.a];
    const Vertex& b = network.vertices[segment.b];
    return std::lerp(a.z, b.z, nearestShare(a.at, b.at, point));
}

}  // namespace backlot::roads
