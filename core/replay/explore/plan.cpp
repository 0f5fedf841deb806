#include "core/replay/explore/plan.h"

#include "core/replay/as_scene.h"
#include "core/replay/explore/poses.h"
#include "core/replay/explore/trial.h"
#include "core/scene/scene_file.h"

#include <fmt/core.h>

namespace backlot::explore {
namespace {

/// A frame on which a ped's intent is open.
struct Chance {
    Frame frame = 0;
    std::string vehicle;
    int seat = 0;
};

Command commandFor(Fault fault, const std::string& ped, const Chance& chance) {
    const auto toPed = [&](Action action, StaleRecord record = Command().record) {
        return Command{.frame = chance.frame, .actor = ped, .action = action, .record = record};
    };
    const auto toVehicle = [&](Action action, std::optional<int> seat = {}, Tier tier = Command().tier) {
        return Command{
            .frame = chance.frame, .actor = chance.vehicle, .action = action, .seat = seat, .tier = tier};
    };
    const std::map<Fault, Command> commands{
        {Fault::Cancel, toPed(Action::Cancel)},
        {Fault::Preempt, toPed(Action::Preempt)},
        {Fault::Lock, toVehicle(Action::Lock)},
        {Fault::BlockDoors, toVehicle(Action::BlockDoor)},
        {Fault::TakeSeat, toVehicle(Action::TakeSeat, chance.seat)},
        {Fault::DriveOff, toVehicle(Action::Cruise)},
        {Fault::RemovePed, toPed(Action::Remove)},
        {Fault::RemoveVehicle, toVehicle(Action::Remove)},
        {Fault::Interrupt, toPed(Action::Interrupt)},
        {Fault::MakeDummy, toVehicle(Action::SetTier, {}, Tier::Dummy)},
        {Fault::MakeFar, toVehicle(Action::SetTier, {}, Tier::Far)},
        {Fault::LateResult, toPed(Action::LateResult)},
        {Fault::StalePed, toPed(Action::MakeStale, StaleRecord::Ped)},
        {Fault::StaleSeat, toPed(Action::MakeStale, StaleRecord::Seat)},
        {Fault::StaleReservation, toPed(Action::MakeStale, StaleRecord::Reservation)}};
    return commands.at(fault);
}

void addTypes(const Setup& setup, std::size_t index, std::vector<Variant>& variants) {
    const VehicleSetup& vehicle = setup.vehicles[index];
    int seats = 1 + static_cast<int>(vehicle.passengers.size());
    for (const Command& order : setup.script) {
        seats = order.vehicle == vehicle.id ? std::max(seats, order.seat.value_or(0) + 1) : seats;
    }
    for (const VehicleType& type : setup.vehicleTypes) {
        if (type.name != vehicle.type && !type.layout.doors.empty() && type.layout.seatCount() >= seats) {
            variants.push_back({"Type of " + vehicle.id, type.name,
                                [index, name = type.name](Setup& own) { own.vehicles[index].type = name; },
                                false});
        }
    }
}

void addSeats(const Setup& setup, std::size_t index, std::vector<Variant>& variants) {
    const Command& order = setup.script[index];
    const auto vehicle = std::ranges::find(setup.vehicles, order.vehicle, &VehicleSetup::id);
    if (order.action != Action::Enter || vehicle == setup.vehicles.end()) {
        return;
    }
    const int seats = setup.typeOf(*vehicle)->layout.seatCount();
    for (int seat = 0; seat < seats; ++seat) {
        if (seat != order.seat.value_or(0)) {
            variants.push_back({fmt::format("Seat of {} at {:.3g} s", order.actor, secondsOf(order.frame)),
                                std::to_string(seat),
                                [index, seat](Setup& own) { own.script[index].seat = seat; }, false});
        }
    }
}

void addPoses(const Assets& assets, std::size_t index, int count, std::vector<Variant>& variants) {
    const std::string& id = assets.setup.vehicles[index].id;
    const bool hasMission = std::ranges::any_of(assets.setup.script, [&](const Command& order) {
        return order.actor == id && isMission(order.action);
    });
    for (int number = 1; hasMission && number <= count; ++number) {
        variants.push_back({"Pose of " + id, std::to_string(number),
                            [index, posed = posedAtRandom(assets, index, number)](Setup& own) {
                                own.vehicles[index] = posed;
                            }});
    }
}

std::vector<Variant> variantsOf(const Assets& assets, const Setup& setup, const Sweep& sweep) {
    std::vector<Variant> variants{{"The scene", "as it is", [](Setup& /*own*/) {}}};
    for (std::uint64_t seed = setup.seed + 1; std::ssize(variants) <= sweep.seeds; ++seed) {
        variants.push_back({"Seed", std::to_string(seed), [seed](Setup& own) { own.seed = seed; }});
    }
    for (const TierChoice tier : {TierChoice::Real, TierChoice::Dummy, TierChoice::Far}) {
        if (tier != setup.tier &&
            (setup.trafficCount > 0 || !setup.vehicles.empty() || !setup.map.trafficAreas.empty())) {
            variants.push_back({"Tier", keyOf(tier), [tier](Setup& own) { own.tier = tier; }, false});
        }
    }
    for (std::size_t i = 0; i < setup.vehicles.size(); ++i) {
        if (std::ranges::any_of(setup.script, [&](const Command& order) {
                return order.actor == setup.vehicles[i].id || order.vehicle == setup.vehicles[i].id;
            })) {
            addTypes(setup, i, variants);
        }
        addPoses(assets, i, sweep.poses, variants);
    }
    for (std::size_t i = 0; i < setup.script.size(); ++i) {
        addSeats(setup, i, variants);
    }
    return variants;
}

/// A frame on which a vehicle's mission has a target.
struct Chase {
    Frame frame = 0;
    std::string target;
};

/// What one run offers to meet with a fault, by the index of the ped or the vehicle.
struct Chances {
    std::vector<std::vector<Chance>> ofPeds;
    std::vector<std::vector<Chase>> ofVehicles;

