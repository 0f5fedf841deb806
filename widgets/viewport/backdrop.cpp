#include "widgets/viewport/backdrop.h"

#include "widgets/geometry/level_mesh.h"

namespace backlot::ui {
namespace {

/// In ninths of a pixel. No two share a row or a column, so upright and level edges get every shade.
constexpr Vec2 kJitters[] = {{0, 0}, {3, 1}, {-3, -1}, {-1, 3}, {1, -3}, {2, 4}, {-2, -4}, {4, -2}, {-4, 2}};

}  // namespace

bool Backdrop::show(const Camera& camera, double pixelRatio, std::vector<std::shared_ptr<const Mesh>> meshes,
                    bool grid, LayerSet hidden, std::vector<std::int32_t> absentBuildings) {
    std::erase(meshes, nullptr);
    Subject subject{camera, pixelRatio, std::move(meshes), grid, hidden, std::move(absentBuildings)};
    if (subject == subject_) {
        return false;
    }
    subject_ = std::move(subject);
    drawn_ = subject_.meshes;
    if (grid) {
        drawn_.push_back(std::make_shared<const Mesh>(gridFor(camera)));
    }
    renderer_->render(drawn_, Projector(camera, pixelRatio), kJitters[0], picture_, hidden,
                      subject_.absentBuildings);
    samples_ = 1;
    return true;
}

bool Backdrop::canRefine() const {
    return samples_ > 0 && samples_ < std::size(kJitters);
}

void Backdrop::refine() {
    if (samples_ == 1) {
        sums_.assign(picture_.colours.size(), 0);
        accumulate(picture_.colours);
    }
    renderer_->render(drawn_, Projector(subject_.camera, subject_.pixelRatio), kJitters[samples_] / 9.0,
                      picture_, subject_.hidden, subject_.absentBuildings);
    accumulate(picture_.colours);
    const std::uint32_t reciprocal = 0x10000 / ++samples_ + 1;
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        const auto mean = [&](int shift) {
            return static_cast<std::uint32_t>(sums_[i] >> shift & 0xFFFF) * reciprocal >> 16;
        };
        picture_.colours[i] = 0xFF000000 | mean(16) << 16 | mean(32) << 8 | mean(0);
    }
}

void Backdrop::accumulate(const std::vector<Colour>& sample) {
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        sums_[i] += (sample[i] & 0xFF00FF) | std::uint64_t{sample[i] & 0xFF00} << 24;
    }
}

}  // namespace backlot::ui
