#pragma once

#include "core/base/named_enum.h"

#include <compare>
#include <cstdint>

namespace backlot {

NAMED_ENUM(EntityKind, None, Vehicle, Unit, Crowd, Junction, Trailer, Ped, Building, Wall, Prop)

/// Names an entity for a whole run, whatever slot stores it: its kind, what made it, and a serial that
/// is never reused. A unit's source is its crowd; the serial of a crowd or of a part of the map is its index.
class EntityId {
public:
    constexpr EntityId() = default;
    constexpr EntityId(EntityKind kind, std::uint32_t source, std::uint32_t serial)
        : bits_(std::uint64_t(kind) << 56 | std::uint64_t(source) << 32 | serial) {}

    constexpr EntityKind kind() const { return static_cast<EntityKind>(bits_ >> 56); }
    constexpr std::uint32_t source() const { return (bits_ >> 32) & 0xFFFFFF; }
    constexpr std::uint32_t serial() const { return static_cast<std::uint32_t>(bits_); }
    constexpr std::uint64_t bits() const { return bits_; }

    /// It is a part of the map, and never moves.
    constexpr bool isFixed() const {
        return kind() == EntityKind::Junction || kind() >= EntityKind::Building;
    }

    /// A trailer has its tractor's source and serial.
    constexpr EntityId as(EntityKind other) const { return {other, source(), serial()}; }

    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr auto operator<=>(const EntityId&) const = default;

private:
    std::uint64_t bits_ = 0;
};

}  // namespace backlot
