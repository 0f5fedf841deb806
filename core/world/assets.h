#pragma once

#include "core/base/progress.h"
#include "core/map/map.h"
#include "core/world/setup.h"

#include <filesystem>
#include <map>
#include <memory>

namespace backlot {

class LevelNavMesh;

/// What a run reads and never changes. Runs and threads share it by pointer.
struct Assets {
    Setup setup;  ///< Its map has moved into `map.authored`, and its script is in frame order.
    Map map;
    std::shared_ptr<const LevelNavMesh> level;         ///< Its geometry and navmesh, made as they are needed.
    Vec2 focus{0};                                     ///< Where the focus is at frame 0.
    std::map<std::string, EntityId, std::less<>> ids;  ///< Of all that the scene places and a run can name.

    /// "car", "traffic#12", "red#4031", "car#driver", or the id of a junction's first node.
    std::string nameOf(EntityId entity) const;
    /// The reverse of nameOf. The entity need not exist at any given frame.
    std::optional<EntityId> idOf(std::string_view name) const;
    /// What a target names; none for a point.
    EntityId entityOf(const Target& target) const;
    /// The same, unless that is a part of the map.
    EntityId moverOf(const Target& target) const;
    /// Its index among the authored buildings, even if something else has the same id.
    std::optional<std::int32_t> buildingNamed(std::string_view name) const;
    /// The middle of a building, a wall or a prop, or a node.
    std::optional<Place> fixedPlaceOf(std::string_view name) const;
};

/// Errors name their place as the scene file does, as in "vehicles[2].type". Baked navmesh tiles are kept in
/// `cacheFolder`, unless it is empty.
Result<std::shared_ptr<const Assets>> compileAssets(Setup setup, const Workers& workers, Progress& progress,
                                                    const std::filesystem::path& cacheFolder = {});

}  // namespace backlot
