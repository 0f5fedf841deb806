#include "core/crowd/crowd_tuning.h"

namespace backlot {
namespace {

constexpr Field kCrowdTuningFields[] = {
    FIELD(CrowdTuning, headway, Unit::Seconds,
          "A unit closes on a standing one no faster than the gap in this time"),
    FIELD(CrowdTuning, response, Unit::Seconds, "Time in which a unit takes up the velocity that it wants"),
    FIELD(CrowdTuning, turnRate, Unit::Degrees, "The most that a unit turns in a second"),
    FIELD(CrowdTuning, pushRange, "Gap, in radii, within which units and walls push"),
    FIELD(CrowdTuning, pushFromAhead, "Strength of the push from a touching unit that is nearer the goal"),
    FIELD(CrowdTuning, pushFromBehind, "Strength of the push from a touching unit that is farther from it"),
    FIELD(CrowdTuning, pushFromWalls, "Strength of the push from a touching wall"),
    FIELD(CrowdTuning, slip, "Share of the speed lost to an obstacle that is turned along it"),
    FIELD(CrowdTuning, congestionRange, "Gap, in radii, within which a unit counts its neighbours"),
    FIELD(CrowdTuning, congestedAbove, "A unit with more neighbours than this is congested"),
    FIELD(CrowdTuning, congestedSpeed, "Share of its speed that a congested unit keeps"),
    FIELD(CrowdTuning, congestionTime, Unit::Seconds, "Time in which congestion builds up and wears off"),
    FIELD(CrowdTuning, pressurePush, "Strength of the push away from a neighbour under more pressure"),
    FIELD(CrowdTuning, pressureDecay, "Share of its pressure that a unit passes on to those it touches"),
    FIELD(CrowdTuning, jamCost,
          "Metres of detour that are worth one through ground covered by standing units"),
    FIELD(CrowdTuning, arrivalArea, "Ground for each unit, in square radii, around a goal"),
    FIELD(CrowdTuning, settleAfter, Unit::Seconds,
          "A unit that is stalled at its goal this long comes to rest"),
    FIELD(CrowdTuning, giveUpAfter, Unit::Seconds,
          "A unit that is stalled this long behind resting ones waits"),
    FIELD(CrowdTuning, vehicleMargin, Unit::Metres, "Room left to each side of a driven vehicle"),
    FIELD(CrowdTuning, vehicleWarning, Unit::Seconds,
          "Units clear the way that a vehicle covers in this time"),
};

}  // namespace

DESCRIBE_RECORD(CrowdTuning, kCrowdTuningFields);

}  // namespace backlot
