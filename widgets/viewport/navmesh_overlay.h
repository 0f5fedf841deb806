#pragma once

#include "core/world/assets.h"
#include "widgets/geometry/camera.h"
#include "widgets/geometry/mesh.h"
#include "widgets/viewport/navmesh_view.h"

#include <future>

namespace backlot::ui {

struct AreaStyle {
    const char* name;
    Colour colour;
};

/// In the order of nav::Area.
inline constexpr std::array<AreaStyle, 4> kAreaStyles{
    {{"Grass", 0xFF2FB58A}, {"Road", 0xFF4A78E0}, {"Pavement", 0xFF8FD8FF}, {"Crossing", 0xFFF0D84A}}};

/// The navmesh round the middle of the view, baked on another thread as the camera moves.
class NavMeshOverlay {
public:
    explicit NavMeshOverlay(std::shared_ptr<const Assets> assets, const NavMeshView& view = {});
    ~NavMeshOverlay();

    /// Takes up a finished bake, and starts another if the view has left the last. Waits only if told to.
    void update(const Camera& camera, bool wait = false);

    /// Null until the first bake ends.
    const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
    /// Null unless it is baking.
    const Progress* baking() const { return job_.valid() ? progress_.get() : nullptr; }
    /// Of the walker that it is baked for, in metres.
    double radius() const { return radius_; }
    NavStage stage() const { return view_.stage; }
    /// Metres from the camera's target beyond which nothing is baked. Voxels are many, and are not cached.
    double reach() const { return view_.stage == NavStage::Polygons ? 320 : 40; }

private:
    std::shared_ptr<const Mesh> bake(const Bounds& box) const;

    std::shared_ptr<const Assets> assets_;
    NavMeshView view_;
    double radius_;
    Bounds asked_;
    std::shared_ptr<const Mesh> mesh_;
    std::unique_ptr<Progress> progress_;
    std::future<std::shared_ptr<const Mesh>> job_;
};

}  // namespace backlot::ui
