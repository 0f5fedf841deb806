#include "core/peds/boarding/actions/door_choice.h"

#include "core/peds/boarding/actions/door_room.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/walking/way_finding.h"

namespace backlot {
namespace {

// What a way costs, in metres of walking.
constexpr double kPassingCost = 25;   // Anyone would rather walk round a car than climb across it.
constexpr double kRoadCost = 60;      // for a door that opens into the traffic
constexpr double kShuffleCost = 4;    // for each metre
constexpr double kQueueCost = 3;      // for each who has chosen the door already
constexpr double kWaitingCost = 2.5;  // for a seat that someone has yet to leave

struct InnerWay {
    int via = kNoSeat;
    double cost = kInfinity;
};

/// The cheapest way between a door and a seat, through at most one other.
InnerWay innerWay(const PedContext& ctx, const DoorPlan& door, int seat) {
    const Layout& layout = ctx.layout();
    if (door.leadsTo(seat)) {
        return {seat, layout.passage(kNoSeat, seat, door.place).length()};
    }
    InnerWay best;
    for (int via = 0; via < layout.seatCount(); ++via) {
        if (!door.leadsTo(via) || !layout.linked(via, seat) || !isPassable(ctx, via)) {
            continue;
        }
        const double cost = kPassingCost + layout.passage(kNoSeat, via, door.place).length() +
                            kShuffleCost * layout.passage(via, seat, DoorPlace::None).length() +
                            (occupantOf(ctx, via) ? kWaitingCost : 0);
        best = cost < best.cost ? InnerWay{via, cost} : best;
    }
    return best;
}

/// The others who are on their way in through a door.
int queueAt(const PedContext& ctx, DoorPlace door) {
    return static_cast<int>(std::ranges::count_if(ctx.cabin().seats, [&](const Seat& seat) {
        const Ped* other = seat.reservation.holder && !seat.inPassing
                               ? ctx.people.state.find(seat.reservation.holder)
                               : nullptr;
        return other && other != &ctx.ped && other->isOnFoot() && other->doors[indexOf(door)].isChosen();
    }));
}

class Weighing {
public:
    Weighing(PedContext& ctx, int seat) : ctx_(ctx), seat_(seat) {}

    /// `walkTo` measures the way outside, or gives the reason why there is none.
    template <class WalkTo>
    DoorChoice choose(Why direct, Why passing, WalkTo walkTo) {
        for (const DoorPlan& door : ctx_.layout().doors) {
            const DoorRoom room = roomAt(ctx_, door.place);
            const InnerWay inner = innerWay(ctx_, door, seat_);
            DoorVerdict& verdict = verdicts_[indexOf(door.place)];
            verdict = {room.obstacle, static_cast<float>(room.clearance)};
            if (!verdict.because) {
                verdict.because = inner.via == kNoSeat ? Why::DoorLeadsNowhere : walkTo(door, verdict.walk);
                verdict.because = verdict.because ? verdict.because.withDoor(door.place) : Because();
            }
            const bool intoRoad =
                ctx_.slot.keepsToKerb && door.side() * ctx_.layout().seats[kDriverSeat].y > 0;
            const double cost = costs_[indexOf(door.place)] = (intoRoad ? kRoadCost : 0) + inner.cost +
                                                              verdict.walk +
                                                              kQueueCost * queueAt(ctx_, door.place);
            if (!verdict.because && cost < least_) {
                least_ = cost;
                const Because why = ctx_.about(inner.via == seat_ ? direct : passing, verdict.walk);
                best_ = {door.place, inner.via, why.withDoor(door.place).withSeat(inner.via)};
            }
        }
        record();
        return best_;
    }

private:
    void record() {
        Ped& ped = ctx_.ped;
        for (const DoorPlan& door : ctx_.layout().doors) {
            const std::size_t index = indexOf(door.place);
            Because& because = verdicts_[index].because;
            if (door.place == best_.door) {
                because = best_.because;
            } else if (!because) {
                because = Because(Why::DoorIsFurther, {}, costs_[index], least_).withDoor(door.place);
            } else if (because.reason != ped.doors[index].because.reason &&
                       because.reason != Why::DoorIsLocked &&
                       (because.reason != Why::DoorLeadsNowhere || !best_)) {
                ctx_.note(EventKind::Notice, because);
            }
        }
        ped.doors = verdicts_;
        ped.doorsOf = ctx_.vehicle().id;
    }

    PedContext& ctx_;
    int seat_;
    std::array<DoorVerdict, kDoorPlaces> verdicts_{};
    std::array<double, kDoorPlaces> costs_{};
    DoorChoice best_;
    double least_ = kInfinity;
};

}  // namespace

DoorChoice chooseDoorIn(PedContext& ctx, int seat, DoorSet locked, DoorSet unreached) {
    const auto walkTo = [&](const DoorPlan& door, float& metres) -> Because {
        if ((locked & only(door.place)) != 0) {
            return ctx.about(Why::DoorIsLocked);
        }
        const Footpath way = (unreached & only(door.place)) != 0
                                 ? Footpath()
                                 : wayToDoor(ctx.street, ctx.ped.position, ctx.entryPointOf(door.place));
        metres = static_cast<float>(way.lengthFrom(Vec2(ctx.ped.position)));
        return way.reaches ? Why::None : Why::DoorOutOfReach;
    };
    return Weighing(ctx, seat).choose(Why::DoorChosen, Why::DoorChosenToPass, walkTo);
}

DoorChoice chooseDoorOut(PedContext& ctx) {
    const auto stepOut = [&](const DoorPlan& door, float&) -> Because {
        const Vec3 entry = ctx.entryPointOf(door.place);
        // A vehicle that stands where there is no navmesh must not become a trap.
        const bool drops = !ctx.street.groundNear({Vec2(entry), entry.z}, 1) &&
                           ctx.street.groundNear({Vec2(ctx.vehicle().position), entry.z}, 1);
        return drops ? Why::DoorOutOfReach : Why::None;
    };
    return Weighing(ctx, ctx.ped.posture.from).choose(Why::LeavesByDoor, Why::LeavesByDoor, stepOut);
}

EntityId occupantOf(const PedContext& ctx, int seat) {
    const EntityId occupant = ctx.cabin().seats[seat].occupant;
    return occupant == ctx.ped.id ? EntityId() : occupant;
}

bool isLeaving(const PedContext& ctx, EntityId occupant) {
    const Ped* ped = ctx.people.state.find(occupant);
    return ped && ped->intent.inFlight();
}

bool isPassable(const PedContext& ctx, int seat) {
    const EntityId occupant = occupantOf(ctx, seat);
    return ctx.cabin().isUsable(seat) && (!occupant || isLeaving(ctx, occupant)) &&
           judgeReservation(ctx.cabin(), ctx.ped, seat).status != ReservationStatus::Refused;
}

bool claimPassage(PedContext& ctx, int seat) {
    if (const EntityId occupant = occupantOf(ctx, seat)) {
        ctx.ped.doing = Because(Why::WaitsForOccupant, occupant).withSeat(seat);
        return false;
    }
    const ReservationResult result = reserveSeat(ctx.people, ctx.cabin(), ctx.ped, seat, true);
    const bool waits =
        result.status == ReservationStatus::Waits || result.status == ReservationStatus::Refused;
    ctx.ped.doing = waits ? refusalOf(result) : ctx.ped.doing;
    return !waits;
}

}  // namespace backlot
