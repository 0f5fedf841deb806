#pragma once

#include "navmesh/geometry.h"

#include <span>

namespace backlot::nav {

/// Finds which of a fixed list of boxes touch another box.
class BoxGrid {
public:
    BoxGrid() = default;
    /// Boxes that are empty or not finite are never found.
    explicit BoxGrid(std::vector<Box> boxes);

    /// Round all the boxes; its `min` is above its `max` if there are none.
    const Box& bounds() const { return bounds_; }

    /// Indices into the list, in rising order.
    std::vector<std::uint32_t> touching(const Box& box) const;

private:
    template <class Visit>
    void forBuckets(const Box& box, Visit visit) const;

    std::vector<Box> boxes_;
    Box bounds_{Vec2(1), Vec2(-1)};
    double bucketSize_ = 1;
    glm::ivec2 buckets_{0};
    std::vector<std::uint32_t> starts_;  ///< Where each bucket begins in `members_`.
    std::vector<std::uint32_t> members_;
};

}  // namespace backlot::nav
