#include "core/driving/thought.h"

namespace backlot {
namespace {

constexpr Field kThoughtFields[] = {
    FIELD(Thought, grant, Unit::Metres,
          "A far vehicle goes no further: to its leader's tail, or a line that it may not cross"),
    FIELD(Thought, blockedAt, Unit::Metres, "It cannot go beyond here for now, so it needs no lease there"),
    FIELD(Thought, lineAt, Unit::Metres, "Where its front axle reaches the turn that it wants"),
    FIELD(Thought, turn, Unit::Lane, "That turn"),
    FIELD(Thought, askWithin, Unit::Metres,
          "Further from the line than this, it only warns others of its coming"),
    FIELD(Thought, waited, Unit::Seconds, "Time for which it has given way there"),
    FIELD(Thought, at, Unit::Frame, "When it thought"),
    FIELD(Thought, next, Unit::Frame, "When a far vehicle thinks again"),
    FIELD(Thought, movedAt, Unit::Frame, "When it was last under way, or stood on purpose"),
    FIELD(Thought, asksFor, Unit::Lane, "The lane beside it, in which it asks others to leave a gap"),
    FIELD(Thought, climb, Unit::MetresPerSecond, "At which a craft that flies or dives rises"),
};

}  // namespace

DESCRIBE_RECORD(Thought, kThoughtFields);

}  // namespace backlot
