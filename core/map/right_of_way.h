#pragma once

#include "core/map/movements.h"

namespace backlot {

/// What a junction's control means for the turns from one arm.
struct ArmRule {
    std::uint8_t rightOfWay = 0;  ///< Even; a turn that crosses no oncoming traffic has one more.
    std::uint8_t signalGroup = 0;
};

/// A rule for each arm. If the junction has signals, this also gives it its phases.
std::vector<ArmRule> ruleArms(const Map& map, Junction& junction);

/// For a junction whose turns are long, once its conflicts are known. The all-red lasts until they are empty,
/// and arms whose turns would take most of a shared green to cross each other get one each.
void fitSignalsToTurns(Map& map, Junction& junction);

/// Long enough for a driver at a speed limit to stop or to pass.
Frame amberFor(double speed);

}  // namespace backlot
