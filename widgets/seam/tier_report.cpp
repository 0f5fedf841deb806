#include "widgets/seam/tier_report.h"

#include "core/replay/timeline/time_axis.h"
#include "core/world/inspect.h"

#include <fmt/core.h>

namespace backlot::ui {
namespace {

using Kind = ReportLine::Kind;

std::string metres(double length) {
    return formatNumber(length, Unit::Metres, 0);
}

std::string pinText(const Assets& assets, const LodRecord& record) {
    switch (record.pin) {
    case Pin::None:
        return "None";
    case Pin::User:
        return "By an order";
    case Pin::Wheel:
        return "A person drives it";
    case Pin::Collision:
        return "A collision, until " + clockText(record.collisionPinEnds);
    case Pin::Manoeuvre:
        return "It turns, or drives off the road";
    case Pin::Boarding:
        return assets.nameOf(record.boarder) + " is getting in or out";
    case Pin::NearContact:
        return "It may touch " + assets.nameOf(record.mayTouch);
    default:
        return toLabel(keyOf(record.pin));
    }
}

std::string holdText(TierHold hold) {
    switch (hold) {
    case TierHold::OffLane:
        return "Real until it is back on its lane";
    case TierHold::UnevenJunction:
        return "Not real until it has left a sloping junction";
    case TierHold::Budget:
        return "The dearer tier is full";
    case TierHold::ChangeLimit:
        return "Waits its turn to change";
    default:
        return toLabel(keyOf(hold));
    }
}

/// The distances at which it would leave the tier that it is in.
std::string thresholdsText(const LodState& lod, Tier tier) {
    const LodTuning& tuning = lod.tuning;
    if (lod.choice != TierChoice::Auto) {
        return "None: the run sets every tier";
    }
    if (tier == Tier::Real) {
        return "Dummy beyond " + metres(tuning.realWithin + tuning.hysteresis);
    }
    if (tier == Tier::Far) {
        return "Dummy within " + metres(tuning.dummyWithin);
    }
    return fmt::format("Real within {}, far beyond {}", metres(tuning.realWithin),
                       metres(tuning.dummyWithin + tuning.hysteresis));
}

ReportLine budgetLine(const char* label, int count, int budget) {
    const int overrun = count - budget;
    return {.kind = Kind::Meter,
            .label = label,
            .values = {fmt::format("{} of {}", count, budget) +
                       (overrun > 0 ? fmt::format(", {} over budget", overrun) : "")},
            .tone = overrun > 0 ? Tone::Fault : Tone::Plain,
            .share = std::min(count / std::max(1.0 * budget, 1.0), 1.0)};
}

}  // namespace

void addTier(Report& report, const Moment& moment, const Vehicle& vehicle) {
    const LodState& lod = moment.world->lod;
    const LodRecord& record = lod.records[moment.world->slotOf(vehicle)];
    const double distance = glm::distance(Vec2(vehicle.position), lod.focus.at);
    report.insert(
        report.end(),
        {{Kind::Heading, "Tier", {toLabel(keyOf(vehicle.tier)) + " since " + clockText(record.since)}},
         {Kind::Sentence,
          sentenceOf(*moment.assets, {.who = vehicle.id, .because = record.cause}) + '.',
          {},
          Tone::Dim},
         {Kind::Field,
          "Handover",
          {formatNumber(record.speedBefore, Unit::MetresPerSecond, 2) + " before, " +
           formatNumber(record.speedAfter, Unit::MetresPerSecond, 2) + " after"}},
         {Kind::Field, "Distance", {formatNumber(distance, Unit::Metres, 1) + " from the focus"}},
         {Kind::Field, "Thresholds", {thresholdsText(lod, vehicle.tier)}},
         {Kind::Field,
          "Pin",
          {pinText(*moment.assets, record)},
          record.pin == Pin::None ? Tone::Dim : Tone::Plain},
         {Kind::Field,
          "Hold",
          {holdText(record.hold)},
          record.hold == TierHold::None ? Tone::Dim : Tone::Attention}});
}

void addBudgets(Report& report, const World& world) {
    const auto [real, dummy, far] = world.tierCounts();
    const auto unlimited = [](const char* label, int count) {
        return ReportLine{Kind::Field, label, {fmt::format("{}, with no budget", count)}};
    };
    const bool budgeted = world.lod.choice == TierChoice::Auto;
    report.push_back(budgeted ? budgetLine("Real", real, world.lod.tuning.realBudget)
                              : unlimited("Real", real));
    report.push_back(budgeted ? budgetLine("Dummy", dummy, world.lod.tuning.dummyBudget)
                              : unlimited("Dummy", dummy));
    report.push_back(unlimited("Far", far));
}

void addFocus(Report& report, const Moment& moment) {
    const LodState& lod = moment.world->lod;
    const auto ring = [&](float within) {
        return fmt::format("Enters at {}, leaves at {}", metres(within),
                           metres(within + lod.tuning.hysteresis));
    };
    report.push_back({Kind::Heading,
                      "Focus",
                      {lod.focus.follows ? "Follows " + moment.assets->nameOf(lod.focus.follows) : "Fixed"}});
    report.push_back({Kind::Field,
                      "Position",
                      {fmt::format("x {}, y {}", metres(lod.focus.at.x), metres(lod.focus.at.y))}});
    if (lod.choice == TierChoice::Auto) {
        report.push_back({Kind::Field, "Real ring", {ring(lod.tuning.realWithin)}});
        report.push_back({Kind::Field, "Dummy ring", {ring(lod.tuning.dummyWithin)}});
    } else {
        report.push_back({Kind::Field, "Rings", {"None: every tier is set to " + keyOf(lod.choice)}});
    }
}

}  // namespace backlot::ui
