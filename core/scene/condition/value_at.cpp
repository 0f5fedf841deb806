#include "core/scene/condition/condition.h"

namespace backlot {

Value valueAt(const Assets& assets, const World& world, const ValuePath& path) {
    const std::optional<EntityId> entity = assets.idOf(path.entity);
    if (!entity) {
        return {};
    }
    if (path.column) {
        const std::optional<Pose> pose = poseOf(assets, world, *entity);
        return pose ? traceValue(assets, world.frame, *pose, *path.column) : Value();
    }
    for (const Snapshot& snapshot : inspect(assets, world, *entity)) {
        if (!sameKeyword(snapshot.name, path.snapshot)) {
            continue;
        }
        for (const Entry& entry : snapshot.entries) {
            if (sameKeyword(entry.key, path.field)) {
                const auto* other = std::get_if<EntityId>(&entry.value);
                return other ? Value(assets.nameOf(*other)) : entry.value;
            }
        }
    }
    return {};
}

}  // namespace backlot
