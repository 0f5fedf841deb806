#include "widgets/boarding/boarding_lines.h"

#include "core/world/boarding_report.h"
#include "core/world/ped_inspect.h"

#include <fmt/format.h>

namespace backlot::ui {
namespace {

using Kind = ReportLine::Kind;

/// In the order of GateState.
constexpr std::array kTones{Tone::Dim, Tone::Good, Tone::Fault, Tone::Plain, Tone::Attention};

std::string sentence(const Assets& assets, EntityId who, const Because& because) {
    return assets.nameOf(who) + ' ' + phraseOf(because, [&](EntityId id) { return assets.nameOf(id); });
}

ReportLine linkTo(std::string words, EntityId entity) {
    return {.kind = Kind::Link, .label = std::move(words), .link = entity};
}

void addInvariants(Report& report, const Moment& moment) {
    const std::vector<Breach>& breaches = moment.world->people.breaches;
    const bool expected = std::ranges::all_of(breaches, &Breach::expected);
    const Tone tone = expected ? Tone::Attention : Tone::Fault;
    report.push_back({Kind::Heading,
                      "Invariants",
                      {breaches.empty() ? "All hold" : (expected ? "Stale, as injected" : "Broken")},
                      breaches.empty() ? Tone::Good : tone});
    for (const Breach& breach : breaches) {
        report.push_back({Kind::Sentence,
                          sentence(*moment.assets, breach.who, breach.because),
                          {},
                          breach.expected ? Tone::Attention : Tone::Fault});
    }
}

std::string changesOf(const StepChanges& changes) {
    std::vector<std::string> names;
    for (const Entry& entry : snapshotOf("", changes).entries) {
        if (entry.value == Value(true)) {
            names.push_back(entry.key);
        }
    }
    return names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, ", "));
}

void addStages(Report& report, const Assets& assets, const Ped& ped, const StepResult& step) {
    const Diagnosis diagnosis = diagnose(step);
    const std::string origin =
        diagnosis.origin == Stage::None ? "" : ", in " + toLabel(keyOf(diagnosis.origin));
    report.push_back(
        {Kind::Heading, fmt::format("Pass at frame {}", step.at), {toLabel(keyOf(step.outcome))}});
    report.push_back({Kind::Field,
                      "Finding",
                      {toLabel(keyOf(diagnosis.finding)) + origin +
                       (diagnosis.callerHasWork ? "; the caller has work" : "")}});
    report.push_back({Kind::Field, "Changed", {changesOf(step.changed)}});
    int number = 0;
    for (const StageReport& stage : stagesOf(assets, ped.id, step)) {
        report.push_back({Kind::Stage,
                          fmt::format("{} {}", ++number, toLabel(keyOf(stage.stage))),
                          {stage.result.empty() ? "Not reached" : stage.result},
                          kTones.at(static_cast<std::size_t>(stage.state))});
        for (const GateReport& gate : stage.gates) {
            report.push_back({Kind::Gate,
                              toLabel(gate.key),
                              {gate.compared},
                              kTones.at(static_cast<std::size_t>(gate.state))});
        }
    }
}

void addDoorVerdicts(Report& report, const Assets& assets, const Ped& ped) {
    if (std::ranges::none_of(ped.doors, [](const DoorVerdict& verdict) { return !!verdict.because; })) {
        return;
    }
    report.push_back({Kind::Heading, "Doors", {assets.nameOf(ped.doorsOf)}});
    for (const DoorVerdict& verdict : ped.doors) {
        if (verdict.because) {
            const Tone tone =
                verdict.isRejected() ? Tone::Fault : (verdict.isChosen() ? Tone::Good : Tone::Dim);
            report.push_back({Kind::Sentence, sentence(assets, ped.id, verdict.because), {}, tone});
        }
    }
}

}  // namespace

