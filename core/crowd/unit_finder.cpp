#include "core/crowd/unit_finder.h"

namespace backlot {
namespace {

constexpr double kSteepestFloor = 0.15;

Bounds boundsOf(const Corridor& corridor) {
    Bounds bounds;
    bounds.add(Vec2(corridor.start));
    bounds.add(Vec2(corridor.start) + corridor.direction * corridor.length);
    return bounds.grown(corridor.halfWidth);
}

std::optional<double> distanceAlong(const Corridor& corridor, Vec3 centre, double radius) {
    const Vec2 offset = Vec2(centre) - Vec2(corridor.start);
    const double beside = std::max(0.0, std::abs(cross(corridor.direction, offset)) - corridor.halfWidth);
    if (beside >= radius) {
        return std::nullopt;
    }
    const double along = glm::dot(corridor.direction, offset);
    const double halfChord = std::sqrt(square(radius) - square(beside));
    const double distance = std::max(0.0, along - halfChord);
    const bool sameFloor = std::abs(centre.z - corridor.start.z) < kOtherFloor + kSteepestFloor * distance;
    if (!sameFloor || along + halfChord <= 0 || distance > corridor.length) {
        return std::nullopt;
    }
    return distance;
}

}  // namespace

UnitFinder::UnitFinder(const CrowdState& state) : state_(&state) {
    float largest = 0;
    for (const Crowd& crowd : state.crowds) {
        largest = std::max(largest, crowd.radius);
    }
    const Ticks reach = toTicks(largest) + 1;
    std::vector<TickBox> boxes(state.groupEnds.size());
    for (std::size_t group = 0; group < boxes.size(); ++group) {
        TickBox box;
        for (std::size_t row = state.groupBegin(group); row < state.groupEnds[group]; ++row) {
            box.add(TickBox::around(state.x[row], state.y[row], reach));
        }
        boxes[group] = box;
    }
    groups_ = BoxTree(boxes);
}

std::optional<UnitAhead> UnitFinder::nearestIn(const Corridor& corridor) const {
    std::optional<UnitAhead> nearest;
    groups_.forEachIn(TickBox::of(boundsOf(corridor)), [&](std::size_t group) {
        for (std::size_t row = state_->groupBegin(group); row < state_->groupEnds[group]; ++row) {
            const auto distance = distanceAlong(corridor, state_->positionAt(row), state_->radiusAt(row));
            if (distance && (!nearest || std::pair(*distance, state_->idAt(row)) <
                                             std::pair(nearest->distance, nearest->unit))) {
                nearest = UnitAhead{state_->idAt(row), *distance};
            }
        }
    });
    return nearest;
}

bool UnitFinder::anyIn(const Footprint& footprint) const {
    const Vec3 tail = footprint.centre - Vec3(footprint.forward * footprint.halfLength, 0);
    return nearestIn({tail, footprint.forward, 2 * footprint.halfLength, footprint.halfWidth}).has_value();
}

}  // namespace backlot
