#include "core/crowd/flow/jams.h"

#include <map>

namespace backlot::crowd {
namespace {

constexpr int kPatchBits = kTileBits - 4;
constexpr float kPatchSize = toMetres(1 << kPatchBits);
static_assert(FlowJam::kSide << kPatchBits == 1 << kTileBits);

/// A unit that keeps this share of its speed hinders nobody.
constexpr float kKeepsPace = 0.7F;

/// The share of a new measure that is taken over. All of it would swing crowds between two ways.
constexpr float kUptake = 0.5F;

/// Square metres of hindering units in each patch, by tile.
class Cover {
public:
    using Patches = std::array<float, FlowJam::kSide * FlowJam::kSide>;

    /// Shares it among the four nearest patches, so that the sum is smooth.
    void add(Ticks x, Ticks y, float area) {
        constexpr Ticks kPatch = 1 << kPatchBits;
        x -= kPatch / 2;
        y -= kPatch / 2;
        const float east = static_cast<float>(x & (kPatch - 1)) / kPatch;
        const float north = static_cast<float>(y & (kPatch - 1)) / kPatch;
        at(x, y) += area * (1 - east) * (1 - north);
        at(x + kPatch, y) += area * east * (1 - north);
        at(x, y + kPatch) += area * (1 - east) * north;
        at(x + kPatch, y + kPatch) += area * east * north;
    }

    std::map<TileKey, Patches> tiles;

private:
    float& at(Ticks x, Ticks y) {
        if (last_ == nullptr || lastKey_ != tileAt(x, y)) {
            lastKey_ = tileAt(x, y);
            last_ = &tiles[lastKey_];
        }
        return (*last_)[(y >> kPatchBits & (FlowJam::kSide - 1)) * FlowJam::kSide +
                        (x >> kPatchBits & (FlowJam::kSide - 1))];
    }

    TileKey lastKey_;
    Patches* last_ = nullptr;
};

/// From 0 to 1.
float hindranceOf(const CrowdState& state, std::size_t row, std::int32_t flow, const FlowField& field) {
    const Crowd& crowd = state.crowds[state.crowd[row]];
    if (state.state[row] == UnitState::Spreading) {
        return 0;
    }
    if (isSettled(state.state[row])) {
        return 1;
    }
    const float pace =
        crowd.flow == flow
            ? state.speedAt(row)
            : glm::dot(state.velocityAt(row), field.at(state.x[row], state.y[row], state.z[row]).way());
    return std::clamp(1 - pace / (kKeepsPace * crowd.speed + 1e-3F), 0.0F, 1.0F);
}

}  // namespace

std::span<const FlowJam> jamsOf(const std::vector<FlowJam>& all, std::int32_t flow) {
    return std::ranges::equal_range(all, flow, {}, &FlowJam::flow);
}

void replaceJams(std::vector<FlowJam>& all, std::int32_t flow, std::span<const FlowJam> jams) {
    const auto old = std::ranges::equal_range(all, flow, {}, &FlowJam::flow);
    all.insert(all.erase(old.begin(), old.end()), jams.begin(), jams.end());
}

std::vector<FlowJam> measureJams(const CrowdState& state, std::int32_t flow, const FlowField& field) {
    Cover cover;
    for (std::size_t row = 0; row < state.size(); ++row) {
        if (const float hindrance = hindranceOf(state, row, flow, field); hindrance > 0) {
            cover.add(state.x[row], state.y[row],
                      kUptake * hindrance * float{kPi} * square(state.radiusAt(row)));
        }
    }
    const float costOfArea = state.tuning.jamCost * FlowJam::kSteps / square(kPatchSize);
    const auto old = jamsOf(state.flowJams, flow);
    for (const FlowJam& jam : old) {
        cover.tiles.try_emplace({jam.x, jam.y});
    }

    std::vector<FlowJam> jams;
    auto before = old.begin();
    for (const auto& [tile, patches] : cover.tiles) {
        FlowJam jam{flow, tile.x, tile.y, {}};
        if (before != old.end() && TileKey{before->x, before->y} == tile) {
            jam = *before++;
        }
        for (std::size_t i = 0; i < patches.size(); ++i) {
            const float cost = static_cast<float>(jam.costs[i]) * (1 - kUptake) + patches[i] * costOfArea;
            jam.costs[i] = static_cast<std::uint8_t>(std::clamp(cost, 0.0F, FlowJam::kDearest));
        }
        if (std::ranges::max(jam.costs) > 0 && field.covers(tile)) {
            jams.push_back(jam);
        }
    }
    return jams;
}

}  // namespace backlot::crowd
