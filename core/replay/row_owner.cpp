#include "core/replay/row_owner.h"

#include <cstring>

namespace backlot {
namespace {

EntityId ownerOfStack(const World& world, std::int32_t stack) {
    for (const Vehicle& vehicle : world.vehicles) {
        for (std::int32_t own = vehicle.tasks; own >= 0; own = world.tasks.stacks[own].below) {
            if (own == stack) {
                return vehicle.id;
            }
        }
    }
    const auto ped = std::ranges::find(world.people.peds, stack, &Ped::tasks);
    return ped != world.people.peds.end() ? ped->id : EntityId();
}

}  // namespace

std::optional<std::size_t> offsetOfName(const Field& row) {
    if (row.type == FieldType::Entity) {
        return row.offset;
    }
    // The other party of a reason is not its owner.
    const bool hasFields = row.record && row.record != &Because::kType;
    for (const Field& field : hasFields ? row.record->fields : std::span<const Field>()) {
        if (const std::optional<std::size_t> offset = offsetOfName(field)) {
            return row.offset + *offset;
        }
    }
    return std::nullopt;
}

RowOwner rowOwnerOf(const Table& table) {
    const RecordType* record = table.row.record;
    if (record == &Route::kType || record == &Cab::kType || record == &Thought::kType ||
        record == &LodRecord::kType) {
        return RowOwner::VehicleSlot;
    }
    if (record == &TaskStack::kType) {
        return RowOwner::TaskStack;
    }
    bool isColumn = false;
    CrowdState().forEachColumn(
        [&](std::string_view name, const auto&... /*rest*/) { isColumn |= name == table.row.name; });
    if (isColumn) {
        return RowOwner::UnitRow;
    }
    return offsetOfName(table.row) ? RowOwner::Named : RowOwner::World;
}

EntityId ownerOf(const World& world, const Table& table, std::size_t row) {
    EntityId owner;
    switch (row < table.rows() ? rowOwnerOf(table) : RowOwner::World) {
    case RowOwner::Named:
        std::memcpy(static_cast<void*>(&owner),
                    &table.bytes[row * table.row.size() + offsetOfName(table.row).value_or(0)], sizeof owner);
        return owner;
    case RowOwner::VehicleSlot:
        return world.vehicles[row].id;
    case RowOwner::TaskStack:
        return ownerOfStack(world, static_cast<std::int32_t>(row));
    case RowOwner::UnitRow:
        return world.crowd.idAt(row);
    default:
        return owner;
    }
}

}  // namespace backlot
