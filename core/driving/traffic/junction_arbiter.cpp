#include "core/driving/traffic/junction_arbiter.h"

#include "core/driving/safe_speed.h"
#include "core/driving/traffic/borrowed_lanes.h"
#include "core/driving/traffic/leases.h"
#include "core/driving/traffic/zipping.h"

namespace backlot {

/// One frame's answers.
struct JunctionArbiter::Round {
    JunctionArbiter& arbiter;
    const Surroundings& around;
    Fleet fleet;
    EventSink& events;
    const Map& map = around.rules.map;
    Holders holders{around, fleet, arbiter.turns_, events.frame(), arbiter.holders_};

    Claim claimOf(const JunctionRequest& request) const {
        constexpr std::uint8_t kEqualAtMerge = 1;
        constexpr float kFarTooLong = 80;     // s
        constexpr double kLongRed = 40;       // s
        constexpr double kMissedGreen = 100;  // s
        constexpr float kFastRoad = 20;       // m/s; nobody stops on one to let a car out
        const Lane& turn = map.lanes[request.turn];
        const bool signalled = !map.junctions[turn.junction].phases.empty();
        const float patience = signalled
                                   ? around.tuning.patienceAtSignals
                                   : around.tuning.patience * (turn.speedLimit > kFastRoad ? 3.0F : 1.0F);
        const auto acceleration = static_cast<float>(holders.typeOf(request.slot).acceleration);
        // After a long red it must not miss the green.
        const double stood =
            signalled ? secondsOf(events.frame() - fleet.state.thoughts[request.slot].movedAt) : 0;
        const bool starving = request.ready && (request.waited > kFarTooLong || stood > kMissedGreen);
        const bool urgent =
            request.toLine < 0 || starving ||
            (request.ready && (fleet.state.routes[request.slot].urgentUntil > events.frame() ||
                               fleet.state.routes[request.slot].runsLights));
        return {&request,
                turn.junction,
                turn.merges ? kEqualAtMerge : turn.rightOfWay,
                urgent,
                urgent || (request.ready && (request.waited > patience || stood > kLongRed)),
                starving,
                secondsToCover(request.toLine, request.speed, acceleration, turn.speedLimit)};
    }

    Because checkSigns(const JunctionRequest& request) const {
        constexpr float kAtLine = 1.5F;  // m
        const Lane& turn = map.lanes[request.turn];
        const Junction& junction = map.junctions[turn.junction];
        if (fleet.state.routes[request.slot].runsLights) {
            return {};
        }
        if (const Signal signal = arbiter.signals_.of(turn); signal != Signal::Green) {
            return {signal == Signal::Red ? Why::RedLight : Why::AmberLight, junctionId(turn.junction),
                    request.toLine};
        }
        if (junction.control == Control::AllWayStop &&
            (request.speed >= kStanding || request.toLine > kAtLine)) {
            return {Why::StopSign, junctionId(turn.junction), request.toLine};
        }
        return {};
    }

    Because checkRightOfWay(const Claim& claim) const {
        constexpr float kSpareSeconds = 1.5F;
        const JunctionRequest& request = *claim.request;
        const VehicleType& type = holders.typeOf(request.slot);
        const Lane& turn = map.lanes[request.turn];
        for (const Claim& earlier : arbiter.pending_) {
            const JunctionRequest& other = *earlier.request;
            const float clear = holders.clearAt(request.turn, type, other.turn, holders.typeOf(other.slot));
            if (clear < Junction::kNoConflict / 2 || holders.follows(request.turn, other.turn) ||
                (earlier.onlyFor != kNoLane && earlier.onlyFor != request.turn) ||
                (canZip(map, request.turn, type, other.turn, holders.typeOf(other.slot)) &&
                 ((turn.merges && !earlier.starving) ||
                  (!earlier.overdue && fitsAheadOf(around, request, other))))) {
                continue;
            }
            if (earlier.overdue || (earlier.rightOfWay == claim.rightOfWay && other.ready)) {
                return {Why::WaitsItsTurn, other.who, other.waited};
            }
            const float needed =
                kSpareSeconds + secondsToCover(request.toLine + clear, request.speed,
                                               static_cast<float>(type.acceleration),
                                               std::sqrt(turn.speedSquaredAt(turn.length / 2)));
            if (earlier.rightOfWay > claim.rightOfWay && earlier.seconds < needed) {
                return {Why::GivesWay, other.who, earlier.seconds, needed};
            }
        }
        return {};
    }

