#include "core/driving/missions/mission_tuning.h"

namespace backlot {
namespace {

constexpr std::array kMissionTerms{
    TERM(MissionTuning, kerbGap, 0.05, 1, Unit::Metres,
         "Space that a vehicle leaves to the kerb as it pulls over"),
    TERM(MissionTuning, kerbSearch, 1, 3600, Unit::Seconds,
         "Time for which it looks for a free stretch of kerb"),
    TERM(MissionTuning, approachSlack, 1, 100, Unit::Metres,
         "An approach sets off again when its target has moved this far"),
    TERM(MissionTuning, parkWithin, 8, 40, Unit::Metres,
         "Distance from a space at which a car leaves its route to park"),
    TERM(MissionTuning, parkMargin, 0.1, 0.5, Unit::Metres,
         "The least room that it plans to leave round its body"),
    TERM(MissionTuning, parkSpeed, 0.3, 2, Unit::MetresPerSecond, "Its speed at full lock, and in the space"),
    TERM(MissionTuning, parkPatience, 0, 600, Unit::Seconds, "Time for which it waits for a blocked space"),
    TERM(MissionTuning, haste, 1, 1.6, "Times the speed of traffic at which a chaser takes roads and bends"),
    TERM(MissionTuning, closingSpeed, 1, 20, Unit::MetresPerSecond,
         "The most by which it outruns its target to take up a place"),
    TERM(MissionTuning, followDistance, 2, 200, Unit::Metres, "Space that a follower leaves to its target"),
    TERM(MissionTuning, alongsideGap, 0.8, 5, Unit::Metres,
         "Space between the sides of an escort and its target"),
    TERM(MissionTuning, ramSpeed, 1, 20, Unit::MetresPerSecond,
         "Speed at which a rammer closes on its target"),
    TERM(MissionTuning, ramBackOff, 0.5, 30, Unit::Seconds, "Time for which it backs off after a contact"),
    TERM(MissionTuning, ramContacts, 1, 100, "Contacts after which it has finished"),
    TERM(MissionTuning, blockSlowing, 0.2, 5, Unit::MetresPerSecondSquared,
         "How hard a blocker slows in front of its target"),
    TERM(MissionTuning, cutOffBelow, 0, 15, Unit::MetresPerSecond,
         "It brakes across the road only at less than this"),
    TERM(MissionTuning, sight, 10, 500, Unit::Metres, "How far a pursuer sees"),
    TERM(MissionTuning, loseAfter, 0, 60, Unit::Seconds, "Time out of sight after which its target is lost"),
    TERM(MissionTuning, searchFor, 1, 600, Unit::Seconds, "Time for which it searches before it gives up"),
    TERM(MissionTuning, followFrom, 0, 256, "The wanted level from which the police follow"),
    TERM(MissionTuning, ramFrom, 0, 256, "The wanted level from which they ram"),
    TERM(MissionTuning, blockFrom, 0, 256, "The wanted level from which they block"),
};

constexpr auto kMissionTuningFields = fieldsOf(kMissionTerms);

}  // namespace

DESCRIBE_RECORD(MissionTuning, kMissionTuningFields);

std::span<const Term<MissionTuning>> missionTerms() {
    return kMissionTerms;
}

}  // namespace backlot
