#include "core/crowd/box_tree.h"

namespace backlot {
namespace {

std::size_t batchesFor(std::size_t count) {
    return (count + kBatch - 1) / kBatch;
}

}  // namespace

TickBox BoxBatch::whole() const {
    TickBox box;
    for (std::size_t i = 0; i < kBatch; ++i) {
        box.add(at(i));
    }
    return box;
}

BoxTree::BoxTree(std::span<const TickBox> boxes) {
    resize(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        set(i, boxes[i]);
    }
    buildAbove();
}

void BoxTree::resize(std::size_t count) {
    std::size_t depth = 0;
    for (std::size_t nodes = batchesFor(count); nodes > 0;
         nodes = nodes == 1 ? 0 : batchesFor(nodes), ++depth) {
        levels_.resize(std::max(levels_.size(), depth + 1));
        levels_[depth].resize(nodes);
    }
    levels_.resize(depth);
    for (std::size_t i = count; i % kBatch != 0; ++i) {
        set(i, {});
    }
}

bool BoxTree::anyBelow(std::size_t level, std::size_t node, const TickBox& box) const {
    for (std::size_t i = 0; i < kBatch; ++i) {
        if (levels_[level][node].at(i).overlaps(box) &&
            (level == 0 || anyBelow(level - 1, node * kBatch + i, box))) {
            return true;
        }
    }
    return false;
}

void BoxTree::buildAbove() {
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        const std::vector<BoxBatch>& below = levels_[level - 1];
        for (std::size_t i = 0; i < levels_[level].size() * kBatch; ++i) {
            levels_[level][i / kBatch].set(i % kBatch, i < below.size() ? below[i].whole() : TickBox{});
        }
    }
}

}  // namespace backlot
