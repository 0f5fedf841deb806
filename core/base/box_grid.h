#pragma once

#include "core/base/maths.h"

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace backlot {

/// Finds which of many fixed things lie near a place. Only the cells in use take memory.
class BoxGrid {
public:
    explicit BoxGrid(double cellSize) : cellSize_(cellSize) {}

    void add(const Bounds& bounds, std::uint32_t item) {
        forCells(bounds, [&](std::uint64_t cell) { cells_[cell].push_back(item); });
    }

    /// The items whose bounds may overlap these: each once, in rising order.
    std::vector<std::uint32_t> near(const Bounds& bounds) const {
        std::vector<std::uint32_t> items;
        forCells(bounds, [&](std::uint64_t cell) {
            if (const auto found = cells_.find(cell); found != cells_.end()) {
                items.insert(items.end(), found->second.begin(), found->second.end());
            }
        });
        std::ranges::sort(items);
        items.erase(std::unique(items.begin(), items.end()), items.end());
        return items;
    }

private:
    template <class Visit>
    void forCells(const Bounds& bounds, Visit visit) const {
        const auto cellOf = [&](double coordinate) {
            return static_cast<std::int32_t>(std::floor(coordinate / cellSize_));
        };
        for (std::int32_t y = cellOf(bounds.min.y); y <= cellOf(bounds.max.y); ++y) {
            for (std::int32_t x = cellOf(bounds.min.x); x <= cellOf(bounds.max.x); ++x) {
                visit(std::uint64_t{static_cast<std::uint32_t>(y)} << 32 | static_cast<std::uint32_t>(x));
            }
        }
    }

    double cellSize_;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;
};

}  // namespace backlot
