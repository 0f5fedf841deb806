#include "core/world/crowd_step.h"

#include "core/crowd/crowd_system.h"
#include "core/crowd/sites.h"
#include "core/world/crowd_inspect.h"
#include "core/world/crowd_scenery.h"

#include <fmt/format.h>

namespace backlot {
namespace {

std::optional<CrowdGoal> goalNamed(const Assets& assets, const World& world, const std::string& name) {
    const std::optional<EntityId> entity = assets.idOf(name);
    if (const Vehicle* vehicle = entity ? world.findVehicle(*entity) : nullptr) {
        const double length = assets.setup.vehicleTypes[vehicle->type].length;
        return CrowdGoal{.at = vehicle->position, .entity = *entity, .reach = static_cast<float>(length / 2)};
    }
    if (entity && entity->kind() == EntityKind::Crowd) {
        const Outline& area = assets.setup.crowds[entity->serial()].area;
        const Vec3 start(area.empty() ? assets.focus : boundsOf(area).centre(), 0);
        return CrowdGoal{.at = crowdCentre(world, *entity).value_or(start), .entity = *entity};
    }
    const std::optional<std::int32_t> building = assets.buildingNamed(name);
    return building ? std::optional(crowd::goalAtBuilding(assets.map, *building)) : std::nullopt;
}

}  // namespace

std::vector<std::string> crowdSimdTargets() {
    return crowd::kernelTargets();
}

Result<CrowdStepper> CrowdStepper::create(const Assets& assets, const Workers& workers,
                                          std::string_view simd) {
    const std::optional<crowd::Kernels> kernels = crowd::kernelsFor(simd);
    if (!kernels) {
        return failure("--simd", fmt::format("\"{}\" is no SIMD target of this processor; it has {}", simd,
                                             fmt::join(crowdSimdTargets(), ", ")));
    }
    std::vector<CrowdPlan> plans;
    plans.reserve(assets.setup.crowds.size());
    for (const CrowdSetup& crowd : assets.setup.crowds) {
        plans.push_back({&crowd, assets.setup.unitOf(crowd),
                         crowd.base.empty() ? -1 : assets.buildingNamed(crowd.base).value_or(-1)});
    }
    return CrowdStepper(assets, std::make_unique<CrowdSystem>(assets.map, *assets.level, workers, *kernels,
                                                              std::move(plans)));
}

CrowdStepper::CrowdStepper(const Assets& assets, std::unique_ptr<CrowdSystem> system)
    : assets_(&assets), system_(std::move(system)) {}

CrowdStepper::CrowdStepper(CrowdStepper&&) noexcept = default;
CrowdStepper& CrowdStepper::operator=(CrowdStepper&&) noexcept = default;
CrowdStepper::~CrowdStepper() = default;

std::optional<CrowdGoal> CrowdStepper::goalOf(const World& world, const Target& target) {
    if (const auto* place = std::get_if<Place>(&target)) {
        return CrowdGoal{.at = system_->pointOf(world.crowd, *place)};
    }
    const auto* name = std::get_if<std::string>(&target);
    return name ? goalNamed(*assets_, world, *name) : std::nullopt;
}

Result<> CrowdStepper::spawn(World& world, EventSink& events, Progress& progress) {
    world.crowd.tuning = assets_->setup.crowdTuning;
    crowd::openSites(world.crowd, assets_->map.authored.buildings);
    std::vector<std::optional<CrowdGoal>> goals;
    for (const CrowdSetup& setup : assets_->setup.crowds) {
        goals.push_back(goalOf(world, setup.goal));
        if (const auto* name = std::get_if<std::string>(&setup.goal); name && !goals.back()) {
            return failure(fmt::format("crowds[{}].goal", goals.size() - 1),
                           fmt::format("no building, vehicle or crowd has the id \"{}\"", *name));
        }
    }
    return system_->start(world.crowd, goals, assets_->focus, bodiesIn(*assets_, world), events, progress);
}

void CrowdStepper::step(World& world, EventSink& events) {
    // A wave needs the vehicles that no unit is near yet.
    const bool waveComes = system_->anyWaveAt(world.crowd, world.frame);
    CrowdScenery scenery = sceneryOf(*assets_, world);
    if (waveComes) {
        scenery.vehicles = bodiesIn(*assets_, world).vehicles;
    }
    system_->step(world.crowd, world.frame, std::move(scenery), events);
}

void CrowdStepper::carryOutForBuilding(World& world, const Command& command, EventSink& events) const {
    const auto* name = std::get_if<std::string>(&command.target);
    const std::optional<std::int32_t> building = name ? assets_->buildingNamed(*name) : std::nullopt;
    if (!building) {
        events.emit(EventKind::Refusal, {}, Why::TargetAbsent);
    } else if (command.action == Action::Raise) {
        crowd::raiseBuilding(world.crowd, *building, assets_->map.authored.buildings[*building], events);
    } else {
        crowd::demolishBuilding(world.crowd, *building, events);
    }
}

void CrowdStepper::orderCrowd(World& world, std::uint32_t index, const Command& command, const Place& target,
                              EventSink& events) {
    if (command.action == Action::SendWave) {
        system_->sendWave(world.crowd, index, bodiesIn(*assets_, world), events);
        return;
    }
    Crowd& crowd = world.crowd.crowds[index];
    std::optional<CrowdGoal> goal;
    crowd.because = Why::CrowdHalted;
    if (command.action == Action::GoTo) {
        // What cannot be followed, such as a node or a ped, stands for the point where it is.
        goal = goalOf(world, command.target);
        goal = goal ? goal : goalOf(world, target);
        const Vec3 from = world.crowd.centreOf(index).value_or(crowd.home);
        crowd.because = goal && goal->party()
                            ? Because(Why::CrowdSentTo, goal->party())
                            : Because(Why::CrowdSentToPoint, {}, glm::distance(Vec2(from), target.at));
    }
    crowd::setGoal(world.crowd, index, goal);
    events.emit(EventKind::Order, crowdId(index), crowd.because);
}

std::vector<FlowSample> CrowdStepper::sampleFlow(const World& world, EntityId crowd, const Bounds& bounds,
                                                 double spacing) {
    const bool exists = crowd.kind() == EntityKind::Crowd && crowd.serial() < world.crowd.crowds.size();
    return exists ? system_->sampleFlow(world.crowd, crowd.serial(), bounds, spacing)
                  : std::vector<FlowSample>();
}

bool CrowdStepper::carryOut(World& world, EntityId actor, const Command& command, const Place& target,
                            EventSink& events) {
    const Action action = command.action;
    if (actor.kind() == EntityKind::Crowd && isForCrowd(action)) {
        orderCrowd(world, actor.serial(), command, target, events);
        return true;
    }
    if (action == Action::Remove && removeUnits(world.crowd, actor)) {
        events.emit(EventKind::Removed, actor, Why::RemovedByOrder);
        return true;
    }
    if (action != Action::Teleport) {
        return false;
    }
    const std::vector<std::uint32_t> rows = rowsOf(world.crowd, actor);
    if (rows.empty()) {
        return false;
    }
    const double distance = glm::distance(Vec2(world.crowd.positionAt(rows.front())), target.at);
    if (system_->teleport(world.crowd, rows, system_->pointOf(world.crowd, target),
                          bodiesIn(*assets_, world))) {
        events.emit(EventKind::Order, actor, {Why::Teleported, {}, distance});
    } else {
        events.emit(EventKind::Refusal, actor, Why::NoRoomForUnit);
    }
    return true;
}

}  // namespace backlot
