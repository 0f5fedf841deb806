#pragma once

#include "core/actors/vehicle.h"

#include <span>

namespace backlot {

/// A vehicle as seen from one lane. One that straddles lanes is an occupant of each. Positions are in
/// metres from that lane's start, and may lie beyond its ends.
struct Occupant {
    LaneIndex lane = kNoLane;
    std::uint32_t slot = 0;  ///< Of the vehicle; of an object, its index among them.
    float nose = 0;
    float tail = 0;
    float speed = 0;
    float leasedLine = 0;  ///< The furthest stop line that it may cross.
    SizeClass size = SizeClass::Car;
    Presence presence = Presence::Traffic;
    bool respected = false;  ///< It is the player's or the police's, and others keep well back.
    bool astray = false;  ///< It is off its route, or is leaving this lane, and so may hide what lies beyond.
    EntityId id;

    /// It will not move up with a queue, so that those behind had better leave room to pull out.
    bool isObstacle() const {
        return presence != Presence::Traffic && presence != Presence::Oncoming &&
               presence != Presence::Reserved;
    }
};

/// Who is on each lane, in order. This is scratch: it is rebuilt every frame.
class LaneOccupancy {
public:
    void rebuild(std::size_t laneCount, std::span<const std::vector<Occupant>> batches);

    /// From the lane's start to its end.
    std::span<const Occupant> on(LaneIndex lane) const {
        return {occupants_.data() + starts_[lane], occupants_.data() + starts_[lane + 1]};
    }

    /// Starts to fetch what `on` reads.
    void expect(LaneIndex lane) const { __builtin_prefetch(&starts_[lane]); }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Occupant> occupants_;
};

}  // namespace backlot
