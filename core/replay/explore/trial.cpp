#include "core/replay/explore/trial.h"

#include "core/scene/expectations.h"
#include "core/world/mission_report.h"
#include "navmesh/navmesh.h"

#include <fmt/core.h>

namespace backlot::explore {
namespace {

/// A stale record has 5 s to be repaired, and only then is a violation.
constexpr Frame kLeastAftermath = 6 * kFramesPerSecond;
/// After the last order, by when every intent must have ended.
constexpr Frame kMostAftermath = 120 * kFramesPerSecond;

std::string seatingOf(const World& world) {
    std::string seating;
    for (const Ped& ped : world.people.peds) {
        if (ped.isNamed()) {
            seating +=
                fmt::format("{}:{}:{};", ped.id.serial(), ped.posture.vehicle.bits(), ped.posture.from);
        }
    }
    return seating;
}

bool isBoarding(const Ped& ped) {
    return ped.isNamed() && (ped.intent.inFlight() || ped.posture.isClimbing());
}

/// A passenger may wait to get out for as long as its vehicle is driven.
bool isStuck(const Ped& ped) {
    return isBoarding(ped) && !(ped.isSeated() && ped.doing.reason == Why::VehicleMoves);
}

}  // namespace

Result<std::shared_ptr<const Assets>> compiled(const Scene& scene) {
    Progress progress;
    return compileAssets(scene.setup, Workers(1), progress, nav::userCacheFolder());
}

Result<Trial> Trial::start(std::shared_ptr<const Assets> assets) {
    return Simulation::create(std::move(assets), {.threads = 1}).and_then([](Simulation&& simulation) {
        EventSink events;
        Progress progress;
        return simulation.start(events, progress).map([&](World&& world) {
            return Trial(std::move(simulation), std::move(world));
        });
    });
}

std::optional<Finding> Trial::violationInStep() const {
    const auto event = std::ranges::find(events_.events(), EventKind::Violation, &Event::kind);
    if (event == events_.events().end()) {
        return std::nullopt;
    }
    return Finding{keyOf(event->because.reason), sentenceOf(assets(), *event), event->frame};
}

void Trial::step() {
    simulation_.step(world_, {}, events_);
    violation_ = violation_ ? violation_ : violationInStep();
}

Verdict Trial::judge(std::span<const Expectation> expectations, Frame last, const Progress& progress) {
    // A scene's own conditions were checked when it was read. One that names a ped whose id is no word is not
    // judged.
    ExpectationTracker tracker = ExpectationTracker::create(expectations).value_or(ExpectationTracker());
    for (tracker.observe(assets(), world_); world_.frame < last && !violation_ && !progress.cancelled();
         tracker.observe(assets(), world_)) {
        step();
    }
    Verdict verdict{violation_, seatingOf(world_)};
    for (const ExpectationOutcome& outcome : tracker.outcomes(assets(), world_)) {
        if (!outcome.met && !verdict.finding) {
            const std::size_t number =
                std::ranges::find(expectations, outcome.expectation) - expectations.begin() + 1;
            verdict.finding = {fmt::format("expectation_{}", number),
                               fmt::format("{} is unmet: {}", titleOf(outcome.expectation), outcome.evidence),
                               outcome.frame, outcome.expectation};
        }
    }
    return verdict;
}

Verdict Trial::judgeRemoval(const Command& removal) {
    constexpr Frame kToEnd = kFramesPerSecond;  // a far vehicle thinks seldom
    const EntityId target = assets().idOf(removal.actor).value_or(EntityId());
    scratch_ = world_;
    simulation_.step(scratch_, {&removal, 1}, events_);
    for (; scratch_.frame < removal.frame + kToEnd && !violationInStep();
         simulation_.step(scratch_, {}, events_)) {
    }
    for (const Vehicle& vehicle : scratch_.vehicles) {
        const Mission* mission = runningMission(scratch_, vehicle);
        if (mission != nullptr && mission->target == target &&
            mission->resolve.doing.reason != Why::TargetAbsent) {
            const std::string ends =
                fmt::format("{}.mission.doing == target_absent or not {}.mission.target == \"{}\"",
                            assets().nameOf(vehicle.id), assets().nameOf(vehicle.id), removal.actor);
            return {Finding{"outlives_target",
                            statusOf(assets(), scratch_, vehicle.id) + ", though its target is gone",
                            scratch_.frame, Expectation{ends, secondsOf(scratch_.frame)}}};
        }
    }
    return {violationInStep()};
}

Verdict Trial::judgeFault(const Command& fault) {
    const std::vector<Command>& script = assets().setup.script;
    const Frame lastOrder = std::max(fault.frame, script.empty() ? 0 : script.back().frame);
    const Frame earliest = std::max(fault.frame + kLeastAftermath, lastOrder + 2);
    scratch_ = world_;
    simulation_.step(scratch_, {&fault, 1}, events_);
    // One order of a ped may end a frame before its next begins.
    for (Frame restsFor = 0; scratch_.frame < lastOrder + kMostAftermath;
         simulation_.step(scratch_, {}, events_)) {
        restsFor = std::ranges::any_of(scratch_.people.peds, isBoarding) ? 0 : restsFor + 1;
        std::optional<Finding> violation = violationInStep();
        if (violation || (scratch_.frame >= earliest && restsFor > 2)) {
            return {std::move(violation), seatingOf(scratch_)};
        }
    }
    const auto stuck = std::ranges::find_if(scratch_.people.peds, isStuck);
    if (stuck == scratch_.people.peds.end()) {
        return {std::nullopt, seatingOf(scratch_)};
    }
    // With "since", it cannot hold before the intent that never ends.
    const std::string ends = fmt::format("{0}.intent.since > {1} and {0}.tasks.count == 0",
                                         assets().nameOf(stuck->id), stuck->intent.since);
    return {Finding{"never_ends", statusOf(assets(), scratch_, stuck->id) + ", and its intent never ends",
                    scratch_.frame, Expectation{ends, secondsOf(scratch_.frame)}}};
}

}  // namespace backlot::explore
