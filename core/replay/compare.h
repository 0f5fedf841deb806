#pragma once

#include "core/replay/player.h"

namespace backlot {

/// Where two runs first part.
struct RunDifference {
    Frame frame = 0;
    std::string entity;  ///< Empty if it is in the world as a whole.
    std::string field;   ///< As the inspector names it, or else as the world stores it.
    std::string values;  ///< "0 against 0.4", if the inspector shows them.

    /// "frame 31: car: controls.brake: 0 against 0.4"
    std::string text() const;
};

/// Of two whole worlds at one frame.
std::optional<RunDifference> differenceOf(const Assets& assets, const World& world, const Assets& otherAssets,
                                          const World& otherWorld);

/// Looks from the first frame that both have, or from `from` if that is later, up to `last`. It gives none
/// if it is cancelled.
std::optional<RunDifference> firstDifference(Player& one, Player& other, Frame from, Frame last,
                                             Progress& progress);

/// Runs a recording's scene and commands afresh with this build, and holds each frame to what was recorded.
Result<std::optional<RunDifference>> verify(const Run& recorded, const EngineOptions& options,
                                            Progress& progress);

}  // namespace backlot
