#include "tests/support/play.h"

#include "core/formats/open.h"
#include "core/scene/condition/condition.h"
#include "core/scene/scene_file.h"
#include "tests/support/scenes.h"

namespace backlot::test {

Setup setupWith(std::string_view keys) {
    return orThrow(readScene(sceneWith(keys))).setup;
}

Scene sceneIn(const std::filesystem::path& file) {
    Progress progress;
    return orThrow(openFile(file, {}, progress));
}

Setup setupOf(const std::filesystem::path& file) {
    return sceneIn(file).setup;
}

std::shared_ptr<const Assets> compiled(Setup setup) {
    Progress progress;
    return orThrow(compileAssets(std::move(setup), Workers(1), progress));
}

Play::Play(std::shared_ptr<const Assets> shared, const EngineOptions& options)
    : assets(std::move(shared)), simulation(orThrow(Simulation::create(assets, options))), watch(*assets) {
    Progress progress;
    world = orThrow(simulation.start(sink_, progress));
    collect();
}

void Play::collect() {
    events.insert(events.end(), sink_.events().begin(), sink_.events().end());
    watch.see(world, sink_.events());
}

void Play::step(std::span<const Command> commands) {
    simulation.step(world, commands, sink_);
    collect();
}

void Play::run(double seconds) {
    for (Frame left = frameAt(seconds); left > 0; --left) {
        step();
    }
}

bool Play::runUntil(std::string_view condition, double seconds) {
    for (Frame left = frameAt(seconds); left > 0 && !holds(condition); --left) {
        step();
    }
    return holds(condition);
}

bool Play::holds(std::string_view condition) const {
    return backlot::holds(orThrow(parseCondition(condition)),
                          [&](const ValuePath& path) { return valueAt(*assets, world, path); });
}

Value Play::value(std::string_view path) const {
    const Condition condition = orThrow(parseCondition(std::string(path) + " == 0"));
    return valueAt(*assets, world, *pathsIn(condition).at(0));
}

double Play::number(std::string_view path) const {
    const Value found = value(path);
    const auto* whole = std::get_if<std::int64_t>(&found);
    return whole ? static_cast<double>(*whole) : std::get<double>(found);
}

std::optional<Pose> Play::pose(std::string_view name) const {
    return poseOf(*assets, world, assets->idOf(name).value());
}

std::string Play::status(std::string_view name) const {
    return statusOf(*assets, world, assets->idOf(name).value());
}

std::vector<Event> Play::eventsFor(Why reason) const {
    std::vector<Event> found;
    std::ranges::copy_if(events, std::back_inserter(found),
                         [&](const Event& event) { return event.because.reason == reason; });
    return found;
}

}  // namespace backlot::test
