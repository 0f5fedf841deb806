#pragma once

#include "core/actors/vehicle.h"
#include "core/base/frame.h"
#include "core/schema/tables.h"

namespace backlot {

struct LodTuning {
    float realWithin = 80;
    float dummyWithin = 400;
    float hysteresis = 15;
    std::int32_t realBudget = 64;
    std::int32_t dummyBudget = 2000;
    std::int32_t changesPerFrame = 16;

    static const RecordType kType;

    bool operator==(const LodTuning&) const = default;
};

/// The tier of every unpinned vehicle. After Auto they are in the order of Tier.
NAMED_ENUM(TierChoice, Auto, Real, Dummy, Far)

/// What keeps a vehicle real wherever it is. Of several, the first counts.
NAMED_ENUM(Pin, None, User, Wheel, Collision, NearContact, OffRoute, Manoeuvre, TimedAction, Boarding, Tactic)

/// Why a vehicle is not in the tier that its distance asks for.
NAMED_ENUM(TierHold, None, OffLane, Budget, ChangeLimit, UnevenJunction)

struct LodRecord {
    Because cause;
    EntityId mayTouch;
    EntityId boarder;
    Frame since = 0;
    Frame collisionPinEnds = 0;
    Frame contactPinEnds = 0;
    Frame injectedUntil = 0;
    float speedBefore = 0;
    float speedAfter = 0;
    Tier injectedTier = Tier::Real;
    std::array<std::byte, 3> padding{};
    bool pinnedByUser = false;
    bool wheelTaken = false;
    Pin pin = Pin::None;
    TierHold hold = TierHold::None;

    static const RecordType kType;
};

/// The point about which the tiers lie. It is part of the run, and has nothing to do with any camera.
struct Focus {
    Vec2 at{0};
    EntityId follows;

    static const RecordType kType;
};

struct LodState {
    LodTuning tuning;
    TierChoice choice = TierChoice::Auto;
    Focus focus;
    std::vector<LodRecord> records;  ///< By vehicle slot.

    void listTables(Tables& tables);
};

}  // namespace backlot
