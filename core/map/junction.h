#pragma once

#include "core/base/frame.h"
#include "core/map/lane.h"

namespace backlot {

NAMED_ENUM(JunctionKind,
           Crossing,    // Three or more arms.
           Joint,       // Two roads meet end to end.
           Turnaround,  // A dead end.
           Edge)        // The map's edge clips the road.

NAMED_ENUM(Signal, Green, Amber, Red)

/// Where one road meets a junction.
struct Arm {
    std::int32_t road = 0;
    bool atRoadEnd = false;      ///< The road's `to` end, not its `from`.
    std::vector<LaneIndex> in;   ///< Lanes that end here, from the kerb inwards.
    std::vector<LaneIndex> out;  ///< Lanes that start here, from the kerb inwards.
};

struct Phase {
    std::uint32_t greenGroups = 0;  ///< A bit for each Lane::signalGroup.
    Frame green = 0;                ///< Frames; amber follows, then all-red.
    Frame amber = 0;
    Frame allRed = 0;
};

/// Two turns into one lane, or side by side, whose vehicles can keep apart by following.
struct Zip {
    static constexpr float kNever = 1000;

    LaneIndex turn = kNoLane;
    LaneIndex other = kNoLane;
    float offset = 0;  ///< m to add to a place on `turn` for the place on `other` that is level with it
    /// Metres more than usual that a follower on `other` must keep, by the leader's size and then its own.
    std::array<std::array<float, kSizeClasses>, kSizeClasses> margins{};

    float margin(SizeClass leader, SizeClass follower) const {
        return margins[static_cast<std::size_t>(leader)][static_cast<std::size_t>(follower)];
    }
};

/// One node, or a cluster of nodes whose links are too short to hold a car.
struct Junction {
    std::string name;  ///< The id of its first node.
    Vec3 at{0};
    JunctionKind kind = JunctionKind::Crossing;
    Control control = Control::Uncontrolled;  ///< Never Auto.
    std::vector<std::int32_t> nodes;          ///< Indices into the authored nodes.
    std::vector<Arm> arms;                    ///< Anticlockwise.
    std::vector<std::int32_t> innerRoads;     ///< Roads that lie wholly inside it.

    LaneIndex firstTurn = 0;  ///< Its turns are consecutive lanes.
    std::int32_t turnCount = 0;

    std::vector<Phase> phases;  ///< Empty without signals.
    Frame cycleOffset = 0;

    std::vector<BorrowedLane> borrowed;  ///< A large vehicle turns only while those of its turn are empty.
    std::vector<float> clearances;       ///< Read through clearAt.

    /// How far a vehicle's front axle must be past the start of its turn before a vehicle on another
    /// turn can no longer strike it; kNoConflict if their sweeps never meet.
    float clearAt(LaneIndex turn, SizeClass size, LaneIndex otherTurn, SizeClass otherSize) const {
        return clearances[sweepIndex(turn, size) * turnCount * kSizeClasses +
                          sweepIndex(otherTurn, otherSize)];
    }
    std::size_t sweepIndex(LaneIndex turn, SizeClass size) const {
        return static_cast<std::size_t>(turn - firstTurn) * kSizeClasses + static_cast<std::size_t>(size);
    }
    static constexpr float kNoConflict = -1e9F;

    std::vector<Zip> zips;  ///< Each in both orders.
    const Zip* findZip(LaneIndex turn, LaneIndex other) const {
        const auto found = std::ranges::find_if(
            zips, [&](const Zip& one) { return one.turn == turn && one.other == other; });
        return found != zips.end() ? &*found : nullptr;
    }

    /// Signals are a pure function of the frame. Green where there are none.
    Signal signalAt(std::uint8_t group, Frame frame) const;
};

}  // namespace backlot
