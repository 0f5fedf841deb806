#pragma once

#include "core/schema/field.h"

namespace backlot {

/// How units move. Lengths given in radii scale with the unit, and strengths are shares of its speed, so one
/// set serves every size. The field table says what each does; a strength of 0 switches its term off.
struct CrowdTuning {
    float headway = 0.2F;
    float response = 0.1F;
    float turnRate = 350;

    float pushRange = 0.5F;
    float pushFromAhead = 1.2F;
    float pushFromBehind = 0.2F;
    float pushFromWalls = 0.3F;
    float slip = 0.6F;

    float congestionRange = 1;
    float congestedAbove = 4;
    float congestedSpeed = 0.75F;
    float congestionTime = 0.5F;

    float pressurePush = 4;
    float pressureDecay = 0.85F;

    float jamCost = 5;

    float arrivalArea = 6;
    float settleAfter = 0.7F;
    float giveUpAfter = 5;

    float vehicleMargin = 0.5F;
    float vehicleWarning = 2;

    static const RecordType kType;
};

}  // namespace backlot
