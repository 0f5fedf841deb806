#pragma once

#include "core/schema/term.h"

namespace backlot {

/// How manoeuvres and tactics are driven. The table of terms says what each does.
struct MissionTuning {
    float kerbGap = 0.18F;
    float kerbSearch = 180;
    float approachSlack = 8;

    float parkWithin = 18;
    float parkMargin = 0.14F;
    float parkSpeed = 1.4F;
    float parkPatience = 10;

    float haste = 1.45F;
    float closingSpeed = 8;
    float followDistance = 12;
    float alongsideGap = 1.35F;

    float ramSpeed = 4;
    float ramBackOff = 3;
    float ramContacts = 3;

    float blockSlowing = 1.5F;
    float cutOffBelow = 8;

    float sight = 120;
    float loseAfter = 3;
    float searchFor = 30;

    float followFrom = 1;
    float ramFrom = 2;
    float blockFrom = 3;

    static const RecordType kType;
    bool operator==(const MissionTuning&) const = default;
};

std::span<const Term<MissionTuning>> missionTerms();

}  // namespace backlot
