#pragma once

#include "core/replay/recording/recorder.h"
#include "embed/hosted_physics.h"

namespace backlot::embed {

/// A run inside a game. It keeps no history, and goes only forwards.
class HostedRun {
public:
    static Result<HostedRun> load(const std::filesystem::path& file, const backlot_options& options);

    const Assets& assets() const { return *simulation_.assets(); }
    const World& world() const { return world_; }

    Result<> step();
    Result<> order(std::string_view json);
    Result<> startRecording(const std::filesystem::path& file);
    Result<> endRecording();

private:
    explicit HostedRun(Simulation simulation) : simulation_(std::move(simulation)) {}

    Simulation simulation_;
    World world_;
    EventSink events_;  ///< That led to this frame.
    Hash start_ = 0;
    std::vector<Expectation> expectations_;
    std::vector<Command> commands_;  ///< All so far, for a recording that starts late.
    std::shared_ptr<const HostedPhysics> physics_;
    std::optional<Recorder> recorder_;
};

/// Of UTF-8 text, on any system.
std::filesystem::path pathOf(std::string_view text);

}  // namespace backlot::embed
