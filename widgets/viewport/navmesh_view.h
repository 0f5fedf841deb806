#pragma once

#include "core/map/scenery.h"

namespace backlot::ui {

NAMED_ENUM(NavStage, Polygons, Contours, Regions, Voxels)

/// Which navmesh the overlay shows, and at which of Recast's stages.
struct NavMeshView {
    std::optional<NavProfile> profile;  ///< By default, that for the first crowd's radius.
    NavStage stage = NavStage::Polygons;

    bool operator==(const NavMeshView&) const = default;
};

}  // namespace backlot::ui
