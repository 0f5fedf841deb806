#pragma once

#include "core/editing/items.h"
#include "core/world/assets.h"

namespace backlot::edit {

NAMED_ENUM(Severity,
           Error,    // A run will go wrong there.
           Warning,  // It is probably not what was meant.
           Note)

struct Problem {
    std::string rule;  ///< "near_miss"
    Severity severity = Severity::Warning;
    Vec3 at{0};
    std::string message;
    Selection items;  ///< What it concerns.

    std::string fixName;  ///< Empty if it has no fix.
    /// It names items by id, and does nothing if they have gone.
    std::function<void(Scene&)> fix;
};

/// Every validator's findings, the gravest first. `assets` were compiled from `scene`. Any thread may call
/// it. If it is cancelled, it returns early with some of them.
std::vector<Problem> findProblems(const Scene& scene, const Assets& assets, const Progress& progress);

}  // namespace backlot::edit
