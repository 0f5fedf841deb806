#include "core/crowd/crowd_records.h"

namespace backlot {
namespace {

constexpr Field kCrowdFields[] = {
    FIELD(Crowd, radius, Unit::Metres, "Radius of each unit"),
    FIELD(Crowd, speed, Unit::MetresPerSecond, "Speed of a unit with nothing in its way"),
    FIELD(Crowd, rank, "Its units ignore those of a lower rank, which make way"),
    FIELD(Crowd, team, "Its units fight those of any other team but 0"),
    FIELD(Crowd, health, "Health of a fresh unit"),
    FIELD(Crowd, damage, "Health that a unit takes from an enemy in a second"),
    FIELD(Crowd, range, Unit::Metres, "Gap across which a unit strikes"),
    FIELD(Crowd, sight, Unit::Metres, "Gap within which a unit turns to an enemy"),
    FIELD(Crowd, flow, "The flow field that it follows; -1 if it has no goal"),
    FIELD(Crowd, units, "How many units it has"),
    FIELD(Crowd, spawned, "How many units it has had"),
    FIELD(Crowd, fallen, "How many of them fell in battle"),
    FIELD(Crowd, wavesLeft, "Waves still to come"),
    FIELD(Crowd, arrived, "Units at rest at the goal, counted twice a second"),
    FIELD(Crowd, cutOff, "Units that have no way to the goal, counted twice a second"),
    FIELD(Crowd, fighting, "Units that charge or strike, counted twice a second"),
    FIELD(Crowd, home, Unit::Metres, "Where its waves start"),
    FIELD(Crowd, turnAt, Unit::Metres, "Where it was blocked when it last got the right of way"),
    FIELD(Crowd, turnBegan, Unit::Frame, "When it last took the right of way"),
    FIELD(Crowd, hasRightOfWay, "Crowds of its own rank, and those at rest, make way for it"),
    FIELD(Crowd, phase, "What the crowd as a whole is doing"),
    PADDING(Crowd, padding),
    FIELD(Crowd, because, "Why it entered this phase"),
};

constexpr Field kSiteFields[] = {
    FIELD(Site, building, "Index of the building"),
    FIELD(Site, team, "The team whose base it is; 0 if it is none"),
    FIELD(Site, health, "Damage that it can still take from other teams"),
    FIELD(Site, state, "Whether it stands"),
    PADDING(Site, padding),
    FIELD(Site, because, "Why"),
};

constexpr Field kGoalFields[] = {
    FIELD(CrowdGoal, at, Unit::Metres, "The point, or the centre of what is made for"),
    FIELD(CrowdGoal, entity, "The vehicle or crowd that is made for"),
    FIELD(CrowdGoal, building, "Index of the building that is made for; -1 for none"),
    FIELD(CrowdGoal, reach, Unit::Metres, "How far what is made for extends from its centre"),
};

constexpr Field kFlowFields[] = {
    FIELD(CrowdFlow, goal, "Where the goal was last seen"),
    FIELD(CrowdFlow, radius, Unit::Metres, "Radius of the units that the field leaves room for"),
    FIELD(CrowdFlow, rank, "Units of a lower rank than this are no jam to it"),
    FIELD(CrowdFlow, dueIn, "Frames until its coming field takes effect; 0 if none is coming"),
    FIELD(CrowdFlow, surveyed, "Its way has been searched for a gate since it was last planned"),
    PADDING(CrowdFlow, padding),
};

}  // namespace

DESCRIBE_RECORD(Crowd, kCrowdFields);
DESCRIBE_RECORD(Site, kSiteFields);
DESCRIBE_RECORD(CrowdGoal, kGoalFields);
DESCRIBE_RECORD(CrowdFlow, kFlowFields);

Crowd crowdOf(const UnitType& type, int team) {
    // Units are pushed apart before they touch, so a shorter range would never strike.
    const double range = std::max(type.range, type.radius / 2);
    return {.radius = static_cast<float>(type.radius),
            .speed = static_cast<float>(type.speed),
            .rank = type.rank,
            .team = team,
            .health = static_cast<float>(type.health),
            .damage = static_cast<float>(type.damage),
            .range = static_cast<float>(range),
            .sight = static_cast<float>(std::max(type.sight, range))};
}

}  // namespace backlot
