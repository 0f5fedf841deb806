#include "widgets/seam/seam_report.h"

#include "core/replay/event_kinds.h"
#include "core/replay/timeline/time_axis.h"
#include "core/world/seam_inspect.h"
#include "widgets/seam/tier_report.h"

#include <fmt/core.h>

namespace backlot::ui {
namespace {

using Kind = ReportLine::Kind;

constexpr Frame kJoltMemory = 5 * kFramesPerSecond;

template <class Enum>
std::string labelOf(Enum value) {
    return toLabel(keyOf(value));
}

std::string sentenceAbout(const Moment& moment, const Vehicle& vehicle, const Because& because) {
    return sentenceOf(*moment.assets, {.who = vehicle.id, .because = because}) + '.';
}

/// The first thing that is wrong along the seam, or else what the driver is doing.
ReportLine verdictOn(const Moment& moment, const Vehicle& vehicle) {
    if (const RealVehicle* real = moment.world->realOf(vehicle)) {
        if (const Because stale = real->seam.snapshot.staleCopy(); stale.reason != Why::None) {
            return {Kind::Verdict, sentenceAbout(moment, vehicle, stale), {}, Tone::Fault};
        }
        if (real->seam.reason() != Why::IntentAccepted) {
            return {Kind::Verdict, sentenceAbout(moment, vehicle, real->seam.reason()), {}, Tone::Attention};
        }
    }
    return {Kind::Verdict, statusOf(*moment.assets, *moment.world, vehicle.id) + '.', {}, Tone::Dim};
}

/// The latest of the things that can make a vehicle jump: a collision, a change of tier, a stale copy.
ReportLine lastJoltOf(const Moment& moment, const Vehicle& vehicle) {
    const std::size_t first = moment.events.countThrough(std::max(moment.frame() - kJoltMemory, 0));
    for (std::size_t index = moment.events.countThrough(moment.frame()); index-- > first;) {
        const Event& event = moment.events[index];
        if (event.who == vehicle.id &&
            (event.kind == EventKind::Collision || event.kind == EventKind::Tier || isStaleCopy(event))) {
            return {Kind::News,
                    fmt::format("At {}, {}.", clockText(event.frame), sentenceOf(*moment.assets, event))};
        }
    }
    return {Kind::News,
            "No collision, change of tier or newly stale copy in the last " +
                formatNumber(secondsOf(kJoltMemory), Unit::Seconds) + '.',
            {},
            Tone::Dim};
}

std::string ownerText(const TaskOwner& owner) {
    return owner ? fmt::format("{} task {}, priority {}", labelOf(owner.source), owner.tag, owner.priority)
                 : "Nobody";
}

ReportLine controlsLine(const World& world, const Vehicle& vehicle) {
    const Authority& authority = world.driving.cabs[world.slotOf(vehicle)].authority;
    return {Kind::Field,
            "Controls",
            {fmt::format("{}; serial {}", ownerText(authority.owner), authority.serial)}};
}

std::string handlingText(const Request& request) {
    if (request.handling == HandlingStatus::Missing) {
        return "Missing";
    }
    return labelOf(request.handling) + ", " + formatNumber(request.mass, Unit::Kilograms, 1);
}

void addReadiness(Report& report, const Assets& assets, const Request& request) {
    const auto check = [&](const char* label, bool passed, std::string value) {
        report.push_back({Kind::Check, label, {std::move(value)}, passed ? Tone::Good : Tone::Fault});
    };
    check("Handle", request.hasHandle(),
          request.hasHandle() ? assets.nameOf(request.vehicle) : "Names no vehicle");
    check("Source", bool(request.source), ownerText(request.source));
    check("Handling", request.handling == HandlingStatus::Ready, handlingText(request));
    check("Preview", request.preview.updates > 0,
          request.preview.updates > 0 ? "Has been updated" : "Never updated");
}

void addAnswer(Report& report, const Seam& seam) {
    const Answer& answer = seam.answer;
    const Tone tone = answer.verdict == Verdict::Accepted ? Tone::Plain : Tone::Attention;
    const bool held = seam.pending.holdsIntent();
    const bool refused = seam.pending.lastWrite > IntentWrite::Written;
    report.push_back(
        {Kind::Field,
         "Answer",
         {fmt::format("{}, by the {} adapter", labelOf(answer.verdict), labelOf(answer.adapter))},
         tone});
    report.push_back({Kind::Field,
                      "Reason",
                      {labelOf(answer.reason)},
                      answer.reason == AdapterReason::None ? Tone::Dim : tone});
    report.push_back({Kind::Field,
                      "Intent",
                      {fmt::format("{}, revision {}",
                                   refused ? labelOf(seam.pending.lastWrite)
                                   : held  ? "Pending"
                                           : "None",
                                   seam.pending.revision)},
                      held && !refused ? Tone::Plain : Tone::Attention});
}

void addCopies(Report& report, const PreRender& copies) {
    // The first hand-over that failed is the one to mend.
    const int stale = copies.previewToRequest > CopyState::Fresh  ? 1
                      : copies.requestToIntent > CopyState::Fresh ? 2
                                                                  : -1;
    const bool hasIntent = copies.requestToIntent != CopyState::Absent;
    const auto row = [&](const char* label, const auto& text) {
        report.push_back(
            {Kind::Columns,
             label,
             {text(copies.preview), text(copies.request), hasIntent ? text(copies.intent) : "none"},
             Tone::Fault,
             stale});
    };
    std::vector<std::string> names{"Preview", "Request", "Intent"};
    if (stale < 0) {
        report.push_back({Kind::Heading, "Three copies", {"None is stale"}, Tone::Good});
    } else {
        const bool lags = (stale == 1 ? copies.previewToRequest : copies.requestToIntent) == CopyState::Lags;
        report.push_back({Kind::Heading,
                          "Three copies",
                          {fmt::format("{} to {} failed: {}", names[stale - 1], toKey(names[stale]),
                                       lags ? "it lags" : "it differs")},
                          Tone::Fault});
        names[stale] = "Stale " + toKey(names[stale]);
    }
    report.push_back({Kind::Columns, "", names, Tone::Fault, stale});
    // Fixed places, so that the digits of the three line up and keep still.
    row("Speed", [](const Preview& copy) { return fmt::format("{:.2f} m/s", copy.speed); });
    row("Distance", [](const Preview& copy) { return fmt::format("{:.2f} m", copy.distance); });
    row("Steer", [](const Preview& copy) {
        return fmt::format("{:.1f}°", std::round(copy.steerAngle * 10) / 10 + 0.0F);
    });
    row("Updates", [](const Preview& copy) { return std::to_string(copy.updates); });
}

void addFault(Report& report, const Moment& moment, const Vehicle& vehicle) {
    for (const InjectedFault& fault : moment.world->physics.faults) {
        if (fault.vehicle == vehicle.id && fault.fault != SeamFault::None) {
            report.push_back({Kind::Field,
                              "Injected",
                              {labelOf(fault.fault) + ", until " + clockText(fault.until)},
                              Tone::Attention});
        }
    }
}

}  // namespace

Report reportOn(const Moment& moment, const Vehicle& vehicle) {
    const World& world = *moment.world;
    Report report{verdictOn(moment, vehicle), lastJoltOf(moment, vehicle)};
    if (const RealVehicle* real = world.realOf(vehicle)) {
        const Seam& seam = real->seam;
        const Tone tone = seam.reason() == Why::IntentAccepted ? Tone::Good : Tone::Attention;
        report.push_back({Kind::Heading, "Seam", {labelOf(seam.snapshot.summary)}, tone});
        report.push_back({Kind::Sentence, sentenceAbout(moment, vehicle, seam.reason()), {}, Tone::Dim});
        addReadiness(report, *moment.assets, seam.request);
        report.push_back(controlsLine(world, vehicle));
        addAnswer(report, seam);
        addFault(report, moment, vehicle);
        addCopies(report, seam.snapshot);
    } else {
        report.push_back({Kind::Heading, "Seam", {kNotSimulated}, Tone::Dim});
        report.push_back({Kind::Sentence,
                          "Only a real vehicle hands its intent to physics. Pin it, or bring the focus near.",
                          {},
                          Tone::Dim});
        report.push_back(controlsLine(world, vehicle));
        addFault(report, moment, vehicle);
        report.push_back({Kind::Heading, "Three copies", {kNotSimulated}, Tone::Dim});
    }
    addTier(report, moment, vehicle);
    addBudgets(report, world);
    return report;
}

Report reportOn(const Moment& moment) {
    const World& world = *moment.world;
    const auto [real, dummy, far] = world.tierCounts();
    const auto pinned = std::ranges::count_if(world.physics.reals, [&](const RealVehicle& each) {
        return world.lod.records[each.slot].pin != Pin::None;
    });
    const AdapterKind adapter = world.physics.adapter;
    const bool silent = adapter == AdapterKind::Game && world.physics.gameIsSilent;
    const int all = real + dummy + far;
    Report report{
        {Kind::Sentence, "Select a vehicle to see why it does not move, or why it jolted.", {}, Tone::Dim},
        {Kind::Heading, "Tiers", {fmt::format("{} vehicle{}", all, all == 1 ? "" : "s")}}};
    addBudgets(report, world);
    report.push_back({Kind::Field, "Pinned", {fmt::format("{} of the real ones", pinned)}});
    report.push_back(
        {Kind::Field, "Changes", {fmt::format("At most {} a frame", world.lod.tuning.changesPerFrame)}});
    addFocus(report, moment);
    constexpr std::array kSentences{"Real vehicles are rigid bodies.",
                                    "There is no physics: real vehicles hold still.",
                                    "Real vehicles move as the game's physics says."};
    report.push_back({Kind::Heading,
                      "Adapter",
                      {labelOf(adapter)},
                      silent || adapter == AdapterKind::Null ? Tone::Attention : Tone::Plain});
    report.push_back({Kind::Sentence,
                      silent ? "The game gave no answer for this frame, so Bullet stands in."
                             : kSentences.at(static_cast<std::size_t>(adapter)),
                      {},
                      Tone::Dim});
    return report;
}

}  // namespace backlot::ui