    void note(const Assets& assets, const World& world, Frame every) {
        for (const Ped& ped : world.people.peds) {
            if (ped.isNamed() && ped.intent.inFlight() && world.frame % every == 0) {
                ofPeds[ped.id.serial()].push_back({world.frame, assets.nameOf(ped.intent.source.vehicle),
                                                   std::max<int>(ped.intent.seat, 0)});
            }
        }
        for (const Mission& mission : world.driving.missions) {
            const bool isPlaced = mission.who.source() == kPlacedVehicles;
            if (isPlaced && mission.quarry && mission.quarry != mission.who && world.frame % every == 0) {
                ofVehicles[mission.who.serial()].push_back(
                    {world.frame,
                     assets.nameOf(mission.target.kind() == EntityKind::Trailer ? mission.quarry
                                                                                : mission.target)});
            }
        }
    }
};

void addFaultRows(Plan& plan, std::size_t variant, const Setup& setup, const Chances& chances) {
    const Variant& own = plan.variants[variant];
    const auto addRow = [&](const std::string& name, Fault fault, const auto& frames, const auto& commandAt) {
        if (frames.empty()) {
            return;
        }
        MatrixRow& row = plan.rows.emplace_back(MatrixRow{name + ": " + toLabel(keyOf(fault)), {}, true});
        row.title += variant > 0 ? fmt::format(" ({} {})", own.axis, own.value) : "";
        for (const auto& chance : frames) {
            row.columns.push_back(std::to_string(chance.frame));
            plan.cases.push_back({variant, fault, name, commandAt(chance)});
        }
    };
    for (std::size_t ped = 0; ped < chances.ofPeds.size(); ++ped) {
        const std::string& name = setup.peds[ped].id;
        for (int number = 1; number < static_cast<int>(Fault::RemoveTarget); ++number) {
            const auto fault = static_cast<Fault>(number);
            addRow(name, fault, chances.ofPeds[ped],
                   [&](const Chance& chance) { return commandFor(fault, name, chance); });
        }
    }
    for (std::size_t vehicle = 0; vehicle < chances.ofVehicles.size(); ++vehicle) {
        addRow(setup.vehicles[vehicle].id, Fault::RemoveTarget, chances.ofVehicles[vehicle],
               [](const Chase& chase) {
                   return Command{.frame = chase.frame, .actor = chase.target, .action = Action::Remove};
               });
    }
}

Result<> addFaults(Plan& plan, std::size_t variant, Frame every, Progress& progress) {
    Result<Trial> trial = compiled(plan.sceneOf(variant)).and_then(Trial::start);
    if (!trial) {
        return failure(locate(plan.scene, trial.error()));
    }
    const Setup& setup = trial->assets().setup;
    Chances chances{std::vector<std::vector<Chance>>(setup.peds.size()),
                    std::vector<std::vector<Chase>>(setup.vehicles.size())};
    const bool hasAny = !setup.peds.empty() || std::ranges::any_of(setup.script, isMission, &Command::action);
    for (const Frame last = hasAny ? frameAt(plan.seconds) : 0; trial->world().frame < last; trial->step()) {
        if (progress.cancelled()) {
            return failure({}, kCancelled);
        }
        chances.note(trial->assets(), trial->world(), every);
    }
    addFaultRows(plan, variant, setup, chances);
    return {};
}

}  // namespace

Scene Plan::sceneOf(std::size_t variant) const {
    Scene changed = scene;
    variants[variant].change(changed.setup);
    if (!variants[variant].keepsExpectations) {
        changed.expectations.clear();
    }
    return changed;
}

Scene Plan::sceneOf(const Case& one) const {
    Scene changed = sceneOf(one.variant);
    if (one.fault != Fault::None) {
        changed.expectations.clear();
        changed.setup.script.push_back(one.command);
    }
    return changed;
}

std::string Plan::titleOf(const Case& one) const {
    std::string variant = variants[one.variant].axis + " " + variants[one.variant].value;
    if (one.fault == Fault::None) {
        return variant;
    }
    return fmt::format("{} for {} at frame {}{}", toLabel(keyOf(one.fault)), one.ped, one.command.frame,
                       one.variant > 0 ? " (" + variant + ")" : "");
}

std::string Plan::identity() const {
    std::string text = sceneText({scene.setup, {}, scene.expectations}) + std::to_string(seconds);
    for (const Case& one : cases) {
        text += titleOf(one);
    }
    return hashText(hashBytes(std::as_bytes(std::span(text))));
}

Result<Plan> makePlan(Scene scene, const Sweep& sweep, Progress& progress) {
    progress.report("Planning", 0);
    const auto assets = compiled(scene);
    if (!assets) {
        return failure(locate(scene, assets.error()));
    }
    Plan plan{.seconds = sweep.seconds.value_or(usualSeconds(scene)),
              .variants = variantsOf(**assets, scene.setup, sweep)};
    plan.scene = std::move(scene);
    for (std::size_t variant = 0; variant < plan.variants.size(); ++variant) {
        const Variant& own = plan.variants[variant];
        if (plan.rows.empty() || plan.rows.back().title != own.axis) {
            plan.rows.push_back({own.axis});
        }
        plan.rows.back().columns.push_back(own.value);
        plan.cases.push_back({variant});
    }
    for (std::size_t variant = 0; variant < (sweep.cross ? plan.variants.size() : 1); ++variant) {
        if (const Result<> added = addFaults(plan, variant, sweep.every, progress); !added) {
            return failure(added.error());
        }
    }
    return plan;
}

}  // namespace backlot::explore
