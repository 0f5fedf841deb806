#include "core/world/simulation.h"

#include "core/crowd/unit_finder.h"
#include "core/driving/driving_system.h"
#include "core/map/level/level_navmesh.h"
#include "core/peds/bystanders.h"
#include "core/peds/ped_system.h"
#include "core/world/crowd_step.h"
#include "core/world/inspect.h"
#include "core/world/lod_manager.h"
#include "core/world/missions_step.h"
#include "core/world/orders.h"
#include "core/world/ped_orders.h"
#include "core/world/physics_step.h"
#include "core/world/placing.h"
#include "core/world/task_list.h"
#include "core/world/tier_change.h"

#include <chrono>

namespace backlot {
namespace {

class Stopwatch {
public:
    explicit Stopwatch(StepProfile& profile) : profile_(profile) { profile_ = {}; }

    /// Charges the time since the last call.
    void charge(Subsystem part) {
        const Clock::time_point before = std::exchange(last_, Clock::now());
        profile_[static_cast<std::size_t>(part)] +=
            std::chrono::duration<float, std::milli>(last_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    StepProfile& profile_;
    Clock::time_point last_ = Clock::now();
};

}  // namespace

struct Simulation::Systems {
    Systems(std::shared_ptr<const Assets> shared, const EngineOptions& options)
        : assets(std::move(shared)), workers(options.threads),
          driving({assets->map, *assets->level, assets->setup.vehicleTypes, allTasks(), assets->setup.seed},
                  assets->setup.trafficCount),
          lod(*assets), physics(*assets, workers) {}

    std::shared_ptr<const Assets> assets;
    Workers workers;
    DrivingSystem driving;
    LodManager lod;
    PhysicsStepper physics;
    std::optional<CrowdStepper> crowds;
    StepProfile profile{};
    EntityId player = assets->idOf(assets->setup.player).value_or(EntityId());

    EntityId vehicleOfPlayer(const World& world) const {
        const std::optional<Pose> pose = player ? poseOf(*assets, world, player) : std::nullopt;
        return pose && pose->seat == kDriverSeat ? pose->vehicle : EntityId();
    }

    void drive(World& world, EventSink& events) {
        const Bystanders bystanders(peopleOf(*assets, world, events));
        std::optional<UnitFinder> units;
        if (!world.vehicles.empty() && world.crowd.size() > 0) {
            units.emplace(world.crowd);
        }
        const Lookout lookout = [&](Vec3 start, Vec2 direction, double length, double halfWidth) {
            const std::optional<Sighting> seen = bystanders.nearestIn(start, direction, length, halfWidth);
            const std::optional<UnitAhead> unit =
                units ? units->nearestIn({start, direction, seen ? seen->distance : length, halfWidth})
                      : std::nullopt;
            return unit ? std::optional(Sighting{unit->unit, unit->distance}) : seen;
        };
        const Locator locate = [&](EntityId id) {
            const std::optional<Pose> pose = poseOf(*assets, world, id);
            return pose ? std::optional(pose->position) : std::nullopt;
        };
        world.driving.streaming.follow(world.lod.focus.at, events.frame());
        driving.step(world.fleet(),
                     {units || !bystanders.empty() ? lookout : Lookout(), locate, player,
                      vehicleOfPlayer(world),
                      [&](const Mission& mission) { return quarryOf(*assets, world, mission); }},
                     workers, events);
    }
};

std::vector<std::string> simdTargets() {
    return crowdSimdTargets();
}

Simulation::Simulation(std::unique_ptr<Systems> systems) : systems_(std::move(systems)) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

Result<Simulation> Simulation::create(std::shared_ptr<const Assets> assets, const EngineOptions& options) {
    auto systems = std::make_unique<Systems>(std::move(assets), options);
    return CrowdStepper::create(*systems->assets, systems->workers, options.simd)
        .map([&](CrowdStepper&& crowds) {
            systems->crowds = std::move(crowds);
            return Simulation(std::move(systems));
        });
}

const std::shared_ptr<const Assets>& Simulation::assets() const {
    return systems_->assets;
}

const Workers& Simulation::workers() const {
    return systems_->workers;
}

const StepProfile& Simulation::profile() const {
    return systems_->profile;
}

std::vector<FlowSample> Simulation::sampleFlow(const World& world, EntityId crowd, const Bounds& bounds,
                                               double spacing) {
    return systems_->crowds->sampleFlow(world, crowd, bounds, spacing);
}

Result<World> Simulation::start(EventSink& events, Progress& progress) {
    const Assets& assets = *systems_->assets;
    const bool hasVehicles = !assets.setup.vehicles.empty() || assets.setup.trafficCount > 0 ||
                             !assets.map.authored.trafficAreas.empty();
    if (hasVehicles && assets.setup.tier <= TierChoice::Real) {
        // Otherwise some step would wait for it. The vehicles then reuse the memory that building it took.
        progress.report("Building the level", 0);
        assets.level->level(systems_->workers);
    }
    progress.report("Placing vehicles", 0);
    World world;
    events.begin(0);
    placeVehicles(*systems_->assets, world, events);
    systems_->driving.populate(world.fleet(), events);
    world.driving.missionTuning = assets.setup.missionTuning;
    world.physics.adapter = systems_->assets->setup.adapter;
    systems_->lod.start(world, events);
    world.driving.streaming.tuning = systems_->assets->setup.streaming;
    world.driving.streaming.follow(world.lod.focus.at, 0);
    systems_->physics.introduce(world, events);
    placePeds(*systems_->assets, world, systems_->workers, events);

    return systems_->crowds->spawn(world, events, progress).map([&] { return std::move(world); });
}

void Simulation::step(World& world, std::span<const Command> commands, EventSink& events) {
    Systems& systems = *systems_;
    Stopwatch watch(systems.profile);
    events.begin(world.frame + 1);
    for (const Command& order :
         std::ranges::equal_range(systems.assets->setup.script, world.frame, {}, &Command::frame)) {
        carryOut(*systems.assets, world, order, *systems.crowds, systems.workers, events);
    }
    for (const Command& command : commands) {
        carryOut(*systems.assets, world, command, *systems.crowds, systems.workers, events);
    }
    dropUnusedBodies(world);
    watch.charge(Subsystem::Orders);
    servePassengers(*systems.assets, world, events);
    preparePeds(peopleOf(*systems.assets, world, events));
    watch.charge(Subsystem::Peds);
    systems.lod.step(world, events);
    watch.charge(Subsystem::Tiers);
    systems.drive(world, events);
    watch.charge(Subsystem::Driving);
    systems.physics.step(world, events);
    watch.charge(Subsystem::Physics);
    for (const std::uint32_t slot : systems.driving.letIn(world.fleet(), events)) {
        systems.lod.admit(world, slot, events);
    }
    systems.physics.introduce(world, events);
    watch.charge(Subsystem::Driving);
    stepPeds(peopleOf(*systems.assets, world, events), *systems.assets->level, systems.workers);
    watch.charge(Subsystem::Peds);
    systems.crowds->step(world, events);
    watch.charge(Subsystem::Crowd);
    ++world.frame;
}

}  // namespace backlot
