#pragma once

#include "core/crowd/kernels/kernels.h"

namespace backlot::crowd {

/// Searches box trees with a kernel. Each answer is in rising order, and lasts until the next question.
class BoxFinder {
public:
    /// The kernels must outlive it.
    explicit BoxFinder(const Kernels& kernels) : kernels_(kernels) {}

    /// The indices of the boxes that overlap `box`.
    std::span<const std::uint32_t> find(const BoxTree& tree, const TickBox& box);

private:
    const Kernels& kernels_;
    std::vector<std::uint32_t> nodes_;
    std::vector<std::uint32_t> found_;
};

/// Searches one tree for boxes that come from west to east, as groups do. It keeps a short list of what lies
/// in the stretch ahead, and goes back to the whole tree only when a box leaves that.
class StripFinder {
public:
    /// Both must outlive it, and the tree must not change.
    StripFinder(const BoxTree& tree, const Kernels& kernels)
        : tree_(tree), kernels_(kernels), finder_(kernels) {}

    /// As BoxFinder::find.
    std::span<const std::uint32_t> find(const TickBox& box);

private:
    void lookAhead(const TickBox& box);

    const BoxTree& tree_;
    const Kernels& kernels_;
    BoxFinder finder_;
    TickBox stretch_;
    std::span<const std::uint32_t> listed_;  ///< What overlaps the stretch.
    std::vector<BoxBatch> boxes_;            ///< Of those.
    std::vector<std::uint32_t> batches_;     ///< 0, 1, 2 and so on, for the batches in use.
    std::vector<std::uint32_t> found_;
};

}  // namespace backlot::crowd
