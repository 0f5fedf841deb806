#pragma once

#include "core/replay/explore/explorer.h"
#include "tests/driving/roads.h"
#include "tests/support/paths.h"

namespace backlot::test {

inline Scene sceneOfKeys(std::string_view keys, std::vector<Expectation> expectations) {
    return {.setup = setupWith(keys), .expectations = std::move(expectations)};
}

/// The share of the runs that pass, among those of the rows of an exploration whose titles end so.
inline double shareThatPass(Scene scene, std::string_view rows, const explore::Sweep& sweep) {
    Progress progress;
    explore::Plan plan = orThrow(explore::makePlan(std::move(scene), sweep, progress));
    std::vector<explore::Case> cases;
    auto first = plan.cases.begin();
    for (const explore::MatrixRow& row : plan.rows) {
        const auto count = std::ssize(row.columns);
        if (row.title.ends_with(rows)) {
            cases.insert(cases.end(), first, first + count);
        }
        first += count;
    }
    plan.cases = cases;
    const explore::Results results = orThrow(explore::explore(plan, {}, 1, progress)).results;
    for (const explore::Failure& failure : results.failures) {
        fmt::print("{}, and {} more: {}\n", failure.title, failure.runs - 1, failure.text);
    }
    fmt::print("{} of {} pass\n", results.count(explore::Outcome::Passed), cases.size());
    return static_cast<double>(results.count(explore::Outcome::Passed)) / static_cast<double>(cases.size());
}

/// Over 200 starting poses of the vehicle "a".
inline double shareOfPoses(Scene scene) {
    return shareThatPass(std::move(scene), "Pose of a", {.seeds = 0, .poses = 200, .every = 100'000});
}

inline const Expectation kNoContact{.that = "a.lod.pin != collision", .always = true};

}  // namespace backlot::test
