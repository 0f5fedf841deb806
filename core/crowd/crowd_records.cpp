#include "core/crowd/crowd_records.h"

namespace backlot {
namespace {

constexpr Field kCrowdFields[] = {
    FIELD(Crowd, radius, Unit::Metres, "Radius of each unit"),
    FIELD(Crowd, speed, Unit::MetresPerSecond, "Speed of a unit with nothing in its way"),
    FIELD(Crowd, rank, "Rank, as the scene gives it"),
    FIELD(Crowd, team, "Team, as the scene gives it"),
    FIELD(Crowd, flow, "The flow field that it follows; -1 if it has no goal"),
    FIELD(Crowd, units, "How many units it has"),
    FIELD(Crowd, arrived, "Units at rest at the goal, counted twice a second"),
    FIELD(Crowd, cutOff, "Units that have no way to the goal, counted twice a second"),
    FIELD(Crowd, phase, "What the crowd as a whole is doing"),
    PADDING(Crowd, padding),
    FIELD(Crowd, because, "Why it entered this phase"),
};

constexpr Field kGoalFields[] = {
    FIELD(CrowdGoal, at, Unit::Metres, "The point, or the centre of what is made for"),
    FIELD(CrowdGoal, entity, "The vehicle or crowd that is made for"),
    FIELD(CrowdGoal, building, "Index of the building that is made for; -1 for none"),
    FIELD(CrowdGoal, reach, Unit::Metres, "How far what is made for extends from its centre"),
};

constexpr Field kFlowFields[] = {
    FIELD(CrowdFlow, goal, "Where the goal was when the field was planned"),
    FIELD(CrowdFlow, radius, Unit::Metres, "Radius of the units that the field leaves room for"),
    FIELD(CrowdFlow, arrivalArea, "Square metres around the goal in which units may come to rest"),
    FIELD(CrowdFlow, margin, "Tiles that the field covers to each side of the straight way"),
    FIELD(CrowdFlow, jamsDueIn, "Frames until the ways bend round the jams last measured; 0 once they do"),
};

constexpr Field kFlowSourceFields[] = {
    FIELD(FlowSource, flow, "Index of the flow"),
    FIELD(FlowSource, x, "Tiles east of the origin"),
    FIELD(FlowSource, y, "Tiles north of the origin"),
};

constexpr Field kFlowJamFields[] = {
    FIELD(FlowJam, flow, "Index of the flow"),
    FIELD(FlowJam, x, "Tiles east of the origin"),
    FIELD(FlowJam, y, "Tiles north of the origin"),
    FIELD(FlowJam, costs, "Sixteenths of a metre that each metre costs extra, by patch and row by row"),
};

}  // namespace

DESCRIBE_RECORD(Crowd, kCrowdFields);
DESCRIBE_RECORD(CrowdGoal, kGoalFields);
DESCRIBE_RECORD(CrowdFlow, kFlowFields);
DESCRIBE_RECORD(FlowSource, kFlowSourceFields);
DESCRIBE_RECORD(FlowJam, kFlowJamFields);

}  // namespace backlot
