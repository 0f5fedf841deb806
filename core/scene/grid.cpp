#include "core/scene/grid.h"

#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot {
namespace {

constexpr int kMaxGridSize = 300;

Result<> check(const GridOptions& options) {
    if (options.size < 2 || options.size > kMaxGridSize) {
        return failure("--size", fmt::format("expected 2 to {} junctions a side", kMaxGridSize));
    }
    if (options.lanes < 1 || options.lanes > kMaxLanes) {
        return failure("--lanes", fmt::format("expected 1 to {} lanes each way", kMaxLanes));
    }
    // Each end of a road loses half of the crossing road and a kerb's curve, and a car must fit between.
    const double least = 2 * options.lanes * Road().laneWidth + 20;
    const double most = std::floor(kMaxExtent / (options.size - 1));
    if (!(options.spacing >= least && options.spacing <= most)) {
        return failure("--spacing",
                       fmt::format("expected {} to {} m for this size and these lanes", least, most));
    }
    return {};
}

std::string nodeId(int column, int row) {
    return fmt::format("n{}_{}", column, row);
}

}  // namespace

Result<AuthoredMap> generateGrid(const GridOptions& options) {
    if (const Result<> valid = check(options); !valid) {
        return failure(valid.error());
    }
    AuthoredMap map;
    const double middle = (options.size - 1) / 2.0;
    for (int row = 0; row < options.size; ++row) {
        for (int column = 0; column < options.size; ++column) {
            const std::string id = nodeId(column, row);
            const Vec2 at = Vec2(column - middle, row - middle) * options.spacing;
            map.nodes.push_back({.id = id, .at = {at, 0}, .control = Control::Signal});
            const auto addRoad = [&](const char* way, std::string to) {
                map.roads.push_back({.id = id + way,
                                     .from = id,
                                     .to = std::move(to),
                                     .forward = options.lanes,
                                     .backward = options.lanes});
            };
            if (column + 1 < options.size) {
                addRoad("_east", nodeId(column + 1, row));
            }
            if (row + 1 < options.size) {
                addRoad("_north", nodeId(column, row + 1));
            }
        }
    }
    return map;
}

}  // namespace backlot
