#include "core/editing/footing.h"
#include "core/editing/problems/rules.h"
#include "core/world/simulation.h"

namespace backlot::edit {
namespace {

/// Where a later order starts from, or a target that moves will be, is known only once the scene runs.
std::map<EntityId, Command> firstDrives(const Assets& assets) {
    std::map<EntityId, Command> drives;
    std::set<std::string_view> ordered;
    for (const Command& order : assets.setup.script) {
        const bool isFirst = ordered.insert(order.actor).second;
        const EntityId actor = assets.idOf(order.actor).value_or(EntityId());
        if (isFirst && order.action == Action::GoTo && std::holds_alternative<Place>(order.target) &&
            actor.kind() == EntityKind::Vehicle && actor.source() == kPlacedVehicles) {
            drives.emplace(actor, order);
        }
    }
    return drives;
}

/// The map and the placed vehicles, with nothing else to step and nothing but these orders, given at once.
std::shared_ptr<const Assets> rehearsalOf(Assets assets, const std::map<EntityId, Command>& drives) {
    Setup& setup = assets.setup;
    setup.trafficCount = 0;
    setup.crowds.clear();
    setup.focus = {};
    setup.streaming = {};
    setup.script.clear();
    for (const auto& [vehicle, order] : drives) {
        setup.script.emplace_back(order).frame = 0;
    }
    return std::make_shared<const Assets>(std::move(assets));
}

bool isAboutTheWay(Why why) {
    return why == Why::TargetUnreachable || why == Why::TargetCutOff || why == Why::TargetOffRoad ||
           why == Why::NoWayToRoad;
}

}  // namespace

// The drivers themselves are asked, so that the list cannot disagree with the run.
Problems findUnreachableDrives(const Survey& survey) {
    std::map<EntityId, Command> drives = firstDrives(survey.assets);
    if (drives.empty()) {
        return {};
    }
    auto simulation = Simulation::create(rehearsalOf(survey.assets, drives), {.threads = 1});
    EventSink events;
    Progress unseen;
    auto world = simulation.and_then([&](Simulation& one) { return one.start(events, unseen); });
    Problems problems;
    while (world && world->frame < kFramesPerSecond && !survey.progress.cancelled()) {
        simulation->step(*world, {}, events);
        for (const Event& event : events.events()) {
            const auto drive = drives.find(event.who);
            if (drive == drives.end() || !isAboutTheWay(event.because.reason)) {
                continue;
            }
            const ItemRef vehicle{ItemKind::Vehicle, drive->second.actor};
            const Place& goal = std::get<Place>(drive->second.target);
            const auto nameOf = [&](EntityId other) { return survey.assets.nameOf(other); };
            problems.push_back({"unreachable_goal",
                                Severity::Warning,
                                {goal.at, goal.z.value_or(0)},
                                describe(vehicle) + " " + phraseOf(event.because, nameOf),
                                {vehicle}});
            drives.erase(drive);
        }
    }
    return problems;
}

}  // namespace backlot::edit
