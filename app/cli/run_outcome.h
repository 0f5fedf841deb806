#pragma once

#include "app/cli/arguments.h"
#include "core/scene/expectations.h"

namespace backlot::cli {

struct RunOutcome {
    std::vector<float> stepMs;
    std::vector<ExpectationOutcome> expectations;
    std::vector<Event> violations;
};

Report reportOf(const RunOutcome& outcome, const Assets& assets, const World& world);

/// One test for each expectation, and one for the simulation's invariants.
std::string junitOf(const RunOutcome& outcome, const Assets& assets, const std::string& suite);

}  // namespace backlot::cli
