#include "core/events/reason.h"

#include "core/schema/snapshot.h"

#include <fmt/format.h>

namespace backlot {
namespace {

struct Wording {
    Unit unit;
    const char* sentence;
    bool blames = false;
};

constexpr Wording kWordings[] = {
#define REASON(name, unit, sentence) {Unit::unit, sentence},
#define BLAME(name, unit, sentence) {Unit::unit, sentence, true},
#include "core/events/reasons/all.inc"
#undef REASON
};

constexpr Field kBecauseFields[] = {
    FIELD(Because, other, "The other party"),
    FIELD(Because, value, "What was measured"),
    FIELD(Because, limit, "What it was compared with"),
    FIELD(Because, reason, "Why"),
    BYTES(Because, parts, "The seat and the door that it speaks of"),
    PADDING(Because, padding),
};

}  // namespace

DESCRIBE_RECORD(Because, kBecauseFields);

std::string_view spellingOf(Why) {
    return
#define REASON(name, unit, sentence) #name ","
#include "core/events/reasons/all.inc"
#undef REASON
        ;
}

EntityId culpritOf(const Because& because) {
    return kWordings[static_cast<std::size_t>(because.reason)].blames ? because.other : EntityId();
}

std::string doorName(DoorPlace door) {
    std::string name = keyOf(door) + " door";
    std::ranges::replace(name, '_', ' ');
    return name;
}

std::string phraseOf(const Because& because, const EntityNamer& nameOf) {
    const Wording& wording = kWordings[static_cast<std::size_t>(because.reason)];
    // Centimetres decide whether a door opens.
    const int decimals = because.reason == Why::DoorAtWall || because.reason == Why::DoorAtVehicle ? 2 : 1;
    return fmt::format(fmt::runtime(wording.sentence),
                       fmt::arg("other", because.other ? nameOf(because.other) : "an object"),
                       fmt::arg("value", formatNumber(because.value, wording.unit, decimals)),
                       fmt::arg("limit", formatNumber(because.limit, wording.unit, decimals)),
                       fmt::arg("seat", because.seat()), fmt::arg("door", doorName(because.door())));
}

}  // namespace backlot
