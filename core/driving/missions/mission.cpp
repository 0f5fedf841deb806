#include "core/driving/missions/mission.h"

namespace backlot {
namespace {

constexpr Field kOptionFields[] = {
    FIELD(Option, because, "Why it was chosen, or rejected"),
    FIELD(Option, task, "Index of the task that weighed it"),
    FIELD(Option, state, "The state of that task"),
    FIELD(Option, chosen, "It is the one in force"),
    PADDING(Option, padding),
};

constexpr Field kResolveFields[] = {
    FIELD(Resolve, doing, "What its lowest manoeuvre or tactic is doing"),
    FIELD(Resolve, goal, Unit::Metres, "Where it wants its centre"),
    FIELD(Resolve, facing, "The way that it wants to face there; zero for any"),
    FIELD(Resolve, options, "What its tasks weighed, from the root down"),
    FIELD(Resolve, optionCount, "How many there are"),
    FIELD(Resolve, role, "What it does to its quarry"),
    FIELD(Resolve, hasGoal, "It has a goal"),
    FIELD(Resolve, seesQuarry, "It has its quarry in sight, and tells the other pursuers"),
    FIELD(Resolve, siren, "It wants its siren on"),
    FIELD(Resolve, touches, "It means to strike its quarry, so it does not avoid it"),
    FIELD(Resolve, unloads, "It asks its passengers to get out"),
    PADDING(Resolve, padding),
};

constexpr Field kMissionFields[] = {
    FIELD(Mission, who, "The vehicle"),
    FIELD(Mission, target, "The entity that its order names, if any"),
    FIELD(Mission, quarry, "What stands for that: the vehicle of a seated ped, or a trailer's tractor"),
    FIELD(Mission, resolve, "What its latest thought came to"),
    FIELD(Mission, slot, "Where the vehicle is stored"),
    FIELD(Mission, tag, "That of its order's slot"),
    FIELD(Mission, passengers, "Peds who are in its passengers' seats, or still at its doors"),
    FIELD(Mission, isTactic, "It is a tactic, and no manoeuvre"),
    PADDING(Mission, padding),
};

}  // namespace

DESCRIBE_RECORD(Option, kOptionFields);
DESCRIBE_RECORD(Resolve, kResolveFields);
DESCRIBE_RECORD(Mission, kMissionFields);

}  // namespace backlot
