#include "core/scene/expectations.h"

#include <fmt/core.h>

#include <set>

namespace backlot {
namespace {

std::string evidenceFor(const Condition& condition, const Assets& assets, const World& world) {
    std::string evidence;
    std::set<std::string_view> seen;
    for (const ValuePath* path : pathsIn(condition)) {
        if (seen.insert(path->spelling).second) {
            const Entry entry{{}, valueAt(assets, world, *path)};
            const bool absent = std::holds_alternative<std::monostate>(entry.value);
            evidence += fmt::format("{}{} is {}", evidence.empty() ? "" : ", ", path->spelling,
                                    absent ? "absent" : displayText(assets, entry));
        }
    }
    return evidence;
}

}  // namespace

Result<ExpectationTracker> ExpectationTracker::create(std::span<const Expectation> expectations) {
    ExpectationTracker tracker;
    for (const Expectation& expectation : expectations) {
        Result<Condition> condition = parseCondition(expectation.that);
        if (!condition) {
            return failure(fmt::format("expect[{}].that", tracker.watches_.size()), condition.error().text());
        }
        tracker.watches_.push_back({std::move(*condition), {expectation, expectation.always}});
    }
    return tracker;
}

void ExpectationTracker::observe(const Assets& assets, const World& world) {
    for (Watch& watch : watches_) {
        if (watch.decided) {
            continue;
        }
        ExpectationOutcome& outcome = watch.outcome;
        const Expectation& expectation = outcome.expectation;
        outcome.met = holds(watch.condition, [&](const ValuePath& path) {
            Value value = valueAt(assets, world, path);
            if (!path.column) {
                watch.seen[path.spelling] |= !std::holds_alternative<std::monostate>(value);
            }
            return value;
        });
        outcome.frame = world.frame;
        const bool due = expectation.by && world.frame >= frameAt(*expectation.by);
        watch.decided = due || outcome.met != expectation.always;
        if (watch.decided) {
            outcome.evidence = evidenceFor(watch.condition, assets, world);
        }
    }
}

std::vector<ExpectationOutcome> ExpectationTracker::outcomes(const Assets& assets, const World& world) const {
    std::vector<ExpectationOutcome> all;
    for (const Watch& watch : watches_) {
        all.push_back(watch.outcome);
        for (const auto& [spelling, seen] : watch.seen) {
            if (!seen) {
                all.back().neverSeen.push_back(spelling);
            }
        }
        if (!watch.decided) {
            all.back().evidence = evidenceFor(watch.condition, assets, world);
        }
    }
    return all;
}

std::string titleOf(const Expectation& expectation) {
    if (expectation.by) {
        return fmt::format("by {} s: {}", *expectation.by, expectation.that);
    }
    return (expectation.always ? "always: " : "by the end: ") + expectation.that;
}

}  // namespace backlot
