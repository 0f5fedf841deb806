#pragma once

#include "widgets/viewport/level_renderer.h"

namespace backlot::ui {

/// The picture of all that stands still. It is rendered only when the camera or the meshes change, and
/// while they rest it can be refined: each shifted sample that is averaged in smooths its edges.
class Backdrop {
public:
    explicit Backdrop(std::unique_ptr<LevelRenderer> renderer) : renderer_(std::move(renderer)) {}

    /// Returns whether it had to render. Null meshes are passed over.
    bool show(const Camera& camera, double pixelRatio, std::vector<std::shared_ptr<const Mesh>> meshes,
              bool grid, LayerSet hidden = {}, std::vector<std::int32_t> absentBuildings = {});

    bool canRefine() const;
    /// Adds one sample, at the cost of one render.
    void refine();

    const Picture& picture() const { return picture_; }

private:
    struct Subject {
        Camera camera;
        double pixelRatio = 0;
        std::vector<std::shared_ptr<const Mesh>> meshes;
        bool grid = false;
        LayerSet hidden;
        std::vector<std::int32_t> absentBuildings;

        bool operator==(const Subject&) const = default;
    };

    void accumulate(const std::vector<Colour>& sample);

    std::unique_ptr<LevelRenderer> renderer_;
    Subject subject_;
    std::vector<std::shared_ptr<const Mesh>> drawn_;  ///< The subject's meshes, and the grid.
    Picture picture_;
    std::vector<std::uint64_t> sums_;  ///< Sixteen bits for each channel.
    std::size_t samples_ = 0;
};

}  // namespace backlot::ui
