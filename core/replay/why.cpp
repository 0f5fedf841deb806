#include "core/replay/why.h"

#include "core/driving/traffic/occupants.h"
#include "core/world/task_list.h"

#include <fmt/core.h>

namespace backlot {
namespace {

class Inquiry {
public:
    Inquiry(const Assets& assets, const World& world) : assets_(assets), world_(world) {}

    void add(EntityId entity, const Because& because) {
        const auto nameOf = [&](EntityId id) { return assets_.nameOf(id); };
        chain.links.push_back(
            {entity, because, fmt::format("{} {}", nameOf(entity), phraseOf(because, nameOf))});
    }

    /// Adds what an entity does, then what its culprit does, and so on.
    void follow(EntityId entity) {
        std::map<EntityId, std::size_t> seen;
        while (entity) {
            if (const auto [before, isNew] = seen.emplace(entity, chain.links.size()); !isNew) {
                // A unit that steps aside is not waiting, so nothing is locked.
                const bool clears = std::ranges::any_of(
                    std::span(chain.links).subspan(before->second),
                    [](const WhyLink& link) { return link.because.reason == Why::UnitGivesWay; });
                chain.cycleFrom = clears ? std::nullopt : std::optional(before->second);
                return;
            }
            const Because because = reasonOf(assets_, world_, entity);
            chain.links.push_back({entity, because, statusOf(assets_, world_, entity)});
            entity = lookFurther(entity, because);
        }
    }

    void askTier(const Vehicle& vehicle) {
        constexpr std::array kHolds{Why::None, Why::HeldOffLane, Why::HeldByBudget, Why::HeldByChangeLimit,
                                    Why::HeldInJunction};
        const LodRecord& record = world_.lod.records[world_.slotOf(vehicle)];
        if (record.hold != TierHold::None) {
            add(vehicle.id, {kHolds.at(static_cast<std::size_t>(record.hold)),
                             {},
                             0,
                             static_cast<double>(world_.lod.tuning.changesPerFrame)});
        }
        add(vehicle.id, record.cause);
        chain.links.back().text +=
            fmt::format(" (at {})", formatNumber(secondsOf(record.since), Unit::Seconds));
        follow(culpritOf(record.cause));
    }

    void askSeam(const Vehicle& vehicle) {
        const RealVehicle* real = world_.realOf(vehicle);
        if (!real) {
            add(vehicle.id, Why::HasNoSeam);
            askTier(vehicle);
            return;
        }
        add(vehicle.id, real->seam.reason());
        if (real->seam.reason() == Why::RequestLacksSource) {
            follow(vehicle.id);
        } else if (const Because stale = real->seam.snapshot.staleCopy()) {
            add(vehicle.id, stale);
        }
    }

    WhyChain chain;

private:
    /// Some reasons name a junction or a vehicle's doors, and the cause lies beyond those.
    EntityId lookFurther(EntityId entity, const Because& because) {
        const Vehicle* vehicle = world_.findVehicle(entity);
        const LaneIndex turn = vehicle ? world_.driving.thoughts[world_.slotOf(*vehicle)].turn : kNoLane;
        if (because.reason == Why::ExitFull && turn != kNoLane) {
            return fillerOfExit(entity, turn);
        }
        if ((because.reason == Why::RedLight || because.reason == Why::AmberLight) && turn != kNoLane) {
            addSignal(assets_.map.lanes[turn]);
        }
        const Ped* ped = world_.people.find(entity);
        if (ped && (because.reason == Why::NoDoorToSeat || because.reason == Why::AllDoorsBlocked)) {
            const auto* door = std::ranges::find_if(ped->doors, [](const DoorVerdict& verdict) {
                return verdict.isRejected() && verdict.because.reason != Why::DoorLeadsNowhere;
            });
            if (door != ped->doors.end()) {
                add(entity, door->because);
                return culpritOf(door->because);
            }
        }
        return culpritOf(because);
    }

    void addSignal(const Lane& turn) {
        constexpr Frame kLongestWait = 3600 * kFramesPerSecond;
        const Junction& junction = assets_.map.junctions[turn.junction];
        for (Frame wait = 0; !junction.phases.empty() && wait < kLongestWait; ++wait) {
            if (junction.signalAt(turn.signalGroup, world_.frame + wait) == Signal::Green) {
                add(EntityId(EntityKind::Junction, 0, turn.junction), {Why::SignalPlan, {}, secondsOf(wait)});
                return;
            }
        }
    }

    /// The end of the queue beyond a turn, or else whoever has been promised the room there.
    EntityId fillerOfExit(EntityId waiter, LaneIndex turn) {
        const Map& map = assets_.map;
        const LaneIndex exit = map.lanes[turn].firstNext;
        LaneIndex lane = exit;
        for (std::size_t hops = 0; hops < Route::kWindow; ++hops) {
            const Occupant* last = nullptr;
            for (const Occupant& one : occupants()) {
                last = one.lane == lane && one.id != waiter && (!last || one.tail < last->tail) ? &one : last;
            }
            if (last) {
                return last->id;
            }
            if (map.lanes[lane].nextCount != 1 || map.lanes[map.lanes[lane].firstNext].needsLease) {
                break;
            }
            lane = map.lanes[lane].firstNext;
        }
        const auto holder = std::ranges::find_if(world_.driving.leases, [&](const Lease& lease) {
            return lease.owner != waiter && map.lanes[lease.turn].firstNext == exit;
        });
        if (holder != world_.driving.leases.end()) {
            return holder->owner;
        }
        // A turn round a small ring can lead back to its own lane.
        return exit == map.lanes[turn].from ? waiter : EntityId();
    }

    const std::vector<Occupant>& occupants() {
        const RoadRules rules{assets_.map, *assets_.level, assets_.setup.vehicleTypes, allTasks(),
                              assets_.setup.seed};
        if (occupants_.empty()) {
            // A fleet can write, for the step; this only reads it.
            const Fleet fleet = const_cast<World&>(world_).fleet();
            for (const Vehicle& vehicle : world_.vehicles) {
                if (vehicle.id) {
                    addOccupants(rules, fleet, world_.slotOf(vehicle), false, occupants_);
                }
            }
        }
        return occupants_;
    }

    const Assets& assets_;
    const World& world_;
    std::vector<Occupant> occupants_;
};

}  // namespace

WhyChain whyOf(const Assets& assets, const World& world, EntityId entity, WhyTopic topic) {
    Inquiry inquiry(assets, world);
    const bool hasTier = entity.kind() == EntityKind::Vehicle || entity.kind() == EntityKind::Trailer;
    const Vehicle* vehicle = hasTier ? world.findVehicle(entity.as(EntityKind::Vehicle)) : nullptr;
    if (vehicle && topic == WhyTopic::Tier) {
        inquiry.askTier(*vehicle);
    } else if (vehicle && topic == WhyTopic::Seam) {
        inquiry.askSeam(*vehicle);
    } else {
        inquiry.follow(entity);
    }
    return std::move(inquiry.chain);
}

std::string cycleText(const Assets& assets, const WhyChain& chain) {
    if (!chain.cycleFrom) {
        return {};
    }
    std::string names;
    for (std::size_t i = *chain.cycleFrom; i < chain.links.size(); ++i) {
        names += (names.empty() ? "" : (i + 1 == chain.links.size() ? " and " : ", ")) +
                 assets.nameOf(chain.links[i].entity);
    }
    return names + (*chain.cycleFrom + 1 == chain.links.size() ? " waits for room that it takes up itself"
                                                               : " wait for each other");
}

}  // namespace backlot
