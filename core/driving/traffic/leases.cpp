#include "core/driving/traffic/leases.h"

#include "core/driving/safe_speed.h"

namespace backlot {
namespace {

enum class Standing : std::uint8_t { Needed, RunsRed, Spent, Void };

Standing standingOf(const Surroundings& around, const SignalBoard& signals, Fleet fleet, const Lease& lease,
                    Frame now) {
    constexpr double kMargin = 0.35;  // m short of the line that a late stop must leave
    const Vehicle& owner = fleet.vehicles[lease.slot];
    if (owner.id != lease.owner || !fleet.state.routes[lease.slot].mayCross(lease.lineAt)) {
        return Standing::Void;
    }
    const Map& map = around.rules.map;
    const Lane& turn = map.lanes[lease.turn];
    const VehicleType& type = around.rules.types[owner.type];
    const double progress = owner.preview.distance - lease.lineAt;
    const double toLine = -progress - type.overhang;
    if (toLine + owner.preview.speed * kFrameSeconds <= 0) {
        const bool needed = progress < std::max<double>(turn.clearOfAll[static_cast<std::size_t>(type.size)] +
                                                            type.towedLength,
                                                        turn.length + type.tail());
        return needed ? Standing::Needed : Standing::Spent;
    }
    const Signal signal = fleet.state.routes[lease.slot].runsLights ? Signal::Green : signals.of(turn);
    if (toLine <= 0 && signal == Signal::Red) {
        return Standing::RunsRed;
    }
    const float braking = around.tuning.hardBraking * brakingShareOf(owner.handling, around.tuning);
    const bool canStop =
        square(owner.preview.speed) / (2 * braking) + owner.preview.speed * kFrameSeconds < toLine - kMargin;
    // One that was let go from the line as the green ended would otherwise lose a whole cycle.
    constexpr Frame kSettingOff = 2 * kFramesPerSecond;
    const bool setsOff =
        signal == Signal::Amber && toLine < 1 && owner.controls.brake == 0 &&
        map.junctions[turn.junction].signalAt(turn.signalGroup, now + kSettingOff) != Signal::Red;
    const bool mayGo =
        (signal == Signal::Green || setsOff) && lease.lineAt <= fleet.state.thoughts[lease.slot].blockedAt;
    return !canStop || mayGo ? Standing::Needed : Standing::Spent;
}

}  // namespace

std::vector<std::uint32_t> expireLeases(const Surroundings& around, const SignalBoard& signals, Fleet fleet,
                                        EventSink& events) {
    constexpr std::size_t kChunk = 1024;
    constexpr std::size_t kLead = 8;  // leases, whose owners and turns lie anywhere in memory
    std::vector<Lease>& leases = fleet.state.leases;
    std::vector<Standing> standings(leases.size());
    around.workers.forChunks(leases.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Lease& later = leases[std::min(i + kLead, end - 1)];
            __builtin_prefetch(&fleet.vehicles[later.slot]);
            __builtin_prefetch(&fleet.vehicles[later.slot].type);
            __builtin_prefetch(&fleet.state.routes[later.slot].leasedLine);
            __builtin_prefetch(&fleet.state.thoughts[later.slot].blockedAt);
            __builtin_prefetch(&around.rules.map.lanes[later.turn]);
            standings[i] = standingOf(around, signals, fleet, leases[i], events.frame());
        }
    });

    // An owner's leases stand in the order of its route, so giving one up gives up all that follow.
    std::vector<std::uint32_t> gaveUp;
    std::vector<bool> hasGivenUp(fleet.vehicles.size());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < leases.size(); ++i) {
        const Lease lease = leases[i];
        const Standing standing = hasGivenUp[lease.slot] ? Standing::Void : standings[i];
        if (standing == Standing::RunsRed && !isKnocked(fleet, lease.slot)) {
            events.emit(EventKind::Violation, lease.owner,
                        {Why::RanRedLight, junctionId(around.rules.map.lanes[lease.turn].junction),
                         fleet.vehicles[lease.slot].preview.speed});
        }
        if (standing <= Standing::RunsRed) {
            leases[kept++] = lease;
        } else if (standing == Standing::Spent &&
                   fleet.vehicles[lease.slot].preview.distance < lease.lineAt) {
            hasGivenUp[gaveUp.emplace_back(lease.slot)] = true;
            fleet.state.thoughts[lease.slot].next = 0;
            // The turns up to here are behind it.
            fleet.state.routes[lease.slot].leasedLine = fleet.vehicles[lease.slot].preview.distance;
        }
    }
    leases.resize(kept);
    for (const Lease& lease : leases) {
        if (hasGivenUp[lease.slot]) {
            double& leasedLine = fleet.state.routes[lease.slot].leasedLine;
            leasedLine = std::max(leasedLine, lease.lineAt);
        }
    }
    std::ranges::sort(gaveUp);
    return gaveUp;
}

}  // namespace backlot
