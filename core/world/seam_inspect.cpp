#include "core/world/seam_inspect.h"

namespace backlot {
namespace {

/// The same keys in every tier, so that a condition or a panel can always name them.
Snapshot unlessSimulated(bool simulated, Snapshot snapshot) {
    for (Entry& entry : snapshot.entries) {
        if (!simulated) {
            entry.value = kNotSimulated;
        }
    }
    return snapshot;
}

Snapshot boundaryOf(const Seam& seam) {
    const Request& request = seam.request;
    Snapshot gaps{"boundary_failure"};
    gaps.add("invalid_handle", !request.hasHandle(), "The request names no valid vehicle");
    gaps.add("missing_source", !request.source, "Nobody owns the controls");
    gaps.add("missing_handling", request.handling == HandlingStatus::Missing, "The vehicle has no handling");
    gaps.add("invalid_handling", request.handling == HandlingStatus::NotReady,
             "It has handling that cannot be driven with");
    gaps.add("preview_not_updated", request.preview.updates == 0, "The preview has never advanced");
    gaps.add("adapter_refused", request.isReady() && seam.answer.verdict != Verdict::Accepted,
             "The request is ready, and the adapter did not accept it");
    gaps.add("write_refused", seam.pending.lastWrite > IntentWrite::Written,
             "The adapter's intent could not be stored");
    gaps.add("missing_intent", !seam.pending.holdsIntent(), "Physics has no intent to read");
    return gaps;
}

Snapshot summaryOf(const Seam& seam) {
    Snapshot summary{"integration_summary"};
    summary.add("summary", Keyword{keyOf(seam.snapshot.summary)},
                "Whether the request is ready, and whether physics has an intent");
    summary.add("cause", Keyword{keyOf(seam.reason())}, "Why the summary is what it is");
    summary.add("ready", seam.request.isReady(),
                "The request has a handle, a source, ready handling and an updated preview");
    summary.addFields(seam.answer);
    summary.addFields(Request::kType, &seam.request, "request_");
    return summary;
}

Snapshot pendingOf(const Seam& seam) {
    Snapshot pending{"pending_intent"};
    pending.add("has_intent", seam.pending.holdsIntent(), "Physics has an intent to read");
    pending.addFields(seam.pending);
    return pending;
}

}  // namespace

Snapshot inspectTiers(const World& world) {
    const std::array<int, 3> counts = world.tierCounts();
    Snapshot tiers{"tiers"};
    for (std::size_t tier = 0; tier < counts.size(); ++tier) {
        tiers.add(keysOf<Tier>()[tier], std::int64_t{counts[tier]}, "Vehicles in this tier");
    }
    std::int64_t pinned = 0;
    for (const RealVehicle& real : world.physics.reals) {
        pinned += world.lod.records[real.slot].pin != Pin::None ? 1 : 0;
    }
    const bool budgeted = world.lod.choice == TierChoice::Auto;
    tiers.add("pinned", pinned, "Vehicles that are real wherever they are");
    tiers.add("overrun", std::int64_t{budgeted ? std::max(0, counts[0] - world.lod.tuning.realBudget) : 0},
              "Real vehicles beyond the budget");
    tiers.add("choice", Keyword{keyOf(world.lod.choice)},
              "The tier of every unpinned vehicle, unless distance decides");
    tiers.add("adapter", Keyword{keyOf(world.physics.adapter)}, "What moves real vehicles");
    tiers.addFields(Focus::kType, &world.lod.focus, "focus_");
    tiers.addFields(world.lod.tuning);
    return tiers;
}

Snapshot inspectLod(const Assets& assets, const World& world, const Vehicle& vehicle) {
    const std::uint32_t slot = world.slotOf(vehicle);
    const LodRecord& record = world.lod.records[slot];
    const Thought& thought = world.driving.thoughts[slot];
    Snapshot lod{"lod"};
    lod.add("tier", Keyword{keyOf(vehicle.tier)},
            "Real is a rigid body; a dummy moves by the preview; a far one also thinks seldom");
    lod.add("since", std::int64_t{record.since}, Unit::Frame, "When it entered that tier");
    lod.add("reason", Keyword{keyOf(record.cause.reason)}, "Why it did");
    lod.add("cause", phraseOf(record.cause, [&](EntityId id) { return assets.nameOf(id); }),
            "The same in words");
    lod.add("speed_before", record.speedBefore, Unit::MetresPerSecond,
            "Of its front axle, before that change");
    lod.add("speed_after", record.speedAfter, Unit::MetresPerSecond, "Of its front axle, after that change");
    lod.add("distance", glm::distance(Vec2(vehicle.position), world.lod.focus.at), Unit::Metres,
            "From the focus");
    lod.add("pin", Keyword{keyOf(record.pin)}, "What keeps it real wherever it is");
    lod.add("hold", Keyword{keyOf(record.hold)}, "Why it is not in the tier that its distance asks for");
    lod.add("thought_at", vehicle.tasks >= 0 ? Value(std::int64_t{thought.at}) : Value(), Unit::Frame,
            "When its driver last thought");
    const bool limited = vehicle.tier == Tier::Far && thought.grant < Thought::kAnywhere;
    lod.add("grant", limited ? Value(thought.grant - vehicle.preview.distance) : Value(), Unit::Metres,
            "How much further a far vehicle may go before it thinks again");
    return lod;
}

Snapshot inspectBody(const World& world, const Body* simulated) {
    const Body body = simulated ? *simulated : Body();
    const auto degrees = [](float sine) { return toDegrees(std::asin(std::clamp(sine, -1.0F, 1.0F))); };
    Snapshot snapshot{"body"};
    snapshot.add("speed", body.speed(), Unit::MetresPerSecond, "Along its length");
    snapshot.add("side_speed", glm::dot(body.velocity, body.axes[1]), Unit::MetresPerSecond,
                 "Of its centre, to the left");
    snapshot.add("yaw_rate", toDegrees(body.spin.z), Unit::Degrees, "How far it turns left in a second");
    snapshot.add("pitch", degrees(body.axes[0].z), Unit::Degrees, "Positive with the nose up");
    snapshot.add("roll", degrees(body.axes[1].z), Unit::Degrees, "Positive with the left side up");
    snapshot.add("contacts",
                 std::int64_t{std::ranges::count_if(world.physics.contacts,
                                                    [&](const Contact& contact) {
                                                        return contact.first == body.id ||
                                                               contact.second == body.id;
                                                    })},
                 "Things that it pushed on in the latest step");
    constexpr std::array kWheels{"front_left_", "front_right_", "rear_left_", "rear_right_"};
    for (std::size_t wheel = body.towedBy ? 2 : 0; wheel < kWheels.size(); ++wheel) {
        snapshot.addFields(Wheel::kType, &body.wheels[wheel], kWheels[wheel]);
    }
    return unlessSimulated(simulated != nullptr, std::move(snapshot));
}

void addSeamSnapshots(const World& world, const Vehicle& vehicle, std::vector<Snapshot>& snapshots) {
    const RealVehicle* real = world.realOf(vehicle);
    const Seam seam = real ? real->seam : Seam();
    snapshots.push_back(inspectBody(world, real ? &real->body : nullptr));
    for (const Snapshot& snapshot :
         {boundaryOf(seam), summaryOf(seam), pendingOf(seam), snapshotOf("pre_render", seam.snapshot)}) {
        snapshots.push_back(unlessSimulated(real != nullptr, snapshot));
    }
}

}  // namespace backlot
