#pragma once

#include "core/actors/authority.h"
#include "core/base/frame.h"

namespace backlot {

// The boundary between a driver's intent and whatever moves bodies. A frame hands the preview over twice:
// into a request, and from there into the pending intent that physics reads.

/// What a vehicle asks of physics.
struct Request {
    EntityId vehicle;
    TaskOwner source;
    Preview preview;
    Controls controls;
    float mass = 0;
    HandlingStatus handling = HandlingStatus::Missing;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;

    bool hasHandle() const { return vehicle.kind() == EntityKind::Vehicle; }

    /// The first of the four conditions that it fails; no reason if it is ready.
    Why firstGap() const;
    bool isReady() const { return firstGap() == Why::None; }
};

struct Intent {
    EntityId vehicle;  ///< None if there is no intent.
    Preview preview;
    Controls controls;

    static const RecordType kType;
};

NAMED_ENUM(Verdict, NotAsked, Accepted, Rejected, Skipped, Unavailable)
NAMED_ENUM(AdapterReason, None, IncompleteRequest, NullAdapterUnavailable, ScriptedRejection, Blocked, Late)
NAMED_ENUM(AdapterTag, Bullet, Null, Scripted, Game)

struct Answer {
    Verdict verdict = Verdict::NotAsked;
    AdapterReason reason = AdapterReason::None;
    AdapterTag adapter = AdapterTag::Bullet;

    static const RecordType kType;
};

NAMED_ENUM(IntentWrite, NoIntent, Written, WrongVehicle, RequestNotReady)

/// The buffer between a vehicle and physics, which may read it less or more often than it is written.
struct PendingIntent {
    Intent intent;
    std::uint32_t revision = 0;
    IntentWrite lastWrite = IntentWrite::NoIntent;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;

    bool holdsIntent() const { return static_cast<bool>(intent.vehicle); }

    /// Stores it only if it is a real intent, from `owner`, with a ready request.
    IntentWrite write(const Intent& offered, EntityId owner, const Request& request);
    void clear();
};

NAMED_ENUM(SeamSummary, RequestIncomplete, ReadyWithoutIntent, ReadyWithIntent, IntentWithoutReadyRequest)

/// How a copy stands to the one that it was made from.
NAMED_ENUM(CopyState, Absent, Fresh, Lags, Differs)

/// The state of the integration as a frame ends.
struct PreRender {
    Preview preview;
    Preview request;
    Preview intent;
    Frame frame = 0;
    SeamSummary summary = SeamSummary::RequestIncomplete;
    CopyState previewToRequest = CopyState::Absent;
    CopyState requestToIntent = CopyState::Absent;
    std::uint8_t period = 0;

    static const RecordType kType;

    /// The hand-over that failed; no reason if none did.
    Because staleCopy() const;
};

struct Seam {
    Request request;
    PendingIntent pending;
    PreRender snapshot;
    Answer answer;
    std::array<std::byte, 5> padding{};

    static const RecordType kType;

    /// `period` is the number of frames that the adapter may let pass between its steps.
    void takeSnapshot(const Preview& preview, Frame frame, int period);

    /// Why the summary is what it is.
    Why reason() const;
};

}  // namespace backlot
