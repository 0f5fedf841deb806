#pragma once

#include "core/crowd/ground/tiles.h"

namespace backlot::crowd {

/// What a flow field says of one floor of one cell. Kernels read its bits too. From the lowest, they are the
/// way's x and y, the cells to go, and the flags.
class FlowCell {
public:
    static constexpr int kAxisBits = 7;
    static constexpr std::uint32_t kWayBits = (1U << 2 * kAxisBits) - 1;
    static constexpr std::uint32_t kFarthest = (1U << 15) - 1;  ///< cells to go
    static constexpr std::uint32_t kGathering = 1U << 29;       ///< It lies in the arrival area.
    static constexpr std::uint32_t kCutOff = 1U << 30;          ///< The way ends short of the goal.
    static constexpr std::uint32_t kDoubtful = 1U << 31;  ///< More tiles might hold a way that ends nearer.

    static constexpr float kWaySteps = 63;
    /// Rounding never makes a way shorter than a unit vector, which would slow a unit.
    static constexpr float kWayStep = 1 / (kWaySteps - 0.75F);

    FlowCell() = default;
    FlowCell(std::uint32_t flags, std::uint32_t cellsToGo)
        : bits_(flags | std::min(cellsToGo, kFarthest) << 2 * kAxisBits) {}

    /// False where no unit fits.
    explicit operator bool() const { return (bits_ & kWayBits) != 0; }
    bool has(std::uint32_t flag) const { return (bits_ & flag) != 0; }
    std::uint32_t flags() const { return bits_ & (kGathering | kCutOff | kDoubtful); }
    std::int32_t bits() const { return static_cast<std::int32_t>(bits_); }

    Vec2f way() const { return {axisAt(0), axisAt(kAxisBits)}; }
    void pointAlong(Vec2f direction) {
        const float length = glm::length(direction);
        // Offset to be positive, so that truncation rounds to the nearest.
        const Vec2f steps = (length > 1e-9F ? direction * (kWaySteps / length) : Vec2f(kWaySteps, 0)) + 64.5F;
        const auto bitsOf = [](float offset) { return (static_cast<std::uint32_t>(offset) + 64) & 127; };
        bits_ = (bits_ & ~kWayBits) | bitsOf(steps.x) | bitsOf(steps.y) << kAxisBits;
    }

    /// The lowest bits of a cell that points in a direction, and the reverse.
    static std::uint16_t bitsOfWay(Vec2f direction) {
        FlowCell cell;
        cell.pointAlong(direction);
        return static_cast<std::uint16_t>(cell.bits_);
    }
    static Vec2f wayOfBits(std::uint16_t bits) { return FlowCell(bits, 0).way(); }

    /// Jams aside. 0 only where the way ends.
    std::int32_t cellsToGo() const { return static_cast<std::int32_t>(bits_ >> 2 * kAxisBits & kFarthest); }
    float toGo() const { return static_cast<float>(cellsToGo()) * float{kCellSize}; }

private:
    float axisAt(int lowestBit) const {
        const auto atTop = static_cast<std::int32_t>(bits_ << (32 - kAxisBits - lowestBit));
        return static_cast<float>(atTop >> (32 - kAxisBits)) * kWayStep;
    }

    std::uint32_t bits_ = 0;
};

}  // namespace backlot::crowd
