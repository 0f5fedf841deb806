#pragma once

#include "core/crowd/crowd_state.h"
#include "core/crowd/kernels/batches.h"

#include <optional>
#include <string>

namespace backlot::crowd {

/// The crowd's kernels as compiled for one SIMD target. All targets give the same bits: each lane is one
/// unit, nothing is summed across lanes, and only exactly rounded operations are used.
struct Kernels {
    /// Writes the index of each box that overlaps `box` among the batches listed in `nodes`, and returns
    /// how many there are. `found` needs room for every box of those batches, and one batch more.
    std::size_t (*overlapping)(const BoxBatch* batches, std::span<const std::uint32_t> nodes,
                               const TickBox& box, std::uint32_t* found) = nullptr;

    /// Fills the bodies and notes of one group, and sets how far its units have to go.
    GroupSurvey (*gather)(CrowdState& state, std::size_t group, const Bodies& bodies) = nullptr;

    /// Takes the next step of one group, and writes its rows but for their heights, layers and states.
    void (*move)(CrowdState& state, const Bodies& bodies, const Vicinity& around, Encounters& met) = nullptr;
};

/// "best", "scalar", and then the targets that this build and this processor can run, widest first.
std::vector<std::string> kernelTargets();

/// None unless `target` is one of kernelTargets().
std::optional<Kernels> kernelsFor(std::string_view target);

}  // namespace backlot::crowd
