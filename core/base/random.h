#pragma once

#include "core/base/entity_id.h"
#include "core/base/frame.h"

#include <cstdint>
#include <string_view>

namespace backlot {

/// What a random number is for. Two uses on one entity and frame stay independent if their words differ.
struct Purpose {
    consteval Purpose(const char* words) {  // NOLINT(google-explicit-constructor)
        for (const char c : std::string_view(words)) {
            bits = bits * 131 + static_cast<unsigned char>(c);
        }
    }
    std::uint64_t bits = 0;
};

/// A short stream that is a pure function of its key, so that no order of evaluation can change a run.
class Random {
public:
    constexpr Random(std::uint64_t seed, EntityId entity, Frame frame, Purpose purpose)
        : state_(mix(mix(mix(seed + purpose.bits) + entity.bits()) + static_cast<std::uint64_t>(frame))) {}

    constexpr std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }
    /// In [0, 1).
    constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    constexpr double between(double low, double high) { return low + (high - low) * unit(); }
    /// In [0, count).
    constexpr std::size_t below(std::size_t count) { return next() % count; }

private:
    // The SplitMix64 finaliser.
    static constexpr std::uint64_t mix(std::uint64_t x) {
        x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
        x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
        return x ^ (x >> 31);
    }

    std::uint64_t state_;
};

}  // namespace backlot
