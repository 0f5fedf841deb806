#pragma once

#include "core/map/level/paving.h"
#include "navmesh/box_grid.h"

namespace backlot {

/// A map's paving, found by place.
class PavingIndex {
public:
    explicit PavingIndex(std::vector<Paving> all) : all_(std::move(all)), grid_(boxesOf(all_)) {}

    const std::vector<Paving>& all() const { return all_; }

    std::vector<const Paving*> near(const Bounds& box) const {
        std::vector<const Paving*> found;
        for (const std::uint32_t i : grid_.touching({box.min, box.max})) {
            found.push_back(&all_[i]);
        }
        return found;
    }

private:
    static std::vector<nav::Box> boxesOf(const std::vector<Paving>& all) {
        std::vector<nav::Box> boxes;
        boxes.reserve(all.size());
        for (const Paving& paving : all) {
            boxes.push_back({paving.bounds.min, paving.bounds.max});
        }
        return boxes;
    }

    std::vector<Paving> all_;
    nav::BoxGrid grid_;
};

}  // namespace backlot
