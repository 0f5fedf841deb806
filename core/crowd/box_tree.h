#pragma once

#include "core/crowd/ticks.h"

#include <array>
#include <span>
#include <vector>

namespace backlot {

/// How many things a kernel takes at once. It is the same for every SIMD target, so that all of them meet
/// the same things in the same order.
inline constexpr std::size_t kBatch = 16;

/// Groups in one task of a parallel loop.
inline constexpr std::size_t kGroupsInAChunk = 64;

template <class T>
using Batch = std::array<T, kBatch>;

struct alignas(64) BoxBatch {
    Batch<Ticks> minX;
    Batch<Ticks> minY;
    Batch<Ticks> maxX;
    Batch<Ticks> maxY;

    TickBox at(std::size_t i) const { return {minX[i], minY[i], maxX[i], maxY[i]}; }
    void set(std::size_t i, const TickBox& box) {
        minX[i] = box.minX;
        minY[i] = box.minY;
        maxX[i] = box.maxX;
        maxY[i] = box.maxY;
    }
    TickBox whole() const;
};

/// Finds boxes by place. Each node bounds sixteen consecutive boxes of the level below, so building it needs
/// no sorting and no memory for empty ground, and it is quick where neighbours in the list lie close.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const TickBox> boxes);

    /// Makes room for `count` boxes. Set them all, and then call buildAbove.
    void resize(std::size_t count);
    /// Different boxes may be set at the same time.
    void set(std::size_t index, const TickBox& box) {
        levels_.front()[index / kBatch].set(index % kBatch, box);
    }
    void buildAbove();

    TickBox at(std::size_t index) const { return levels_.front()[index / kBatch].at(index % kBatch); }

    /// From the boxes themselves up to the root, which is one batch. None if there are no boxes.
    std::span<const std::vector<BoxBatch>> levels() const { return levels_; }

    /// Calls `visit(index)` for each box that overlaps `box`, in rising order.
    template <class Visit>
    void forEachIn(const TickBox& box, const Visit& visit) const {
        if (!levels_.empty()) {
            descend(levels_.size() - 1, 0, box, visit);
        }
    }

    bool anyIn(const TickBox& box) const { return !levels_.empty() && anyBelow(levels_.size() - 1, 0, box); }

private:
    bool anyBelow(std::size_t level, std::size_t node, const TickBox& box) const;

    template <class Visit>
    void descend(std::size_t level, std::size_t node, const TickBox& box, const Visit& visit) const {
        const BoxBatch& batch = levels_[level][node];
        for (std::size_t i = 0; i < kBatch; ++i) {
            if (!batch.at(i).overlaps(box)) {
                continue;
            }
            if (level == 0) {
                visit(node * kBatch + i);
            } else {
                descend(level - 1, node * kBatch + i, box, visit);
            }
        }
    }

    std::vector<std::vector<BoxBatch>> levels_;
};

}  // namespace backlot
