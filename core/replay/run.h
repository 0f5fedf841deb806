#pragma once

#include "core/events/event_log.h"
#include "core/replay/history.h"
#include "core/world/assets.h"

namespace backlot {

class Recording;

/// All that is known of a run. A copy is cheap and never changes, and any thread can make a Player of it.
struct Run {
    std::shared_ptr<const Assets> assets;
    std::shared_ptr<const std::vector<Command>> commands;  ///< In frame order.
    std::shared_ptr<const Keyframes> keyframes;
    EventLog events;     ///< As far as `furthest`.
    Frame first = 0;     ///< Later than 0 in a span that was cut out of a run.
    Frame furthest = 0;  ///< The latest frame that has been computed or recorded.

    std::shared_ptr<const Recording> recording;  ///< That it was read from, if any.
    Frame recordedThrough = -1;                  ///< A command ends the part that is the recording's.
    /// This build behaves otherwise than the one that recorded it. Its worlds then hold only poses, and it
    /// can be neither continued nor changed.
    bool posesOnly = false;
};

}  // namespace backlot