    void grant(const JunctionRequest& request) {
        Route& route = fleet.state.routes[request.slot];
        if (std::exchange(route.pushesOn, false) && holders.checkExit(request, 0)) {
            events.emit(EventKind::Notice, request.who,
                        {Why::PushesOn, junctionId(map.lanes[request.turn].junction)});
        }
        holders.add({request.who, request.lineAt, request.slot, request.turn, events.frame()});
        route.leasedLine = request.lineAt;

        fleet.state.thoughts[request.slot].next = 0;
        route.answer = {Why::MayEnter, junctionId(map.lanes[request.turn].junction)};
    }

    /// One that was put down or pushed beyond the line is past signs and right of way. If it moves, the
    /// others must know of it whatever they hold.
    void answerOverLine(const Claim& claim) {
        const JunctionRequest& request = *claim.request;
        const Because taken = holders.checkLeases(request);
        if (request.speed < kStanding && taken.reason != Why::None) {
            fleet.state.routes[request.slot].answer = taken;
            arbiter.pending_.push_back(claim);
            return;
        }
        const bool refused = taken.reason != Why::None || checkSigns(request).reason != Why::None;
        if (refused && request.speed >= kStanding && !isKnocked(fleet, request.slot) &&
            fleet.state.routes[request.slot].previous != kNoLane) {
            events.emit(EventKind::Violation, request.who,
                        {Why::RanStopLine, junctionId(claim.junction), request.speed});
        }
        grant(request);
    }

    /// A wide junction can take most of a green to empty, so its path is kept clear for one that has missed
    /// one.
    void prepareForGreen(const Claim& claim) {
        arbiter.starved_.push_back(claim);  // Others must not fill its exit before then.
        const auto isGreenIn = [&](int seconds) {
            return map.junctions[claim.junction].signalAt(map.lanes[claim.request->turn].signalGroup,
                                                          events.frame() + seconds * kFramesPerSecond) ==
                   Signal::Green;
        };
        if (claim.starving && std::ranges::any_of(std::array{4, 8, 12}, isGreenIn) &&
            !holders.checkExit(*claim.request, 0)) {
            arbiter.pending_.push_back(claim);
        }
    }

    /// For an overdue claim whose path is taken by one that stands. Its room is kept, or that would be gone
    /// each time that its path is clear. In the end nobody may join the one that stands, whom they cannot
    /// hold up.
    void keepPlace(Claim claim, LaneIndex blocked) {
        arbiter.starved_.push_back(claim);
        if (blocked != kNoLane && claim.request->waited > 2 * around.tuning.patience) {
            claim.onlyFor = blocked;
            arbiter.pending_.push_back(claim);
        }
    }

    /// Room on an exit goes to whoever has run out of patience for it, or a bus would never find enough.
    Because checkRoom(const Claim& claim) {
        const JunctionRequest& request = *claim.request;
        const Lane& turn = map.lanes[request.turn];
        const Route& route = fleet.state.routes[request.slot];
        if (route.pushesOn && route.urgentUntil > events.frame()) {
            return {};
        }
        if (const Because full = holders.checkExit(request, 0)) {
            // A ring that often waited for its entries would lock.
            const bool entersRing = map.authored.roads[map.lanes[turn.firstNext].road].roundabout &&
                                    !map.authored.roads[map.lanes[turn.from].road].roundabout;
            if (claim.overdue && (!entersRing || request.waited > 2 * around.tuning.patience)) {
                arbiter.starved_.push_back(claim);
            }
            return full;
        }
        for (const Claim& earlier : arbiter.starved_) {
            const Lane& theirs = map.lanes[earlier.request->turn];
            // Of two that starve, the one with the green takes the room, since the other may not be able to.
            const bool outlasts = claim.starving && arbiter.signals_.of(theirs) != Signal::Green;
            if (theirs.firstNext == turn.firstNext && !outlasts && (!claim.urgent || earlier.urgent) &&
                holders.checkExit(request, holders.queueLengthOf(earlier.request->slot))) {
                return {Why::WaitsItsTurn, earlier.request->who, earlier.request->waited};
            }
        }
        return {};
    }

