#include "widgets/session/waiting.h"

#include "core/world/cabin_orders.h"
#include "core/world/inspect.h"
#include "core/world/ped_inspect.h"
#include "core/world/vehicle_orders.h"

#include <fmt/core.h>

namespace backlot::ui {
namespace {

bool isFor(const Moment& moment, const Command& command, const Vehicle& vehicle) {
    return moment.assets->idOf(command.actor) == vehicle.id;
}

bool switched(const Moment& moment, const Vehicle& vehicle, bool now, Action on, Action off) {
    for (const Command& command : moment.waiting) {
        if ((command.action == on || command.action == off) && isFor(moment, command, vehicle)) {
            now = command.action == on;
        }
    }
    return now;
}

constexpr std::pair<Action, const char*> kWordings[] = {
    {Action::Cruise, "send {} cruising"},
    {Action::GoTo, "send {} to a point"},
    {Action::Drive, "drive {} by hand"},
    {Action::Release, "give back the wheel of {}"},
    {Action::RemoveDriver, "remove the driver of {}"},
    {Action::SirenOn, "switch on the siren of {}"},
    {Action::SirenOff, "switch off the siren of {}"},
    {Action::Pin, "pin {} to the real tier"},
    {Action::Unpin, "unpin {} from the real tier"},
    {Action::SetHandling, "offer {} new handling"},
    {Action::ClearHandling, "clear the handling of {}"},
    {Action::SeamFault, "inject a fault into the seam of {}"},
    {Action::WalkTo, "send {} walking to a point"},
    {Action::Exit, "have {} get out"},
    {Action::Shuffle, "have {} change seats"},
    {Action::Cancel, "cancel the orders of {}"},
    {Action::Complete, "complete the intent of {}"},
    {Action::Reject, "reject the intent of {}"},
    {Action::Preempt, "pre-empt {} by an event"},
    {Action::LateResult, "hand {} a late result"},
    {Action::MakeStale, "make a record of {} stale"},
    {Action::BlockDoor, "block a door of {}"},
    {Action::UnblockDoor, "unblock a door of {}"},
    {Action::TakeSeat, "put a stranger in {}"},
    {Action::DisableSeat, "take a seat of {} out of use"},
    {Action::EnableSeat, "put a seat of {} back in use"},
    {Action::SetTier, "change the tier of {}"},
    {Action::BoundaryOn, "turn boundary mode on"},
    {Action::BoundaryOff, "turn boundary mode off"},
    {Action::SendWave, "send a wave of {}"},
};

std::optional<Vec3> whereIs(const Moment& moment, EntityId entity) {
    const std::optional<Pose> pose = poseOf(*moment.assets, *moment.world, entity);
    const auto building = static_cast<std::int32_t>(entity.serial());
    if (pose && entity.kind() == EntityKind::Building && moment.world->crowd.stands(building)) {
        return pose->position + Vec3(0, 0, moment.assets->map.authored.buildings[building].height);
    }
    return pose ? std::optional(pose->position) : std::nullopt;
}

}  // namespace

std::string wordsFor(const Command& command) {
    if (command.action == Action::Adapter) {
        return command.adapter == AdapterKind::Bullet ? "use the Bullet adapter"
                                                      : "use the " + keyOf(command.adapter) + " adapter";
    }
    if (command.action == Action::Focus) {
        const auto* followed = std::get_if<std::string>(&command.target);
        return followed ? "have the focus follow " + *followed : "move the focus";
    }
    if (command.action == Action::Tune) {
        return fmt::format("tune {} to {:.3g}", command.term, command.value);
    }
    if (const auto* name = std::get_if<std::string>(&command.target); name && isForBuilding(command.action)) {
        return keyOf(command.action) + ' ' + *name;
    }
    if (const auto* name = std::get_if<std::string>(&command.target);
        name && command.action == Action::GoTo) {
        return fmt::format("send {} to {}", command.actor, *name);
    }
    if (command.action == Action::Enter) {
        return fmt::format("send {} to seat {} of {}", command.actor, command.seat.value_or(0),
                           command.vehicle);
    }
    for (const auto& [action, wording] : kWordings) {
        if (action == command.action) {
            return fmt::format(fmt::runtime(wording), command.actor);
        }
    }
    return keyOf(command.action) + ' ' + command.actor;
}

bool willBePinned(const Moment& moment, const Vehicle& vehicle) {
    const bool pinned = moment.world->lod.records[moment.world->slotOf(vehicle)].pinnedByUser;
    return switched(moment, vehicle, pinned, Action::Pin, Action::Unpin);
}

bool willSoundSiren(const Moment& moment, const Vehicle& vehicle) {
    return switched(moment, vehicle, vehicle.siren, Action::SirenOn, Action::SirenOff);
}

bool willBeLocked(const Moment& moment, const Vehicle& vehicle) {
    const Cabin cabin = comingCabin(moment, vehicle);
    return std::ranges::all_of(moment.assets->setup.vehicleTypes[vehicle.type].layout.doors,
                               [&](const DoorPlan& plan) { return cabin.door(plan.place).locked; });
}

bool willStopAtBoundary(const Moment& moment) {
    bool on = moment.world->people.boundaryMode;
    for (const Command& command : moment.waiting) {
        on = command.action == Action::BoundaryOn || (on && command.action != Action::BoundaryOff);
    }
    return on;
}

Cabin comingCabin(const Moment& moment, const Vehicle& vehicle) {
    Cabin cabin = cabinAsSeen(*moment.assets, *moment.world, vehicle);
    for (const Command& command : moment.waiting) {
        if (isForCabin(command.action) && isFor(moment, command, vehicle)) {
            setSwitches(cabin, command);
        }
    }
    return cabin;
}

Handling comingHandling(const Moment& moment, const Vehicle& vehicle) {
    Handling handling = vehicle.handling;
    for (const Command& command : moment.waiting) {
        if (command.action == Action::ClearHandling && isFor(moment, command, vehicle)) {
            handling = {};
        } else if (command.action == Action::SetHandling && isFor(moment, command, vehicle)) {
            const Handling asked =
                askedHandling(handling, moment.assets->setup.vehicleTypes[vehicle.type], command);
            handling = refusalOf(asked).reason == Why::None ? asked : handling;
        }
    }
    return handling;
}

AdapterKind comingAdapter(const Moment& moment) {
    AdapterKind adapter = moment.world->physics.adapter;
    for (const Command& command : moment.waiting) {
        adapter = command.action == Action::Adapter ? command.adapter : adapter;
    }
    return adapter;
}

Focus comingFocus(const Moment& moment) {
    Focus focus = moment.world->lod.focus;
    for (const Command& command : moment.waiting) {
        if (command.action != Action::Focus) {
            continue;
        }
        if (const auto* place = std::get_if<Place>(&command.target)) {
            focus = {place->at, {}};
        } else if (const auto* name = std::get_if<std::string>(&command.target)) {
            const EntityId followed = moment.assets->idOf(*name).value_or(EntityId());
            const std::optional<Pose> pose = poseOf(*moment.assets, *moment.world, followed);
            focus = pose ? Focus{Vec2(pose->position), followed} : focus;
        }
    }
    return focus;
}

float comingValue(const Moment& moment, const CrowdTerm& term) {
    float value = moment.world->crowd.tuning.*term.member;
    for (const Command& command : moment.waiting) {
        if (command.action == Action::Tune && command.term == term.key()) {
            value = static_cast<float>(command.value);
        }
    }
    return value;
}

bool willStand(const Moment& moment, std::int32_t building) {
    const Site* site = moment.world->crowd.siteOf(building);
    bool stands = !site || site->state == SiteState::Standing || site->state == SiteState::Rising;
    for (const Command& command : moment.waiting) {
        if (isForBuilding(command.action) &&
            command.target == Target(moment.assets->nameOf(buildingId(building)))) {
            stands = command.action == Action::Raise;
        }
    }
    return stands;
}

std::optional<Vec3> comingGoal(const Moment& moment, std::uint32_t crowd) {
    const CrowdState& units = moment.world->crowd;
    std::optional<Vec3> at;
    if (const std::int32_t flow = units.crowds[crowd].flow; flow != kNoFlow) {
        const CrowdGoal& goal = units.flows[flow].goal;
        at = goal.building >= 0 ? whereIs(moment, goal.party()) : goal.at;
    }
    for (const Command& command : moment.waiting) {
        if (command.actor != moment.assets->setup.crowds[crowd].id) {
            continue;
        }
        if (command.action == Action::Stop) {
            at.reset();
        } else if (const auto* place = std::get_if<Place>(&command.target)) {
            at = Vec3(place->at, place->z.value_or(0));
        } else if (const auto* name = std::get_if<std::string>(&command.target)) {
            at = whereIs(moment, moment.assets->idOf(*name).value_or(EntityId()));
        }
    }
    return at;
}

std::string waitingText(const Moment& moment) {
    if (moment.waiting.empty()) {
        return {};
    }
    const std::size_t earlier = moment.waiting.size() - 1;
    return "On the next step: " + wordsFor(moment.waiting.back()) +
           (earlier > 0 ? fmt::format(", and {} more", earlier) : "");
}

}  // namespace backlot::ui
