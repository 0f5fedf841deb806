#include "core/crowd/kernels/kernels.h"

// The kernels keep vectors in structs, which targets with vectors of unknown size cannot.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ALL_ATTAINABLE

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/crowd/kernels/kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/crowd/kernels/gather-inl.h"
#include "core/crowd/kernels/move-inl.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

/// A bit for each box of the batch that overlaps `box`.
HWY_INLINE unsigned overlapBits(const BoxBatch& batch, const TickBox& box) {
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
        const auto beside =
            hn::Or(load(batch.minX, lane) > allInts(box.maxX), load(batch.maxX, lane) < allInts(box.minX));
        const auto beyond =
            hn::Or(load(batch.minY, lane) > allInts(box.maxY), load(batch.maxY, lane) < allInts(box.minY));
        bits |= bitsOf(maskOf(hn::Not(hn::Or(beside, beyond)))) << lane;
    }
    return bits;
}

std::size_t overlapping(const BoxBatch* batches, std::span<const std::uint32_t> nodes, const TickBox& box,
                        std::uint32_t* found) {
    std::uint32_t* end = found;
    // One batch ahead, so that its loads need not wait for the stores of the last.
    unsigned nextBits = overlapBits(batches[nodes.front()], box);
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const unsigned bits = nextBits;
        nextBits = overlapBits(batches[nodes[std::min(at + 1, nodes.size() - 1)]], box);
        end = listBits(bits, nodes[at] * kBatch, end);
    }
    return end - found;
}

GroupSurvey gather(CrowdState& state, std::size_t group, const Bodies& bodies) {
    return gatherGroup(state, group, bodies);
}

void move(CrowdState& state, const Bodies& bodies, const Vicinity& around, Encounters& met) {
    GroupStep(state, bodies, around, met).run();
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace backlot::crowd {
namespace {

struct NamedKernels {
    std::string_view name;
    Kernels kernels;
};

/// Highway's own dispatch keeps one choice for the whole process, so each run picks from this list instead.
std::vector<NamedKernels> runnableKernels() {
    const std::int64_t supported = hwy::SupportedTargets();
    std::vector<NamedKernels> list;
    const auto offer = [&](std::string_view name, bool runs, Kernels kernels) {
        if (runs && kernels.move != nullptr) {
            list.push_back({name, kernels});
        }
    };
    offer("avx3", (supported & HWY_AVX3) != 0,
          {HWY_CHOOSE_AVX3(overlapping), HWY_CHOOSE_AVX3(gather), HWY_CHOOSE_AVX3(move)});
    offer("avx2", (supported & HWY_AVX2) != 0,
          {HWY_CHOOSE_AVX2(overlapping), HWY_CHOOSE_AVX2(gather), HWY_CHOOSE_AVX2(move)});
    offer("sse4", (supported & HWY_SSE4) != 0,
          {HWY_CHOOSE_SSE4(overlapping), HWY_CHOOSE_SSE4(gather), HWY_CHOOSE_SSE4(move)});
    offer("ssse3", (supported & HWY_SSSE3) != 0,
          {HWY_CHOOSE_SSSE3(overlapping), HWY_CHOOSE_SSSE3(gather), HWY_CHOOSE_SSSE3(move)});
    offer("neon", (supported & HWY_NEON) != 0,
          {HWY_CHOOSE_NEON(overlapping), HWY_CHOOSE_NEON(gather), HWY_CHOOSE_NEON(move)});
    offer("scalar", true,
          {HWY_CHOOSE_FALLBACK(overlapping), HWY_CHOOSE_FALLBACK(gather), HWY_CHOOSE_FALLBACK(move)});
    return list;
}

}  // namespace

std::vector<std::string> kernelTargets() {
    std::vector<std::string> names{"best", "scalar"};
    for (const NamedKernels& target : runnableKernels()) {
        if (target.name != "scalar") {
            names.emplace_back(target.name);
        }
    }
    return names;
}

std::optional<Kernels> kernelsFor(std::string_view target) {
    for (const NamedKernels& candidate : runnableKernels()) {
        if (target == "best" || target == candidate.name) {
            return candidate.kernels;
        }
    }
    return std::nullopt;
}

}  // namespace backlot::crowd

#endif
