#pragma once

#include "core/scene/scene.h"
#include "core/world/inspect.h"
#include "core/world/traffic_watch.h"

#include <filesystem>

namespace backlot::test {

// These throw, and so fail the test, if the scene is refused.

template <class T>
T orThrow(Result<T> result) {
    return result ? std::move(*result) : throw std::runtime_error(result.error().text());
}

Scene sceneIn(const std::filesystem::path& file);
/// Of a scene file with these keys.
Setup setupWith(std::string_view keys);
Setup setupOf(const std::filesystem::path& file);
std::shared_ptr<const Assets> compiled(Setup setup);

/// A run that goes forwards only, keeps its events and watches its vehicles.
class Play {
public:
    explicit Play(std::shared_ptr<const Assets> shared, const EngineOptions& options = {.threads = 1});
    explicit Play(Setup setup) : Play(compiled(std::move(setup))) {}
    explicit Play(std::string_view keys) : Play(setupWith(keys)) {}

    void step(std::span<const Command> commands = {});
    void order(const Command& command) { step({&command, 1}); }
    void run(double seconds);
    /// Steps until a condition holds; false if it does not within the time.
    bool runUntil(std::string_view condition, double seconds);

    bool holds(std::string_view condition) const;
    /// Of a path as conditions spell it: "car.controls.brake".
    Value value(std::string_view path) const;
    double number(std::string_view path) const;
    std::optional<Pose> pose(std::string_view name) const;
    std::string status(std::string_view name) const;
    double seconds() const { return secondsOf(world.frame); }

    std::vector<Event> eventsFor(Why reason) const;
    bool reported(Why reason) const { return !eventsFor(reason).empty(); }

    std::shared_ptr<const Assets> assets;
    Simulation simulation;
    World world;
    std::vector<Event> events;
    TrafficWatch watch;

private:
    void collect();

    EventSink sink_;
};

}  // namespace backlot::test
