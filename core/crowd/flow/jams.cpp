#include "core/crowd/flow/jams.h"

#include <numeric>

namespace backlot::crowd {
namespace {

/// A unit that keeps this share of its speed hinders nobody.
constexpr float kKeepsPace = 0.6F;

/// The share of a new measure that is taken over. All of it would swing crowds between two ways.
constexpr float kUptake = 0.5F;

/// The bearings of about this many units stand for those of all.
constexpr std::size_t kBearingsTaken = 4096;

/// Square metres of hindering units in each patch of a graph.
class Cover {
public:
    explicit Cover(const FloorGraph& graph) : graph_(graph), areas_(graph.patchCount()) {}

    /// Shares it among the four nearest patches, so that the sum is smooth.
    void add(Ticks x, Ticks y, int layer, float area) {
        constexpr Ticks kPatch = 1 << kPatchBits;
        x -= kPatch / 2;
        y -= kPatch / 2;
        const float east = static_cast<float>(x & (kPatch - 1)) * (1.0F / kPatch);
        const float north = static_cast<float>(y & (kPatch - 1)) * (1.0F / kPatch);
        const std::array shares{area * (1 - east) * (1 - north), area * east * (1 - north),
                                area * (1 - east) * north, area * east * north};
        float* first = find(x, y, layer);
        if (first != nullptr && tileAt(x + kPatch, y + kPatch) == lastKey_) {
            first[0] += shares[0];
            first[1] += shares[1];
            first[FlowJam::kSide] += shares[2];
            first[FlowJam::kSide + 1] += shares[3];
            return;
        }
        for (int corner = 0; corner < 4; ++corner) {
            if (float* patch = find(x + corner % 2 * kPatch, y + corner / 2 * kPatch, layer)) {
                *patch += shares[corner];
            }
        }
    }

    /// A vehicle is no wall, but dearer than the densest crowd.
    void add(const Footprint& body) {
        constexpr float kWeight = 2.5F / kPi;
        const int length = static_cast<int>(std::ceil(2 * body.halfLength));
        for (int i = 0; i < 2 * length; ++i) {
            const Vec2 at = body.toWorld({body.halfLength * ((i % length * 2 + 1.0) / length - 1),
                                          (i < length ? 0.5 : -0.5) * body.halfWidth});
            if (const FloorGraph::Tile* tile = graph_.find(tileAt(at))) {
                const int layer = tile->raster->layerAt(cellAt(toTicks(at.x), toTicks(at.y)),
                                                        static_cast<float>(body.centre.z));
                add(toTicks(at.x), toTicks(at.y), std::max(layer, 0),
                    layer < 0 ? 0
                              : kWeight * static_cast<float>(2 * body.halfLength * body.halfWidth / length));
            }
        }
    }

    std::span<const float> of(const FloorGraph::Tile& tile, int layer) const {
        return std::span(areas_).subspan(tile.firstPatch + layer * kTilePatches, kTilePatches);
    }

private:
    float* find(Ticks x, Ticks y, int layer) {
        if (lastKey_ != tileAt(x, y)) {
            lastKey_ = tileAt(x, y);
            Recent& recent = recent_[slotOf<4>(lastKey_)];
            recent = recent.key == lastKey_ ? recent : Recent{lastKey_, graph_.find(lastKey_)};
            layers_ = recent.tile != nullptr ? recent.tile->raster->layers : 0;
            last_ = recent.tile != nullptr ? areas_.data() + recent.tile->firstPatch : nullptr;
        }
        return layer < layers_ ? last_ + (layer * kTilePatches + patchOf(cellAt(x, y))) : nullptr;
    }

    static constexpr TileKey kNoTile{std::numeric_limits<std::int32_t>::max(), 0};

    struct Recent {
        TileKey key = kNoTile;
        const FloorGraph::Tile* tile = nullptr;
    };

