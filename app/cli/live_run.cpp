#include "app/cli/live_run.h"

#include "app/cli/opening.h"

namespace backlot::cli {

Result<LiveRun> LiveRun::open(Scene& scene, const Arguments& arguments, std::optional<World> saved) {
    Result<Simulation> simulation = compileAssetsOf(scene, arguments).and_then([&](const auto& assets) {
        return Simulation::create(assets, arguments.engine);
    });
    if (!simulation) {
        return failure(locate(scene, simulation.error()));
    }
    EventSink events;
    Progress progress;
    Result<World> world = saved ? std::move(*saved) : simulation->start(events, progress);
    if (!world) {
        return failure(locate(scene, world.error()));
    }
    for (const Event& event : events.events()) {
        warnOfStart(scene, *simulation->assets(), event);
    }
    return LiveRun{std::move(*simulation), std::move(*world), std::move(events)};
}

}  // namespace backlot::cli
