#include "core/crowd/crowd_tuning.h"

#include <algorithm>

namespace backlot {
namespace {

#define TERM(member, least, most, ...)                                                                       \
    CrowdTerm {                                                                                              \
        FIELD(CrowdTuning, member, __VA_ARGS__), &CrowdTuning::member, least, most                           \
    }

constexpr std::array kCrowdTerms{
    TERM(headway, 0, 1, Unit::Seconds, "A unit closes on a standing one no faster than the gap in this time"),
    TERM(response, 0, 1, Unit::Seconds, "Time in which a unit takes up the velocity that it wants"),
    TERM(turnRate, 0, 720, Unit::Degrees, "The most that a unit turns in a second"),
    TERM(pushRange, 0, 2, "Gap, in radii, within which units and walls push"),
    TERM(pushFromAhead, 0, 3, "Strength of the push from a touching unit that is nearer the goal"),
    TERM(pushFromBehind, 0, 3, "Strength of the push from a touching unit that is farther from it"),
    TERM(pushFromWalls, 0, 3, "Strength of the push from a touching wall"),
    TERM(slip, 0, 1, "Share of the speed lost to an obstacle that is turned along it"),
    TERM(cohesion, 0, 1, "Strength of the pull on a walking unit towards the centre of its neighbours"),
    TERM(congestionRange, 0, 4, "Gap, in radii, within which a unit counts its neighbours"),
    TERM(congestedAbove, 0, 12, "A unit with more neighbours than this is congested"),
    TERM(congestedSpeed, 0, 1, "Share of its speed that a congested unit keeps"),
    TERM(congestionTime, 0, 5, Unit::Seconds, "Time in which congestion builds up and wears off"),
    TERM(strideRoom, 0, 2, Unit::Metres, "Gap within which others slow a person down"),
    TERM(sideStep, 0, 2, "Strength of the step towards the free side when the front is congested"),
    TERM(sideStepDraw, 0, 1, "Share of its side-step with which a unit draws its neighbours along"),
    TERM(keepRight, 0, 2, "Strength of the step to the right before a unit that comes the other way"),
    TERM(pressurePush, 0, 10, "Strength of the push away from a neighbour under more pressure"),
    TERM(pressureDecay, 0, 0.95, "Share of its pressure that a unit passes on to those it touches"),
    TERM(rankWarning, 0, 6, Unit::Seconds, "Units clear the way that a higher rank covers in this time"),
    TERM(jamCost, 0, 12, "Metres of detour that are worth one through ground covered by standing units"),
    TERM(sectorCost, 0, 4, "How strongly units avoid the sides of a building that others make for"),
    TERM(arrivalArea, 3, 20, "Ground for each unit, in square radii, around a goal"),
    TERM(settleAfter, 0.5, 5, Unit::Seconds, "A unit that is stalled at its goal this long comes to rest"),
    TERM(giveUpAfter, 3, 30, Unit::Seconds, "A unit that is stalled this long behind resting ones waits"),
    TERM(vehicleMargin, 0, 3, Unit::Metres, "Room left to each side of a driven vehicle"),
    TERM(vehicleWarning, 0, 6, Unit::Seconds, "Units clear the way that a vehicle covers in this time"),
};

#undef TERM

constexpr auto kCrowdTuningFields = [] {
    std::array<Field, kCrowdTerms.size()> fields;
    std::ranges::transform(kCrowdTerms, fields.begin(), &CrowdTerm::field);
    return fields;
}();

}  // namespace

DESCRIBE_RECORD(CrowdTuning, kCrowdTuningFields);

std::span<const CrowdTerm> crowdTerms() {
    return kCrowdTerms;
}

const CrowdTerm* findCrowdTerm(std::string_view key) {
    const auto* found = std::ranges::find(kCrowdTerms, key, &CrowdTerm::key);
    return found != kCrowdTerms.end() ? found : nullptr;
}

}  // namespace backlot
