#pragma once

#include "core/replay/plots.h"
#include "core/replay/recording/recorder.h"
#include "widgets/session/moment.h"

#include <deque>

namespace backlot::ui {

/// The player, and all that must keep in step with it. Only the playback thread uses it.
class Workbench {
public:
    explicit Workbench(Player player);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    Player& player() { return player_; }
    Moment moment() const;

    void seek(Frame frame, Progress* progress = nullptr);
    /// Returns false if it has stopped at a breakpoint, or cannot go on.
    bool step();
    /// Goes to the next breakpoint, or with a `direction` of -1 the previous.
    void search(int direction, Progress& progress);

    /// At the player's frame.
    void give(Command command);
    void changeBranch(int branch, Progress& progress);
    /// With -1, nothing.
    void compareWith(int branch, Progress* progress = nullptr);
    void compareWith(const Run& run, std::string name, Progress* progress);

    /// Records the run from its start, and goes on as it grows.
    void startRecording(const std::filesystem::path& file, std::span<const Expectation> expectations,
                        const Viewpoint& view, Progress& progress);
    /// Stores it in the recording that is being written, if there is one.
    void recordViewpoint(const Viewpoint& view);
    void stopRecording(const std::optional<Viewpoint>& view);

    std::vector<Breakpoint> breakpoints;
    /// They are sampled on each step.
    void setPlots(std::shared_ptr<Plots> plots, std::uint64_t ofRewrite);

private:
    void onStep(const StepProfile* profile);
    void rewrite();
    void say(std::string notice);

    Player player_;
    Branches branches_;
    std::optional<Player> ghost_;
    std::shared_ptr<Plots> plots_;
    std::optional<Recorder> recorder_;
    std::deque<StepSample> profile_;
    Moment counts_;  ///< Only what is not the player's.
};

}  // namespace backlot::ui
