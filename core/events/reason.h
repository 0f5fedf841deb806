#pragma once

#include "core/base/door_place.h"
#include "core/base/entity_id.h"
#include "core/schema/field.h"

#include <functional>
#include <string>

namespace backlot {

/// Why something happened. The numbers change between builds: store and print keyOf.
enum class Why : std::uint16_t {
#define REASON(name, unit, sentence) name,
#include "core/events/reasons/all.inc"
#undef REASON
};

std::string_view spellingOf(Why);

/// A reason with its evidence, given by the logic as it decides.
struct Because {
    EntityId other;   ///< The other party, if any.
    float value = 0;  ///< What was measured.
    float limit = 0;  ///< What it was compared with.
    Why reason = Why::None;
    // GCC copies arrays of bytes through memory, which stalls every decision that passes a reason on.
    std::uint16_t parts = 0;  ///< The seat that it speaks of, and in the high byte the door.
    std::uint32_t padding = 0;

    constexpr Because() = default;
    constexpr Because(Why why, EntityId party = {}, double measured = 0,
                      double bound = 0)  // NOLINT(*-explicit-*)
        : other(party), value(static_cast<float>(measured)), limit(static_cast<float>(bound)), reason(why) {}

    static const RecordType kType;

    constexpr explicit operator bool() const { return reason != Why::None; }

    constexpr int seat() const { return parts & 0xFF; }
    constexpr DoorPlace door() const { return static_cast<DoorPlace>(parts >> 8); }
    constexpr Because withSeat(int number) const { return withParts(number, door()); }
    constexpr Because withDoor(DoorPlace place) const { return withParts(seat(), place); }

private:
    constexpr Because withParts(int number, DoorPlace place) const {
        Because copy = *this;
        copy.parts = static_cast<std::uint16_t>((number & 0xFF) | static_cast<int>(place) << 8);
        return copy;
    }
};

/// The other party, if the reason makes it the cause.
EntityId culpritOf(const Because& because);

using EntityNamer = std::function<std::string(EntityId)>;

/// "front left door"
std::string doorName(DoorPlace door);

/// The reason as words that follow an entity's name: "waits 1.9 m behind bus".
std::string phraseOf(const Because& because, const EntityNamer& nameOf);

}  // namespace backlot
