#include "core/crowd/flow/flow_field.h"

namespace backlot::crowd {

FlowCell FlowField::at(Ticks x, Ticks y, float height) const {
    const FloorGraph::Tile* tile = graph().find(tileAt(x, y));
    const int layer = tile != nullptr ? tile->raster->layerAt(cellAt(x, y), height) : -1;
    return layer >= 0 ? cells()[graph().nodeAt(*tile, layer, cellAt(x, y))] : FlowCell{};
}

FlowCell FlowField::near(Ticks x, Ticks y, float height) const {
    constexpr Ticks kCell = 1 << kCellBits;
    const Vec2f offset(offsetInCell(x), offsetInCell(y));
    const glm::ivec2 towards(offset.x < 0 ? -kCell : kCell, offset.y < 0 ? -kCell : kCell);
    const glm::ivec2 nearest =
        std::abs(offset.x) > std::abs(offset.y) ? glm::ivec2(towards.x, 0) : glm::ivec2(0, towards.y);
    for (const glm::ivec2 shift : {nearest, towards - nearest, towards}) {
        if (const FlowCell cell = at(x + shift.x, y + shift.y, height)) {
            return cell;
        }
    }
    if (!covers(tileAt(x, y))) {
        return {};
    }

    const int searchCells = ground_->searchCells;
    FlowCell best;
    float leastDistance = kUnreached;
    for (int row = -searchCells; row <= searchCells; ++row) {
        for (int column = -searchCells; column <= searchCells; ++column) {
            const Vec2f between = Vec2f(column, row) * float{kCellSize} - offset;
            const float distance = glm::dot(between, between);
            if (FlowCell cell =
                    distance < leastDistance ? at(x + column * kCell, y + row * kCell, height) : FlowCell{}) {
                cell.pointAlong(between);
                best = cell;
                leastDistance = distance;
            }
        }
    }
    return best;
}

}  // namespace backlot::crowd
