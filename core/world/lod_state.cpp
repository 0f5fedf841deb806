#include "core/world/lod_state.h"

namespace backlot {
namespace {

constexpr Field kTuningFields[] = {
    FIELD(LodTuning, realWithin, Unit::Metres, "A vehicle becomes real this near the focus"),
    FIELD(LodTuning, dummyWithin, Unit::Metres, "A far vehicle becomes a dummy this near the focus"),
    FIELD(LodTuning, hysteresis, Unit::Metres, "A vehicle keeps its tier this much further out"),
    FIELD(LodTuning, realBudget, "The most real vehicles, unless more are pinned"),
    FIELD(LodTuning, dummyBudget, "The most dummies; the far tier takes the rest"),
    FIELD(LodTuning, changesPerFrame, "The most changes of tier in a frame, apart from pins"),
};

constexpr Field kRecordFields[] = {
    FIELD(LodRecord, cause, "Why it entered its tier"),
    FIELD(LodRecord, mayTouch, "The vehicle that it was last about to touch"),
    FIELD(LodRecord, boarder, "A ped that is entering, leaving or changing seats"),
    FIELD(LodRecord, since, Unit::Frame, "When it entered its tier"),
    FIELD(LodRecord, collisionPinEnds, Unit::Frame, "When its latest collision stops pinning it"),
    FIELD(LodRecord, contactPinEnds, Unit::Frame, "When a near contact stops pinning it"),
    FIELD(LodRecord, injectedUntil, Unit::Frame, "When an order stops dictating its tier"),
    FIELD(LodRecord, speedBefore, Unit::MetresPerSecond, "Of its front axle, as the tier before left it"),
    FIELD(LodRecord, speedAfter, Unit::MetresPerSecond, "Of its front axle, as this tier took it over"),
    FIELD(LodRecord, injectedTier, "The tier that the order dictates, whatever its pins"),
    PADDING(LodRecord, padding),
    FIELD(LodRecord, pinnedByUser, "An order or the scene pins it"),
    FIELD(LodRecord, wheelTaken, "A person has taken its wheel"),
    FIELD(LodRecord, pin, "What keeps it real wherever it is"),
    FIELD(LodRecord, hold, "Why it is not in the tier that its distance asks for"),
};

constexpr Field kFocusFields[] = {
    FIELD(Focus, at, Unit::Metres, "The point about which the tiers lie"),
    FIELD(Focus, follows, "What the focus follows"),
};

}  // namespace

DESCRIBE_RECORD(LodTuning, kTuningFields);
DESCRIBE_RECORD(LodRecord, kRecordFields);
DESCRIBE_RECORD(Focus, kFocusFields);

void LodState::listTables(Tables& tables) {
    tables.add("lod_tuning", tuning);
    tables.add("tier_choice", choice);
    tables.add("focus", focus);
    tables.add("lod_records", records);
}

}  // namespace backlot
