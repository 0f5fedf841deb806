#pragma once

#include "app/cli/arguments.h"
#include "core/replay/player.h"

namespace backlot::cli {

/// A scene or a recording that can be sought in both directions.
struct PlayedRun {
    Scene scene;  ///< Its setup has moved into the player.
    Player player;
    Frame last = 0;  ///< By --seconds; or else a recording's last frame, or the scene's usual length.

    static Result<PlayedRun> open(const Arguments& arguments,
                                  const HistoryOptions& history = kSidePlayer.history);

    const Assets& assets() const { return *player.assets(); }
    bool isRecording() const { return player.run().recording != nullptr; }

    /// Refuses a frame that a recording does not have and this build cannot reach. `option` names it.
    Result<> seek(Frame frame, const char* option);
    /// To stderr, once the input can no longer be refused.
    void printWarnings() const;
};

}  // namespace backlot::cli
