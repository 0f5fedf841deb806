#include "core/world/crowd_step.h"

#include "core/crowd/crowd_system.h"
#include "core/world/crowd_scenery.h"

#include <fmt/format.h>

namespace backlot {
namespace {

std::optional<CrowdGoal> goalNamed(const Assets& assets, const World& world, const std::string& name) {
    const std::vector<Building>& buildings = assets.map.authored.buildings;
    const std::optional<EntityId> entity = assets.idOf(name);
    if (const Vehicle* vehicle = entity ? world.findVehicle(*entity) : nullptr) {
        const double length = assets.setup.vehicleTypes[vehicle->type].length;
        return CrowdGoal{.at = vehicle->position, .entity = *entity, .reach = static_cast<float>(length / 2)};
    }
    if (entity && entity->kind() == EntityKind::Crowd) {
        const Outline& area = assets.setup.crowds[entity->serial()].area;
        return CrowdGoal{.at = {area.empty() ? assets.focus : boundsOf(area).centre(), 0}, .entity = *entity};
    }
    if (const auto found = std::ranges::find(buildings, name, &Building::id); found != buildings.end()) {
        return CrowdGoal{.at = {boundsOf(found->outline).centre(), found->floor},
                         .building = static_cast<std::int32_t>(found - buildings.begin())};
    }
    return std::nullopt;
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
    double largestRadius = 0;
    for (const CrowdSetup& crowd : assets.setup.crowds) {
        largestRadius = std::max(largestRadius, crowd.radius);
    }
    return CrowdStepper(
        assets, std::make_unique<CrowdSystem>(assets.map, *assets.level, workers, *kernels, largestRadius));
}

CrowdStepper::CrowdStepper(const Assets& assets, std::unique_ptr<CrowdSystem> system)
    : assets_(&assets), system_(std::move(system)) {}

CrowdStepper::CrowdStepper(CrowdStepper&&) noexcept = default;
CrowdStepper& CrowdStepper::operator=(CrowdStepper&&) noexcept = default;
CrowdStepper::~CrowdStepper() = default;

Result<> CrowdStepper::spawn(World& world, EventSink& events, Progress& progress) {
    std::vector<CrowdPlan> plans;
    for (const CrowdSetup& setup : assets_->setup.crowds) {
        CrowdPlan plan{.setup = &setup, .fallback = assets_->focus};
        if (const auto* place = std::get_if<Place>(&setup.goal)) {
            plan.goal = CrowdGoal{.at = system_->pointOf(*place)};
        } else if (const auto* name = std::get_if<std::string>(&setup.goal)) {
            plan.goal = goalNamed(*assets_, world, *name);
            if (!plan.goal) {
                return failure(fmt::format("crowds[{}].goal", plans.size()),
                               fmt::format("no building, vehicle or crowd has the id \"{}\"", *name));
            }
        }
        plans.push_back(plan);
    }
    return system_->spawn(world.crowd, plans, bodiesIn(*assets_, world), events, progress);
}

void CrowdStepper::step(World& world, EventSink& events) {
    if (world.crowd.size() > 0) {
        system_->step(world.crowd, world.frame, sceneryOf(*assets_, world), events);
    }
}

bool CrowdStepper::carryOut(World& world, EntityId actor, Action action, const Place& target,
                            EventSink& events) {
    if (action == Action::Remove && removeUnits(world.crowd, actor)) {
        events.emit(EventKind::Removed, actor, Why::RemovedByOrder);
        return true;
    }
    const std::optional<std::size_t> row = world.crowd.rowOf(actor);
    if (action != Action::Teleport || !row) {
        return false;
    }
    const double distance = glm::distance(Vec2(world.crowd.positionAt(*row)), target.at);
    if (system_->teleport(world.crowd, *row, system_->pointOf(target), bodiesIn(*assets_, world))) {
        events.emit(EventKind::Order, actor, {Why::Teleported, {}, distance});
    } else {
        events.emit(EventKind::Refusal, actor, Why::NoRoomForUnit);
    }
    return true;
}

}  // namespace backlot
