#include "core/world/scenery_inspect.h"

#include "core/map/solids.h"

namespace backlot {

std::optional<Vec3> placeOfScenery(const AuthoredMap& map, EntityId entity) {
    if (entity.kind() == EntityKind::Prop && entity.serial() < map.props.size()) {
        return map.props[entity.serial()].at;
    }
    if (entity.kind() != EntityKind::Wall || entity.serial() >= map.walls.size() ||
        map.walls[entity.serial()].line.empty()) {
        return std::nullopt;
    }
    const WallLine& wall = map.walls[entity.serial()];
    return Vec3((wall.line[wall.line.size() / 2] + wall.line[(wall.line.size() - 1) / 2]) / 2.0, wall.floor);
}

Snapshot inspectScenery(const AuthoredMap& map, EntityId entity) {
    const Prop* prop = entity.kind() == EntityKind::Prop ? &map.props[entity.serial()] : nullptr;
    Snapshot snapshot{"scenery"};
    snapshot.add("kind", Keyword{prop ? keyOf(prop->kind) : keyOf(EntityKind::Wall)}, "What it is");
    snapshot.add("height", prop ? sizeOf(*prop).z : map.walls[entity.serial()].height, Unit::Metres,
                 "Above its base");
    return snapshot;
}

}  // namespace backlot
