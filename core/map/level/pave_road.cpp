#include "core/map/level/pave.h"
#include "core/map/level/strip.h"

namespace backlot {
namespace {

constexpr double kLongestOnGround = 80;   // m
constexpr double kLongestOffGround = 24;  // m; each piece of a bridge has a pier
constexpr double kMostRise = 0.5;         // m; so that a piece is on one floor, and in the open or not
constexpr double kStraight = 0.03;        // m by which a kerb may cut a curve

double longestPieceAt(const Section& section) {
    return section.at.z == 0 ? kLongestOnGround : kLongestOffGround;
}

/// Whether the kerbs through the sections between two others are as good as straight.
bool isStraight(const RoadShape& shape, std::span<const Section> run) {
    for (const double edge : {shape.leftEdge, shape.rightEdge}) {
        const Vec3 from = run.front().beside(edge);
        const Vec3 to = run.back().beside(edge);
        for (const Section& section : run) {
            const Vec3 point = section.beside(edge);
            if (glm::distance(point, from + (to - from) * nearestShare(from, to, point)) > kStraight) {
                return false;
            }
        }
    }
    return true;
}

/// As few sections as show the shape, but none further apart than a piece may be long or high.
std::vector<Section> cutsAlong(const RoadShape& shape) {
    constexpr double kMostCuts = 4096;  // between two sections
    const std::vector<Section> all = shape.between(shape.start, shape.end);
    std::vector<Section> cuts{all.front()};
    for (std::size_t from = 0, to = 1; to < all.size(); from = to++) {
        while (to + 1 < all.size() && isStraight(shape, std::span(all).subspan(from, to + 2 - from))) {
            ++to;
        }
        const double length = all[to].distance - all[from].distance;
        const double rise = std::abs(all[to].at.z - all[from].at.z);
        const int steps = static_cast<int>(
            std::ceil(std::min(kMostCuts, std::max(length / longestPieceAt(all[from]), rise / kMostRise))));
        for (int step = 1; step < steps; ++step) {
            cuts.push_back(shape.sectionAt(all[from].distance + length * step / steps));
        }
        cuts.push_back(all[to]);
    }
    return cuts;
}

Paving pieceOver(const RoadShape& shape, std::span<const Section> sections, double pavement) {
    const Rail rightKerb{shape.rightEdge};
    const Rail leftKerb{shape.leftEdge};
    const Rail rightVerge{shape.rightEdge, -pavement};
    const Rail leftVerge{shape.leftEdge, pavement};
    Paving paving;
    paving.carriageway = regionOf(stripOutline(sections, rightKerb, leftKerb));
    paving.whole = paving.carriageway;
    if (pavement > 0) {
        paving.whole = regionOf(stripOutline(sections, rightVerge, leftVerge));
        paving.pavements = regionOf(stripOutline(sections, rightVerge, rightKerb));
        for (Shape& side : regionOf(stripOutline(sections, leftKerb, leftVerge))) {
            paving.pavements.push_back(std::move(side));
        }
    }
    paving.spines = {spineOf(sections)};
    measure(paving);
    return paving;
}

}  // namespace

std::vector<Paving> paveRoad(const RoadShape& shape, double pavement) {
    std::vector<Paving> pieces;
    if (!shape.hasLanes()) {
        return pieces;
    }
    const std::vector<Section> cuts = cutsAlong(shape);
    const auto fitsOnePiece = [](const Section& first, const Section& last) {
        return last.distance - first.distance <= longestPieceAt(first) &&
               std::abs(last.at.z - first.at.z) <= kMostRise && glm::dot(first.along, last.along) > 0;
    };
    for (std::size_t from = 0, to = 1; to < cuts.size(); from = to++) {
        while (to + 1 < cuts.size() && fitsOnePiece(cuts[from], cuts[to + 1])) {
            ++to;
        }
        pieces.push_back(pieceOver(shape, std::span(cuts).subspan(from, to + 1 - from), pavement));
    }
    return pieces;
}

}  // namespace backlot
