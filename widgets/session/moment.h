#pragma once

#include "core/replay/branches.h"
#include "core/replay/breakpoint.h"

#include <filesystem>

namespace backlot::ui {

/// Another run that is shown on the same cursor.
struct Ghost {
    std::string name;
    int branch = -1;           ///< None for another file.
    Frame sharesThrough = -1;  ///< The two are known to agree up to this frame.
    Run run;
    std::shared_ptr<const World> world;  ///< Null if it has no such frame, or has not reached it.
};

/// What one simulated step cost.
struct StepSample {
    Frame frame = 0;
    StepProfile ms{};
    std::array<int, 3> vehicles{};  ///< By tier,
    std::array<int, 3> thoughts{};  ///< and those of them whose drivers thought.
    std::size_t historyBytes = 0;
};

/// One frame of a run as every panel shows it. It never changes, so painting needs no lock.
struct Moment : Run {
    std::shared_ptr<const World> world;
    HistoryStats history;
    std::uint64_t rewrites = 0;    ///< How often the run has been rewritten. In between, events only grow.
    std::uint64_t served = 0;      ///< How many requests it reflects.
    std::vector<Command> waiting;  ///< Given at this frame, to act in the step that leaves it.
    std::uint64_t breaks = 0;      ///< How often it has stopped at a breakpoint.
    BreakHit hit;                  ///< The latest.
    std::uint64_t notices = 0;     ///< How often there has been something to tell the user.
    std::string notice;            ///< The latest.

    std::vector<Branch> branches;  ///< Without their runs.
    int branch = 0;
    std::uint64_t comparisons = 0;  ///< How often the ghost has changed.
    std::optional<Ghost> ghost;
    std::filesystem::path recordingTo;
    std::vector<StepSample> profile;  ///< The latest, oldest first.

    Frame frame() const { return world->frame; }
};

}  // namespace backlot::ui
