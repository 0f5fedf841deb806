#include "core/map/conflicts.h"

namespace backlot {
namespace {

/// Where `own` has last touched the ground that `other` covers.
float clearanceOf(const Sweep& own, const Sweep& other) {
    if (!own.bounds.overlaps(other.bounds)) {
        return Junction::kNoConflict;
    }
    for (std::size_t i = own.footprints.size(); i-- > 0;) {
        const Footprint& mine = own.footprints[i];
        if (!mine.bounds().overlaps(other.bounds)) {
            continue;
        }
        for (std::size_t k = 0; k < other.footprints.size(); ++k) {
            const Footprint& theirs = other.footprints[k];
            // Footprints lie at most a step apart, so those that cannot close the gap are passed over.
            const Vec2 between = Vec2(theirs.centre - mine.centre);
            const double outside = std::max(std::abs(glm::dot(between, mine.forward)) - mine.halfLength,
                                            std::abs(cross(between, mine.forward)) - mine.halfWidth);
            const double gap = outside - theirs.halfLength - theirs.halfWidth;
            if (gap > 0) {
                k += static_cast<std::size_t>(gap / (1.2 * kSweepStep));
            } else if (overlap(mine, theirs)) {
                return own.distances[i] + static_cast<float>(kSweepStep);
            }
        }
    }
    return Junction::kNoConflict;
}

}  // namespace

void findConflicts(Junction& junction, std::span<Lane> lanes, std::span<const Sweep> sweeps) {
    const std::span<Lane> turns = lanes.subspan(junction.firstTurn, junction.turnCount);
    for (Lane& turn : turns) {
        turn.needsLease = turn.borrowedCount > 0 || junction.control == Control::Signal ||
                          junction.control == Control::AllWayStop || junction.kind != JunctionKind::Joint;
    }
    junction.clearances.assign(square(sweeps.size()), Junction::kNoConflict);
    for (std::size_t a = 0; a < sweeps.size(); ++a) {
        for (std::size_t b = a; b < sweeps.size(); ++b) {
            const float clearance = clearanceOf(sweeps[a], sweeps[b]);
            if (clearance == Junction::kNoConflict) {
                continue;
            }
            junction.clearances[a * sweeps.size() + b] = clearance;
            junction.clearances[b * sweeps.size() + a] = clearanceOf(sweeps[b], sweeps[a]);
            if (a / kSizeClasses != b / kSizeClasses) {
                turns[a / kSizeClasses].needsLease = turns[b / kSizeClasses].needsLease = true;
            }
        }
        const auto row = std::span(junction.clearances).subspan(a * sweeps.size(), sweeps.size());
        turns[a / kSizeClasses].clearOfAll[a % kSizeClasses] = *std::ranges::max_element(row);
    }
}

}  // namespace backlot
