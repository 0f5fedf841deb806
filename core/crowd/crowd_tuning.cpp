#include "core/crowd/crowd_tuning.h"

namespace backlot {
namespace {

constexpr std::array kCrowdTerms{
    TERM(CrowdTuning, headway, 0, 1, Unit::Seconds,
         "A unit closes on a standing one no faster than the gap in this time"),
    TERM(CrowdTuning, response, 0, 1, Unit::Seconds,
         "Time in which a unit takes up the velocity that it wants"),
    TERM(CrowdTuning, turnRate, 0, 720, Unit::Degrees, "The most that a unit turns in a second"),
    TERM(CrowdTuning, pushRange, 0, 2, "Gap, in radii, within which units and walls push"),
    TERM(CrowdTuning, pushFromAhead, 0, 3,
         "Strength of the push from a touching unit that is nearer the goal"),
    TERM(CrowdTuning, pushFromBehind, 0, 3,
         "Strength of the push from a touching unit that is farther from it"),
    TERM(CrowdTuning, pushFromWalls, 0, 3, "Strength of the push from a touching wall"),
    TERM(CrowdTuning, slip, 0, 1, "Share of the speed lost to an obstacle that is turned along it"),
    TERM(CrowdTuning, cohesion, 0, 1,
         "Strength of the pull on a walking unit towards the centre of its neighbours"),
    TERM(CrowdTuning, congestionRange, 0, 4, "Gap, in radii, within which a unit counts its neighbours"),
    TERM(CrowdTuning, congestedAbove, 0, 12, "A unit with more neighbours than this is congested"),
    TERM(CrowdTuning, congestedSpeed, 0, 1, "Share of its speed that a congested unit keeps"),
    TERM(CrowdTuning, congestionTime, 0, 5, Unit::Seconds,
         "Time in which congestion builds up and wears off"),
    TERM(CrowdTuning, strideRoom, 0, 2, Unit::Metres, "Gap within which others slow a person down"),
    TERM(CrowdTuning, sideStep, 0, 2,
         "Strength of the step towards the free side when the front is congested"),
    TERM(CrowdTuning, sideStepDraw, 0, 1,
         "Share of its side-step with which a unit draws its neighbours along"),
    TERM(CrowdTuning, keepRight, 0, 2,
         "Strength of the step to the right before a unit that comes the other way"),
    TERM(CrowdTuning, pressurePush, 0, 10, "Strength of the push away from a neighbour under more pressure"),
    TERM(CrowdTuning, pressureDecay, 0, 0.95,
         "Share of its pressure that a unit passes on to those it touches"),
    TERM(CrowdTuning, rankWarning, 0, 6, Unit::Seconds,
         "Units clear the way that a higher rank covers in this time"),
    TERM(CrowdTuning, jamCost, 0, 12,
         "Metres of detour that are worth one through ground covered by standing units"),
    TERM(CrowdTuning, sectorCost, 0, 4,
         "How strongly units avoid the sides of a building that others make for"),
    TERM(CrowdTuning, arrivalArea, 3, 20, "Ground for each unit, in square radii, around a goal"),
    TERM(CrowdTuning, settleAfter, 0.5, 5, Unit::Seconds,
         "A unit that is stalled at its goal this long comes to rest"),
    TERM(CrowdTuning, giveUpAfter, 3, 30, Unit::Seconds,
         "A unit that is stalled this long behind resting ones waits"),
    TERM(CrowdTuning, vehicleMargin, 0, 3, Unit::Metres, "Room left to each side of a driven vehicle"),
    TERM(CrowdTuning, vehicleWarning, 0, 6, Unit::Seconds,
         "Units clear the way that a vehicle covers in this time"),
};

constexpr auto kCrowdTuningFields = fieldsOf(kCrowdTerms);

}  // namespace

DESCRIBE_RECORD(CrowdTuning, kCrowdTuningFields);

std::span<const CrowdTerm> crowdTerms() {
    return kCrowdTerms;
}

const CrowdTerm* findCrowdTerm(std::string_view key) {
    return findTerm(crowdTerms(), key);
}

}  // namespace backlot
