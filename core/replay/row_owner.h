#pragma once

#include "core/world/world.h"

namespace backlot {

/// Whose the rows of one of the world's tables are.
NAMED_ENUM(RowOwner,
           World,        // Nobody's in particular.
           Named,        // The first entity's that a row names.
           VehicleSlot,  // The vehicle's in that slot.
           TaskStack,    // The vehicle's or the ped's that runs it.
           UnitRow)

RowOwner rowOwnerOf(const Table& table);

/// Of the first entity that a row names.
std::optional<std::size_t> offsetOfName(const Field& row);

/// None if the row is nobody's, or the table has no such row.
EntityId ownerOf(const World& world, const Table& table, std::size_t row);

}  // namespace backlot
