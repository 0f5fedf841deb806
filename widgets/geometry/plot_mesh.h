#pragma once

#include "core/crowd/crowd_records.h"
#include "core/map/map.h"
#include "widgets/geometry/mesh.h"

#include <memory>

namespace backlot::ui {

/// What lies in place of the buildings that do not stand: rubble, or a marked plot.
class PlotMesh {
public:
    /// Null if all stand. It is the same mesh for as long as none changes its state.
    const std::shared_ptr<const Mesh>& of(const Map& map, std::span<const Site> sites);

private:
    std::vector<std::pair<std::int32_t, SiteState>> plots_;
    std::shared_ptr<const Mesh> mesh_;
};

}  // namespace backlot::ui
