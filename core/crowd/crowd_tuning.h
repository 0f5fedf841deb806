#pragma once

#include "core/schema/term.h"

namespace backlot {

/// How units move. Lengths given in radii scale with the unit, and strengths are shares of its speed, so one
/// set serves every size. The table of terms says what each does; a strength of 0 switches its term off.
struct CrowdTuning {
    float headway = 0.15F;
    float response = 0.1F;
    float turnRate = 350;

    float pushRange = 0.33F;
    float pushFromAhead = 1.3F;
    float pushFromBehind = 0.2F;
    float pushFromWalls = 0.3F;
    float slip = 0.9F;
    float cohesion = 0;

    float congestionRange = 1;
    float congestedAbove = 4;
    float congestedSpeed = 0.9F;
    float congestionTime = 0.5F;
    float strideRoom = 0.9F;

    float sideStep = 0.7F;
    float sideStepDraw = 2.0F / 3;
    float keepRight = 0.3F;

    float pressurePush = 6;
    float pressureDecay = 0.85F;
    float rankWarning = 2.5F;

    float jamCost = 7;
    float sectorCost = 2.5F;

    float arrivalArea = 6;
    float settleAfter = 0.7F;
    float giveUpAfter = 5;

    float vehicleMargin = 0.5F;
    float vehicleWarning = 2;

    static const RecordType kType;
    bool operator==(const CrowdTuning&) const = default;
};

using CrowdTerm = Term<CrowdTuning>;

std::span<const CrowdTerm> crowdTerms();

/// Null if no term has this key.
const CrowdTerm* findCrowdTerm(std::string_view key);

}  // namespace backlot
