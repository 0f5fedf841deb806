#include "core/world/mission_report.h"

#include "core/driving/manoeuvres/park.h"
#include "core/driving/missions/mission_board.h"
#include "core/world/inspect.h"
#include "core/world/running.h"

namespace backlot {

const Mission* runningMission(const World& world, const Vehicle& vehicle) {
    const Mission* mission = vehicle.tasks >= 0 ? missionOf(world.driving, world.slotOf(vehicle)) : nullptr;
    return mission != nullptr && mission->tag == world.tasks.stacks[vehicle.tasks].owner.tag ? mission
                                                                                             : nullptr;
}

Snapshot inspectMission(const Mission& mission, const Vehicle& vehicle) {
    const Resolve& resolve = mission.resolve;
    Snapshot snapshot{"mission"};
    snapshot.add("target", mission.target ? Value(mission.target) : Value(),
                 "The entity that its order names");
    snapshot.add("quarry", mission.quarry ? Value(mission.quarry) : Value(),
                 "What stands for that: a seated ped's vehicle, or a trailer's tractor");
    snapshot.add("doing", Keyword{keyOf(resolve.doing.reason)},
                 "The reason of its lowest manoeuvre or tactic");
    snapshot.add("goal",
                 resolve.hasGoal ? Value(std::vector{resolve.goal.x, resolve.goal.y, resolve.goal.z})
                                 : Value(),
                 Unit::Metres, "Where it wants its centre");
    snapshot.add("off_goal",
                 resolve.hasGoal ? Value(glm::distance(Vec2(resolve.goal), Vec2(vehicle.position))) : Value(),
                 Unit::Metres, "How far it is from there, in plan");
    for (const Option& option : std::span(resolve.options).first(resolve.optionCount)) {
        snapshot.add(taskKey(option.task) + "_" + stateKey(option.task, option.state),
                     Keyword{option.chosen ? "chosen" : keyOf(option.because.reason)},
                     "Chosen, or what is against it");
    }
    return snapshot;
}

std::vector<Vec3> courseAhead(const Assets& assets, const World& world, const Vehicle& vehicle) {
    constexpr double kStep = 0.25;  // m
    const auto* park = running<Park>(world, vehicle);
    std::vector<Vec3> points;
    const double length = park != nullptr ? park->course.length() : 0;
    for (int step = 0; park != nullptr && length > 0 && (step - 1) * kStep < length; ++step) {
        points.push_back(park->space + park->course.poseAt(std::min(step * kStep, length))
                                           .body(assets.setup.vehicleTypes[vehicle.type], 0)
                                           .centre);
    }
    return points;
}

}  // namespace backlot
