#include "core/formats/roads/via_points.h"

#include "core/formats/roads/network.h"
#include "core/formats/rounding.h"

namespace backlot::roads {
namespace {

constexpr double kHeightTolerance = 0.02;  // m

/// A via point nearer than this to the last would make a kink, with no room to round it.
constexpr double kShortestLeg = 1.5;  // m

/// Marks the vertices between two kept ones that must stay too (Douglas and Peucker).
void markCorners(std::span<const Vec3> line, std::size_t first, std::size_t last, double tolerance,
                 std::vector<bool>& kept) {
    const Vec3 a = line[first];
    const Vec3 b = line[last];
    std::size_t worst = first;
    double worstError = 1;  // in tolerances
    for (std::size_t i = first + 1; i < last; ++i) {
        const Vec3 vertex = line[i];
        const double height = std::lerp(a.z, b.z, nearestShare(Vec2(a), Vec2(b), Vec2(vertex)));
        const double error = std::max(distanceToSegment(Vec2(a), Vec2(b), Vec2(vertex)) / tolerance,
                                      std::abs(vertex.z - height) / kHeightTolerance);
        if (error > worstError && std::min(glm::distance(Vec2(vertex), Vec2(a)),
                                           glm::distance(Vec2(vertex), Vec2(b))) > kShortestLeg) {
            worst = i;
            worstError = error;
        }
    }
    if (worst != first) {
        kept[worst] = true;
        markCorners(line, first, worst, tolerance, kept);
        markCorners(line, worst, last, tolerance, kept);
    }
}

/// A road is rounded at a via point over up to half of each leg. At the top or foot of a ramp that would eat
/// the clearance, so the legs there are kept short.
void markRampEnds(std::span<const Vec3> line, std::vector<bool>& kept) {
    constexpr double kKink = 0.015;  // change of slope
    const auto run = [&](std::size_t a, std::size_t b) {
        return glm::distance(Vec2(line[a]), Vec2(line[b]));
    };
    const auto slope = [&](std::size_t a, std::size_t b) { return (line[b].z - line[a].z) / run(a, b); };
    std::vector<std::size_t> corners{0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (kept[i] || i + 1 == line.size()) {
            corners.push_back(i);
        }
    }
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
        const std::size_t before = corners[k - 1];
        const std::size_t here = corners[k];
        const std::size_t after = corners[k + 1];
        if (std::abs(slope(before, here) - slope(here, after)) > kKink) {
            if (run(before, here) > 2 * kVertexSpacing) {
                kept[here - 1] = true;
            }
            if (run(here, after) > 2 * kVertexSpacing) {
                kept[here + 1] = true;
            }
        }
    }
}

}  // namespace

std::vector<Place> viaPointsOf(std::span<const Vec3> line, double tolerance) {
    std::vector<bool> kept(line.size(), false);
    markCorners(line, 0, line.size() - 1, tolerance, kept);
    markRampEnds(line, kept);
    const bool flat = std::ranges::all_of(line, [](Vec3 point) { return toCentimetre(point.z) == 0; });
    std::vector<Place> via;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (kept[i]) {
            via.push_back(
                {toCentimetre(Vec2(line[i])), flat ? std::nullopt : std::optional(toCentimetre(line[i].z))});
        }
    }
    return via;
}

}  // namespace backlot::roads
