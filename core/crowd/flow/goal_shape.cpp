#include "core/crowd/flow/goal_shape.h"

namespace backlot::crowd {
namespace {

/// m from a nearest point within which ways end.
constexpr double kEndRadius = 1.25;

/// Along a wall far from a point, a long stretch is within a cell's width of being nearest, and units would
/// stop at whichever end of it they met first. Keeps only the cells around the best of each such stretch.
void narrowStretches(const FloorGraph& graph, Approaches& found) {
    std::ranges::stable_sort(found.cells, {}, &Approaches::Cell::distance);
    std::vector<std::vector<Vec2>> bestByIsland(found.shortfalls.size());
    std::vector<Approaches::Cell> kept;
    for (const Approaches::Cell& cell : found.cells) {
        const std::uint32_t island = graph.islandOf(cell.node);
        const Vec2 at = cell.at;
        double toBest = kInfinity;
        for (const Vec2 best : bestByIsland[island]) {
            toBest = std::min(toBest, glm::distance(at, best));
        }
        const double halfStretch = std::sqrt(2 * kCellSize * found.shortfalls[island]) + kEndRadius;
        if (toBest > 1.5 * halfStretch) {
            bestByIsland[island].push_back(at);
            kept.push_back(cell);
        } else if (toBest <= kEndRadius) {
            kept.push_back(cell);
        }
    }
    found.cells = std::move(kept);
}

}  // namespace

GoalShape::GoalShape(Vec3 at, std::span<const Vec2> outline)
    : at_(at), outline_(outline), bounds_(outline.empty() ? Bounds{Vec2(at), Vec2(at)} : boundsOf(outline)) {}

Vec2 GoalShape::nearestTo(Vec2 point) const {
    Vec2 nearest = outline_.empty() ? Vec2(at_) : outline_.front();
    for (std::size_t i = 0; i < outline_.size(); ++i) {
        const Vec2 a = outline_[i];
        const Vec2 b = outline_[(i + 1) % outline_.size()];
        const Vec2 candidate = a + (b - a) * nearestShare(a, b, point);
        if (glm::dot(candidate - point, candidate - point) < glm::dot(nearest - point, nearest - point)) {
            nearest = candidate;
        }
    }
    return nearest;
}

double GoalShape::distanceFrom(Vec3 point) const {
    const double rise = std::abs(point.z - at_.z);
    return glm::distance(Vec2(point), nearestTo(Vec2(point))) + (rise < kOtherFloor ? 0 : rise);
}

Vec2 GoalShape::directionFrom(Vec2 point) const {
    return unitOr(nearestTo(point) - point);
}

std::size_t GoalShape::sectorOf(Vec2 point) const {
    const Vec2 offset = point - bounds_.centre();
    const double turns = std::atan2(offset.y, offset.x) / (2 * kPi) + 1;
    return static_cast<std::size_t>(turns * FlowSectors::kCount) % FlowSectors::kCount;
}

GoalShape shapeOf(const CrowdGoal& goal, const Map& map) {
    return goal.building >= 0 ? GoalShape(goal.at, map.authored.buildings[goal.building].outline)
                              : GoalShape(goal.at);
}

Approaches findApproaches(const FloorGraph& graph, const GoalShape& goal) {
    // Near tiles go first, so that the cells of the far ones are ruled out by one comparison each.
    std::vector<std::pair<double, std::size_t>> order;
    for (const FloorGraph::Tile& tile : graph.tiles()) {
        const Vec2 corner = cornerOf(tile.raster->key);
        order.emplace_back(goal.leastDistanceFrom({corner, corner + kTileSize}), order.size());
    }
    std::ranges::sort(order);

    Approaches found{std::vector<double>(graph.islands().size(), kInfinity), {}};
    for (const auto& [least, index] : order) {
        const FloorGraph::Tile& tile = graph.tiles()[index];
        for (FloorGraph::Node node = tile.firstNode; node < tile.endNode; ++node) {
            const std::uint32_t island = graph.islandOf(node);
            if (island == FloorGraph::kNone || least > found.shortfalls[island] + kCellSize) {
                continue;
            }
            const Vec3 at = graph.positionOf(tile, node);
            const double distance = goal.distanceFrom(at);
            if (distance <= found.shortfalls[island] + kCellSize) {
                found.shortfalls[island] = std::min(found.shortfalls[island], distance);
                found.cells.push_back({node, Vec2(at), distance});
            }
        }
    }
    std::erase_if(found.cells, [&](const Approaches::Cell& cell) {
        return cell.distance > found.shortfalls[graph.islandOf(cell.node)] + kCellSize;
    });
    if (goal.isPoint()) {
        narrowStretches(graph, found);
    }
    return found;
}

}  // namespace backlot::crowd