Report boardingOf(const Moment& moment, const Ped& ped, bool lastEnded) {
    const Assets& assets = *moment.assets;
    const bool justRefused = ped.lastEnded.at == moment.frame() && ped.lastEnded.cleanUp > CleanUp::Complete;
    const StepResult& step = lastEnded || justRefused ? ped.lastEnded : ped.step;
    const Finding finding = diagnose(step).finding;
    const bool failed = finding == Finding::Blocked || finding == Finding::Mismatch;
    const bool ofStep = step.because && (lastEnded || (failed && step.at == moment.frame()));
    const Because& because = ofStep ? step.because : ped.doing;

    Report report{{Kind::Verdict,
                   ofStep ? sentence(assets, ped.id, because) : statusOf(assets, *moment.world, ped.id),
                   {},
                   failed && because.reason == step.because.reason ? Tone::Fault : Tone::Plain}};
    const EntityId other = because.other ? because.other : step.task.vehicle;
    report.push_back(linkTo(other ? "Select " + assets.nameOf(other) : "", other));
    if (step.outcome == StepOutcome::None && !step.lifecycle.refused()) {
        report.push_back({Kind::Sentence,
                          lastEnded ? "None of its boarding tasks has ended."
                                    : "It has had no boarding order. Right-click a vehicle to send it there.",
                          {},
                          Tone::Dim});
    } else {
        addStages(report, assets, ped, step);
    }
    addDoorVerdicts(report, assets, ped);
    addInvariants(report, moment);
    return report;
}

Report boardingOf(const Moment& moment, const Vehicle& vehicle) {
    const Assets& assets = *moment.assets;
    const Cabin cabin = cabinAsSeen(assets, *moment.world, vehicle);
    Report report{
        {Kind::Verdict, statusOf(assets, *moment.world, vehicle.id)},
        {Kind::Heading, "Seats", {vehicle.tier == Tier::Real ? "Real occupants" : "Fake occupants"}}};
    for (int number = 0; number < cabin.seatCount; ++number) {
        const Seat& seat = cabin.seats[number];
        if (seat.occupant) {
            report.push_back(
                linkTo(fmt::format("Seat {}: {}", number, assets.nameOf(seat.occupant)), seat.occupant));
        }
        if (const EntityId holder = seat.reservation.holder) {
            report.push_back(
                linkTo(fmt::format("Seat {}: reserved {}by {} since {}", number,
                                   seat.inPassing ? "in passing " : "", assets.nameOf(holder),
                                   formatNumber(secondsOf(seat.reservation.since), Unit::Seconds)),
                       holder));
        }
    }
    if (report.back().kind == Kind::Heading) {
        report.push_back({Kind::Sentence, "All are free.", {}, Tone::Dim});
    }
    report.push_back({Kind::Heading, "Doors", {""}});
    for (const DoorPlan& plan : assets.setup.vehicleTypes[vehicle.type].layout.doors) {
        const Door& door = cabin.door(plan.place);
        report.push_back(
            {Kind::Field,
             toLabel(keyOf(plan.place)),
             {toLabel(keyOf(door.state)) + (door.holder ? ", held by " + assets.nameOf(door.holder) : "") +
              (door.locked ? ", locked" : "") + (door.blocked ? ", blocked" : "")}});
    }
    addInvariants(report, moment);
    return report;
}

Report boardingOf(const Moment& moment) {
    constexpr std::ptrdiff_t kMostListed = 100;
    const std::vector<Ped>& peds = moment.world->people.peds;
    const auto inFlight = [](const Ped& ped) { return ped.intent.inFlight(); };
    Report report{
        {Kind::Verdict,
         "Select a ped to see each gate that its order passes, or a vehicle to see its seats."},
        {Kind::Heading, "Intents in flight", {std::to_string(std::ranges::count_if(peds, inFlight))}}};
    for (const Ped& ped : peds) {
        if (inFlight(ped) && std::ssize(report) < kMostListed) {
            report.push_back(linkTo(statusOf(*moment.assets, *moment.world, ped.id), ped.id));
        }
    }
    addInvariants(report, moment);
    return report;
}

}  // namespace backlot::ui
