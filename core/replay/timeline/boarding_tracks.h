#pragma once

#include "core/events/event.h"
#include "core/replay/timeline/span.h"

#include <map>

namespace backlot {

/// A ped has one track of each kind. A vehicle has one for each of its seats or doors that has been used.
enum class BoardingTrack : std::uint8_t { Intent, Reservation, Passing, Seat, Door };

/// What events say of one entity's intents, reservations, seats and doors.
class BoardingTracks {
public:
    /// With, for a vehicle, the number of the seat or the place of the door.
    using Key = std::pair<BoardingTrack, int>;

    /// It must be shown every event of the run, in order.
    void read(EntityId entity, const Event& event, std::size_t index);

    const std::map<Key, std::vector<Span>>& all() const { return tracks_; }

private:
    void readForPed(EntityId ped, const Event& event, std::size_t index);
    void readForVehicle(const Event& event, std::size_t index);
    void begin(Key key, const Event& event, std::size_t index);
    void end(Key key, const Event& event, std::size_t index);

    std::map<Key, std::vector<Span>> tracks_;
    // Of a ped.
    int passingSeat_ = -1;
    std::pair<EntityId, DoorPlace> door_{};
};

}  // namespace backlot