    /// Most requests concern nobody else: those at a red light, and warnings where nobody is ready to go.
    void gatherClaims(std::span<const JunctionRequest> requests, std::span<const std::uint32_t> gaveUp) {
        arbiter.claims_.clear();
        arbiter.contested_.assign(map.junctions.size(), 0);
        for (std::size_t i = 0; i < requests.size(); ++i) {
            constexpr std::size_t kLead = 8;  // requests, whose turns lie anywhere in memory
            const JunctionRequest& request = requests[i];
            const JunctionRequest& later = requests[std::min(i + kLead, requests.size() - 1)];
            __builtin_prefetch(&map.lanes[later.turn]);
            __builtin_prefetch(&fleet.state.routes[later.slot].answer);
            __builtin_prefetch(&fleet.state.routes[later.slot].runsLights);
            // If it has just given up an earlier lease, it must ask for that one first.
            if (!request.ready || std::ranges::binary_search(gaveUp, request.slot)) {
                continue;
            }
            if (arbiter.signals_.of(map.lanes[request.turn]) != Signal::Green && request.toLine >= 0 &&
                !hasLostGreen(request) && !fleet.state.routes[request.slot].runsLights) {
                fleet.state.routes[request.slot].answer = checkSigns(request);
            } else {
                arbiter.contested_[arbiter.claims_.emplace_back(claimOf(request)).junction] = 1;
            }
        }
        for (const JunctionRequest& request : requests) {
            if (!request.ready && arbiter.contested_[arbiter.turns_.junctionOf(request.turn)] != 0 &&
                arbiter.signals_.of(map.lanes[request.turn]) == Signal::Green &&
                !std::ranges::binary_search(gaveUp, request.slot)) {
                arbiter.claims_.push_back(claimOf(request));
            }
        }
    }

    bool hasLostGreen(const JunctionRequest& request) const {
        return request.waited > 2 * around.tuning.patienceAtSignals;
    }

    void answer(const Claim& claim) {
        const JunctionRequest& request = *claim.request;
        Because refusal = checkSigns(request);
        if (refusal && request.ready && hasLostGreen(request)) {
            prepareForGreen(claim);
        }
        if (refusal.reason == Why::None && (request.ready || claim.rightOfWay > 0)) {
            refusal = checkRoom(claim);
        }
        // Others respect only a claim that time alone will satisfy. Whoever stands in its way may be waiting
        // for them.
        bool respected = refusal.reason == Why::None;
        if (respected && request.ready && holders.typeOf(request.slot).size == SizeClass::Large) {
            const Intruder intruder = checkBorrowedLanes(around, request.turn, holders.typeOf(request.slot));
            refusal = intruder.because;
            // A stream leaves no gap so long unless it is made to.
            respected = !refusal || (claim.starving && !intruder.anyStands);
        }
        LaneIndex blocked = kNoLane;
        if (refusal.reason == Why::None && request.ready) {
            refusal = holders.checkLeases(request);
            blocked = refusal ? holders.turnBlockedBy(refusal.other, claim.junction) : kNoLane;
            respected = blocked == kNoLane;
            refusal = refusal.reason == Why::None ? checkRightOfWay(claim) : refusal;
        }
        if (request.ready && refusal.reason == Why::None) {
            grant(request);
            return;
        }
        fleet.state.routes[request.slot].answer = request.ready ? refusal : Because();
        if (respected && refusal.reason != Why::GivesWay) {
            arbiter.pending_.push_back(claim);
        } else if (refusal.reason == Why::PathTaken && claim.overdue &&
                   fleet.state.routes[request.slot].urgentUntil <= events.frame()) {
            keepPlace(claim, blocked);
        }
    }
};

void JunctionArbiter::settle(const Surroundings& around, Fleet fleet,
                             std::span<const JunctionRequest> requests, EventSink& events) {
    signals_.update(around.rules.map, events.frame());
    const std::vector<std::uint32_t> gaveUp = expireLeases(around, signals_, fleet, events);
    Round round{*this, around, fleet, events};
    round.gatherClaims(requests, gaveUp);
    // The order is total, and a claim yields only to earlier ones, so no ring of claims can wait on itself.
    const auto rank = [](const Claim& claim) {
        return std::tuple(!claim.urgent, !claim.overdue, claim.overdue ? 0 : -claim.rightOfWay,
                          -claim.request->waited, claim.seconds, claim.request->who);
    };
    std::ranges::sort(claims_, [&](const Claim& a, const Claim& b) {
        return a.junction != b.junction ? a.junction < b.junction : rank(a) < rank(b);
    });
    for (std::size_t i = 0; i < claims_.size(); ++i) {
        if (i == 0 || claims_[i].junction != claims_[i - 1].junction) {
            pending_.clear();
            starved_.clear();
        }
        if (claims_[i].request->toLine < 0) {
            round.answerOverLine(claims_[i]);
        } else {
            round.answer(claims_[i]);
        }
    }
}

}  // namespace backlot
