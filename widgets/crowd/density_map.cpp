#include "widgets/crowd/density_map.h"

#include "core/schema/snapshot.h"

#include <fmt/core.h>

namespace backlot::ui {
namespace {

constexpr int kDensityKeys = 6;

}  // namespace

// The scale is that of the largest crowd, so that it holds still while units pack and thin out.
DensityMap::DensityMap(const CrowdState& units, const Bounds& bounds, double side) {
    const auto largest = std::ranges::max_element(units.crowds, {}, &Crowd::spawned);
    const double radius = largest != units.crowds.end() ? largest->radius : Crowd().radius;
    const double packed = 1 / (2 * std::sqrt(3.0) * square(radius));
    step_ = static_cast<float>(roundStepBelow(packed / 4));
    side_ = std::max(side, roundStepBelow(6 * radius));
    corner_ = (glm::floor(bounds.min / side_) - 1.0) * side_;
    size_ = glm::ivec2((bounds.max - corner_) / side_) + 3;
    squares_.resize(static_cast<std::size_t>(size_.x) * size_.y);

    std::vector<std::vector<Square>> floors;
    for (std::size_t row = 0; row < units.size(); ++row) {
        const std::size_t layer = units.layer[row] == kNoLayer ? 0 : units.layer[row];
        if (layer >= floors.size()) {
            floors.resize(layer + 1, squares_);
        }
        spread(floors[layer], units.positionAt(row));
    }
    for (const std::vector<Square>& floor : floors) {
        std::ranges::transform(floor, squares_, squares_.begin(), [](Square one, Square other) {
            return one.density > other.density ? one : other;
        });
    }
}

/// Shares a unit among the four nearest squares, or counts would jump as it crosses an edge.
void DensityMap::spread(std::vector<Square>& floor, Vec3 unit) const {
    const Vec2 place = (Vec2(unit) - corner_) / side_ - 0.5;
    if (place.x < 0 || place.y < 0 || place.x >= size_.x - 1 || place.y >= size_.y - 1) {
        return;
    }
    const glm::ivec2 low(place);
    const Vec2 beyond = place - Vec2(low);
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const Vec2 share = glm::abs(Vec2(1 - step) - beyond);
        Square& into = floor[(low.y + step.y) * size_.x + low.x + step.x];
        into.density += static_cast<float>(share.x * share.y / square(side_));
        into.z = static_cast<float>(unit.z);
    }
}

float DensityMap::at(Vec2 point) const {
    const Vec2 place = (point - corner_) / side_;
    const bool inside = place.x >= 0 && place.y >= 0 && place.x < size_.x && place.y < size_.y;
    return inside ? squares_[static_cast<int>(place.y) * size_.x + static_cast<int>(place.x)].density : 0;
}

float DensityMap::peak() const {
    return squares_.empty() ? 0 : std::ranges::max(squares_, {}, &Square::density).density;
}

Colour DensityMap::colourOf(float density) const {
    return colours::ofHeat((density / step_ - 1) / (kDensityKeys - 1));
}

void DensityMap::paint(Canvas& canvas, const Projector& view) const {
    constexpr float kFullAlpha = 0xD8;
    for (int index = 0; index < std::ssize(squares_); ++index) {
        const auto [density, z] = squares_[index];
        if (density < step_ / 50) {
            continue;
        }
        const Vec2 low = corner_ + Vec2(glm::ivec2(index % size_.x, index / size_.x)) * side_;
        const auto corner = [&, z = z](double east, double north) {
            ScreenPoint point = view.project({low + Vec2(east, north) * side_, z});
            point.depth = 0;
            return point;
        };
        // Thin ground fades out, so that the map has no hard rim.
        const auto alpha =
            static_cast<std::uint32_t>(kFullAlpha * std::sqrt(std::min(density / step_, 1.0F)));
        canvas.polygon(std::array{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)},
                       withAlpha(colourOf(density), alpha));
    }
}

Legend DensityMap::legend() const {
    Legend legend{.title = "Density, in units a m²",
                  .note =
                      fmt::format("Peak {:.2f}, in {} squares", peak(), formatNumber(side_, Unit::Metres))};
    for (int key = kDensityKeys; key > 0; --key) {
        const float density = step_ * static_cast<float>(key);
        legend.keys.push_back({Glyph::Square, colourOf(density),
                               fmt::format("{:.3g}{}", density, key == kDensityKeys ? " or more" : "")});
    }
    return legend;
}

}  // namespace backlot::ui
