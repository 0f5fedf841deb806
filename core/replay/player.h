#pragma once

#include "core/replay/run.h"
#include "core/scene/condition/condition.h"
#include "core/world/simulation.h"

namespace backlot {

class WorldPool;

struct PlayerOptions {
    EngineOptions engine;
    HistoryOptions history;
};

/// For a player that passes through a run once, beside the one that the user watches.
inline const PlayerOptions kSidePlayer{{.threads = 1}, {.keyframeEvery = 1 << 30, .recentFrames = 0}};

/// A run that can be stepped and sought in both directions. It is synchronous, and one thread uses it
/// at a time; the worlds that it hands out never change, and any thread may hold and read them.
class Player {
public:
    static Result<Player> open(std::shared_ptr<const Assets> assets, const PlayerOptions& options,
                               Progress& progress);
    /// `assets` are compiled from the recording's scene.
    static Result<Player> open(const std::shared_ptr<const Assets>& assets,
                               std::shared_ptr<const Recording> recording, const PlayerOptions& options,
                               Progress& progress);
    /// At the run's first frame.
    static Result<Player> of(Run run, const PlayerOptions& options = kSidePlayer);

    const Run& run() const { return run_; }
    const std::shared_ptr<const Assets>& assets() const { return run_.assets; }
    const EventLog& events() const { return run_.events; }
    Frame furthest() const { return run_.furthest; }
    HistoryStats history() const { return history_.stats(); }

    const std::shared_ptr<const World>& world() const { return world_; }
    Frame frame() const { return world_->frame; }
    /// Of the current frame; where only poses are known, the hash that was recorded.
    Hash hash() const;
    /// Of a frame of this run. Where only poses are known, all but the trace's columns are absent.
    Value valueAt(const World& world, const ValuePath& path) const;

    /// False at the end of a recording that this build cannot continue.
    bool canStep() const { return !run_.posesOnly || frame() < run_.furthest; }
    void step();

    /// Goes to any frame, earlier or later. If it is cancelled it returns false, and rests on the last
    /// frame that it reached.
    bool seek(Frame frame, Progress* progress = nullptr);

    /// Gives a command that acts in the step that leaves the current frame. All that was computed or
    /// commanded after this frame is dropped. A run of poses alone takes none.
    void apply(Command command);

    /// Takes up the commands of an earlier run of the scene, in frame order. Only before the first step.
    void schedule(std::vector<Command> commands);

    /// Changes to another run of the same assets, at its first frame.
    void takeUp(Run run);
    /// These frames outlast any thinning of history.
    void pin(std::set<Frame> frames);
    /// Bytes that others keep, and that count against the budget of history.
    void setHeldElsewhere(std::size_t bytes) { heldElsewhere_ = bytes; }

    /// Is called after each step, with its times if it had to be simulated.
    std::function<void(const StepProfile*)> onStep;

private:
    Player(Simulation simulation, const HistoryOptions& options);

    void keep();
    void restoreNearest(Frame goal);
    void showPoses(Frame frame);

    Simulation simulation_;
    HistoryOptions options_;
    History history_;
    std::set<Frame> pinned_;
    std::size_t heldElsewhere_ = 0;
    std::shared_ptr<WorldPool> pool_;
    Run run_;
    std::shared_ptr<const World> world_;
    EventSink stepEvents_;
};

}  // namespace backlot
