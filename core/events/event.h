#pragma once

#include "core/base/frame.h"
#include "core/events/reason.h"

#include <vector>

namespace backlot {

NAMED_ENUM(EventKind,
           TaskStarted,  // A task entered its first state.
           Transition,   // A task changed state.
           TaskEnded,    // A task finished, failed or was aborted.
           Spawned, Removed,
           Order,        // An order was carried out.
           Refusal,      // An order or request was refused.
           Notice,       // Any other change worth keeping.
           Tier,         // A vehicle entered a tier.
           Seam,         // The summary of its physics seam changed.
           Collision,    // It struck something.
           Violation,    // An invariant of the simulation is broken.
           Intent,       // A ped's boarding intent entered a state.
           Reservation,  // A ped reserved a seat of the other party (state 1), or released it (0).
           Seat,         // A ped took a seat of the other party (state 1), or left it (0).
           Door)         // A vehicle's door entered a state; the other party last moved it.

/// A change and its reason. The simulation writes events and never reads them.
struct Event {
    Frame frame = 0;  ///< The first frame that shows the change.
    EventKind kind = EventKind::Notice;

    // For the three kinds about tasks.
    std::uint8_t layer = 0;  ///< Depth in the stack; 0 is the root.
    std::uint8_t task = 0;   ///< Index in the task list.
    std::uint8_t state =
        0;  ///< The state entered; for TaskEnded, the last. Also of the other kinds that enter one.

    EntityId who;
    Because because;
    std::uint32_t serial = 0;  ///< Of an intent.

    /// Whether it belongs to the entity's story. Seats and doors belong to both the ped's and the vehicle's.
    bool concerns(EntityId entity) const {
        return who == entity || (kind >= EventKind::Reservation && because.other == entity);
    }
};

/// Collects the events of one step. Parallel work keeps one for each chunk, and appends them in order.
class EventSink {
public:
    /// Drops what is held; later events are stamped with `frame`.
    void begin(Frame frame) {
        frame_ = frame;
        events_.clear();
    }

    Event& emit(EventKind kind, EntityId who, const Because& because) {
        return events_.emplace_back(Event{.frame = frame_, .kind = kind, .who = who, .because = because});
    }

    void append(const EventSink& other) {
        events_.insert(events_.end(), other.events_.begin(), other.events_.end());
    }

    Frame frame() const { return frame_; }
    const std::vector<Event>& events() const { return events_; }

private:
    Frame frame_ = 0;
    std::vector<Event> events_;
};

}  // namespace backlot
