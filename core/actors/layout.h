#pragma once

#include "core/base/door_place.h"
#include "core/base/maths.h"

#include <array>
#include <vector>

// Where a vehicle type has its seats and doors. Points are in metres from the centre of its footprint:
// x ahead, y to the left.

namespace backlot {

inline constexpr int kNoSeat = -1;
inline constexpr int kDriverSeat = 0;
inline constexpr std::size_t kMostSeats = 32;
inline constexpr int kHighestSeatAsked = 127;  // that an order may name, and be refused

/// A set of seats, one bit each.
using SeatSet = std::uint32_t;

struct DoorPlan {
    DoorPlace place = DoorPlace::None;
    Vec2 hinge{0};  ///< Its front edge, on the side of the body.
    double length = 0;
    double swing = 0;   ///< Degrees by which it opens outwards; 0 if it slides or folds.
    SeatSet seats = 0;  ///< Those that it leads to.

    /// 1 on the left, -1 on the right.
    double side() const { return hinge.y > 0 ? 1 : -1; }
    bool leadsTo(int seat) const { return (seats >> seat & 1U) != 0; }
    /// Where a ped stands to open it: beside the body, and clear of its swing.
    Vec2 entryPoint() const;
    /// Its rear edge, when it has swung by so many degrees.
    Vec2 edgeAt(double degrees) const;
};

/// The line that a body follows between two seats, or between a seat and an entry point.
struct Passage {
    std::array<Vec2, 5> points{};
    std::size_t count = 0;

    double length() const;
    /// Clamped to its ends.
    Vec2 pointAt(double along) const;
};

/// One entry of resources/seat_layouts.json.
struct Layout {
    std::vector<Vec2> seats;
    std::vector<DoorPlan> doors;
    std::vector<SeatSet> links;  ///< By seat: those to which its occupant can shuffle.
    bool aisle = false;          ///< Peds walk down the middle to their row.

    int seatCount() const { return static_cast<int>(seats.size()); }
    bool linked(int from, int to) const { return (links[from] >> to & 1U) != 0; }
    /// Null if it has none there.
    const DoorPlan* door(DoorPlace place) const;

    /// Either end may be kNoSeat, which is the entry point of `through`.
    Passage passage(int from, int to, DoorPlace through) const;

    /// Moves the driver's seat and each door to the other side, for traffic that keeps left.
    void mirror();
};

}  // namespace backlot
