#include "core/crowd/box_finder.h"

#include <numeric>

namespace backlot::crowd {
namespace {

/// A stretch is this many times as long as the height of the box that begins it.
constexpr Ticks kStretchLength = 8;

/// Beyond a kilometre a stretch saves nothing, and its length might overflow.
constexpr Ticks kTallestBox = 128 << kTickBits;

void growTo(std::vector<std::uint32_t>& list, std::size_t size) {
    if (list.size() < size) {
        list.resize(size);
    }
}

}  // namespace

std::span<const std::uint32_t> BoxFinder::find(const BoxTree& tree, const TickBox& box) {
    static constexpr std::uint32_t kRoot = 0;
    std::span<const std::uint32_t> nodes(&kRoot, tree.levels().empty() ? 0 : 1);
    for (std::size_t level = tree.levels().size(); level > 0 && !nodes.empty(); --level) {
        growTo(found_, (nodes.size() + 1) * kBatch);
        const std::size_t count =
            kernels_.overlapping(tree.levels()[level - 1].data(), nodes, box, found_.data());
        found_.swap(nodes_);
        nodes = {nodes_.data(), count};
    }
    return nodes;
}

void StripFinder::lookAhead(const TickBox& box) {
    const Ticks height = std::min(box.maxY - box.minY, kTallestBox);
    stretch_ = box.grown(height / 3);
    stretch_.maxX += kStretchLength * height;
    listed_ = finder_.find(tree_, stretch_);
    batches_.resize((listed_.size() + kBatch - 1) / kBatch);
    std::iota(batches_.begin(), batches_.end(), 0);
    boxes_.resize(std::max(boxes_.size(), batches_.size()));
    for (std::size_t i = 0; i < batches_.size() * kBatch; ++i) {
        boxes_[i / kBatch].set(i % kBatch, i < listed_.size() ? tree_.at(listed_[i]) : TickBox());
    }
    growTo(found_, (batches_.size() + 1) * kBatch);
}

std::span<const std::uint32_t> StripFinder::find(const TickBox& box) {
    if (!stretch_.contains(box)) {
        lookAhead(box);
    }
    if (listed_.empty()) {
        return {};
    }
    const std::span found(found_.data(), kernels_.overlapping(boxes_.data(), batches_, box, found_.data()));
    for (std::uint32_t& index : found) {
        index = listed_[index];
    }
    return found;
}

}  // namespace backlot::crowd
