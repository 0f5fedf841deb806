#pragma once

#include "core/base/entity_id.h"

namespace backlot::ui {

/// The index of a crowd, or of a unit's crowd, even once that unit has fallen.
inline std::optional<std::uint32_t> crowdIndexOf(EntityId entity) {
    if (entity.kind() == EntityKind::Unit) {
        return entity.source();
    }
    return entity.kind() == EntityKind::Crowd ? std::optional(entity.serial()) : std::nullopt;
}

}  // namespace backlot::ui