    const FloorGraph& graph_;
    std::vector<float> areas_;
    std::array<Recent, 16> recent_;
    TileKey lastKey_ = kNoTile;
    int layers_ = 0;
    float* last_ = nullptr;
};

/// 1 for a unit that stands, and up to 2 for one that comes the other way.
float hindranceOf(const CrowdState& state, std::size_t row, std::int32_t flow, const FlowField& field) {
    const Crowd& crowd = state.crowdAt(row);
    if (state.state[row] == UnitState::Spreading) {
        return 0;
    }
    if (isSettled(state.state[row])) {
        return 1;
    }
    if (crowd.flow == flow) {
        return std::max(0.0F, 1 - state.speedAt(row) / (kKeepsPace * crowd.speed + 1e-3F));
    }
    const Vec2f way = field.at(state.x[row], state.y[row], state.z[row]).way();
    const float slow = 1 - glm::dot(state.velocityAt(row), way) / (kKeepsPace * crowd.speed + 1e-3F);
    return std::clamp(slow, 0.0F, 1.0F) * (1 + std::max(0.0F, -glm::dot(state.facingAt(row), way)));
}

/// A flow goes round neither its enemies nor those who make way for it.
std::vector<std::uint8_t> crowdsInTheWay(const CrowdState& state, std::int32_t flow) {
    const Crowd& own = *std::ranges::find(state.crowds, flow, &Crowd::flow);
    std::vector<std::uint8_t> inTheWay;
    inTheWay.reserve(state.crowds.size());
    for (const Crowd& crowd : state.crowds) {
        const bool makesWay = crowd.rank < own.rank && crowd.speed > 0;
        inTheWay.push_back(crowd.flow == flow || (!makesWay && !areEnemies(own.team, crowd.team)) ? 1 : 0);
    }
    return inTheWay;
}

}  // namespace

std::vector<FlowJam> measureJams(const CrowdState& state, std::int32_t flow, const FlowField& field,
                                 std::span<const FlowJam> present, std::span<const Footprint> parked) {
    Cover cover(field.graph());
    for (const Footprint& body : parked) {
        cover.add(body);
    }
    const std::vector<std::uint8_t> inTheWay = crowdsInTheWay(state, flow);
    for (std::size_t row = 0; row < state.size(); ++row) {
        const float hindrance = inTheWay[state.crowd[row]] != 0 ? hindranceOf(state, row, flow, field) : 0;
        if (hindrance > 0) {
            cover.add(state.x[row], state.y[row], state.layer[row] != kNoLayer ? state.layer[row] : 0,
                      hindrance * square(state.radiusAt(row)));
        }
    }

    const auto costOfArea =
        static_cast<float>(kUptake * kPi * state.tuning.jamCost * FlowJam::kSteps / square(kPatchSize));
    const auto placeOf = [](const FlowJam& jam) { return std::tuple(jam.x, jam.y, jam.layer); };
    std::vector<FlowJam> jams;
    for (const FloorGraph::Tile& tile : field.graph().tiles()) {
        for (int layer = 0; layer < tile.raster->layers; ++layer) {
            FlowJam jam{flow, tile.key.x, tile.key.y, layer, {}};
            const auto before = std::ranges::equal_range(present, placeOf(jam), {}, placeOf);
            jam = before.empty() ? jam : before.front();
            const std::span<const float> areas = cover.of(tile, layer);
            for (std::size_t i = 0; i < kTilePatches; ++i) {
                const float cost = static_cast<float>(jam.costs[i]) * (1 - kUptake) + areas[i] * costOfArea;
                jam.costs[i] = static_cast<std::uint8_t>(std::min(cost, FlowJam::kDearest));
            }
            if (jam.costs != FlowJam().costs) {
                jams.push_back(jam);
            }
        }
    }
    return jams;
}

FlowSectors measureSectors(const CrowdState& state, std::int32_t flow, const GoalShape& goal) {
    constexpr std::size_t kCount = FlowSectors::kCount;
    std::array<double, kCount> areas{};
    const std::size_t stride = 1 + state.size() / kBearingsTaken;
    for (std::size_t row = 0; row < state.size() && !goal.isPoint(); row += stride) {
        const Crowd& crowd = state.crowdAt(row);
        if (crowd.flow != kNoFlow && state.flows[crowd.flow].goal == state.flows[flow].goal) {
            areas[goal.sectorOf(Vec2(state.positionAt(row)))] +=
                double{state.tuning.arrivalArea} * square(crowd.radius) * static_cast<double>(stride);
        }
    }

    // The cost of a sector is the depth to which its units would stand, if they spread over those beside it.
    constexpr int kSpread = 13;
    const double inner = glm::length(goal.bounds().size()) / 2;
    std::array<double, kCount> depths{};
    for (std::size_t sector = 0; sector < kCount; ++sector) {
        double area = 0;
        for (int offset = 1 - kSpread; offset < kSpread; ++offset) {
            area +=
                areas[(sector + kCount + offset) % kCount] * (kSpread - std::abs(offset)) / square(kSpread);
        }
        depths[sector] = std::sqrt(square(inner) + area * kCount / kPi) - inner;
    }
    FlowSectors sectors;
    const double least = std::ranges::min(depths);
    for (std::size_t sector = 0; sector < kCount; ++sector) {
        const double cost = state.tuning.sectorCost * (depths[sector] - least) * FlowSectors::kSteps;
        sectors.costs[sector] = static_cast<std::uint8_t>(std::min(cost, 255.0));
    }
    return sectors;
}

}  // namespace backlot::crowd
