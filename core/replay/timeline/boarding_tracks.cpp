#include "core/replay/timeline/boarding_tracks.h"

#include "core/actors/cabin.h"

namespace backlot {

void BoardingTracks::read(EntityId entity, const Event& event, std::size_t index) {
    if (event.kind == EventKind::Removed && event.who == entity) {
        for (auto& [key, spans] : tracks_) {
            closeSpan(spans, event, index);
        }
    } else if (entity.kind() == EntityKind::Ped) {
        readForPed(entity, event, index);
    } else if (event.concerns(entity)) {
        readForVehicle(event, index);
    }
}

void BoardingTracks::begin(Key key, const Event& event, std::size_t index) {
    std::vector<Span>& spans = tracks_[key];
    if (!spans.empty() && spans.back().begin == event.frame) {
        spans.pop_back();  // It lasted no time, and the event list still has it.
    }
    beginSpan(spans, event, index);
}

void BoardingTracks::end(Key key, const Event& event, std::size_t index) {
    if (const auto found = tracks_.find(key); found != tracks_.end()) {
        closeSpan(found->second, event, index);
    }
}

void BoardingTracks::readForPed(EntityId ped, const Event& event, std::size_t index) {
    const auto set = [&](BoardingTrack track, bool on) {
        on ? begin({track, 0}, event, index) : end({track, 0}, event, index);
    };
    if (event.kind == EventKind::Door) {
        const std::pair door(event.who, event.because.door());
        const bool own = event.because.other == ped && DoorState{event.state} != DoorState::Closed;
        if (own || door == door_) {
            door_ = door;
            set(BoardingTrack::Door, own);
        }
    } else if (event.who != ped) {
        return;
    } else if (event.kind == EventKind::Reservation) {
        const bool passing = event.state != 0 ? event.because.reason == Why::ReservesInPassing
                                              : event.because.seat() == passingSeat_;
        if (passing) {
            passingSeat_ = event.state != 0 ? event.because.seat() : -1;
        }
        set(passing ? BoardingTrack::Passing : BoardingTrack::Reservation, event.state != 0);
    } else if (event.kind == EventKind::Intent || event.kind == EventKind::Seat) {
        set(event.kind == EventKind::Seat ? BoardingTrack::Seat : BoardingTrack::Intent, event.state != 0);
    }
}

void BoardingTracks::readForVehicle(const Event& event, std::size_t index) {
    if (event.kind < EventKind::Reservation) {
        return;
    }
    const BoardingTrack ofSeat =
        event.kind == EventKind::Seat ? BoardingTrack::Seat : BoardingTrack::Reservation;
    const Key key = event.kind == EventKind::Door
                        ? Key(BoardingTrack::Door, static_cast<int>(event.because.door()))
                        : Key(ofSeat, event.because.seat());
    // State 0 is a free seat, or a shut door.
    event.state != 0 ? begin(key, event, index) : end(key, event, index);
}

}  // namespace backlot
