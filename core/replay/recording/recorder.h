#pragma once

#include "core/replay/player.h"
#include "core/replay/recording/header.h"
#include "core/replay/recording/stored_poses.h"

namespace backlot {

/// Writes a run as it goes. Each whole second is committed, so a killed process leaves all but the last.
class Recorder {
public:
    /// An old file is replaced only once the scene has been written. `start` is the hash of frame 0.
    static Result<Recorder> create(const std::filesystem::path& file, const Assets& assets,
                                   std::span<const Expectation> expectations, Hash start);

    /// Call it for each frame in turn, with what led to it: for the first, all the commands before it.
    Result<> add(const World& world, std::span<const Event> events, std::span<const Command> commands);
    /// The same, for the frame that a player is at.
    Result<> add(const Player& player);
    /// The latest frame that was added, or -1.
    Frame last() const { return last_; }

    Result<> setViewpoint(const Viewpoint& view);
    /// Commits the frames of a second that is not whole.
    Result<> flush();

private:
    Recorder(recording::Database database, std::shared_ptr<const GamePhysics> game)
        : database_(std::move(database)), game_(std::move(game)) {}

    Result<> commit(const World* keyframe);

    recording::Database database_;
    std::shared_ptr<const GamePhysics> game_;
    Frame last_ = -1;
    std::vector<Hash> hashes_;  ///< These are of the frames that are not committed yet.
    std::vector<recording::StoredEvent> events_;
    Json::Array commands_;
    recording::PoseWriter actors_;
    recording::PoseWriter units_;
    recording::Bytes gameSteps_;
};

/// Starts a recording with the frames of a run from `first` to `last`. If it is cancelled, it ends earlier.
Result<Recorder> recordSpan(const Run& run, Frame first, Frame last,
                            std::span<const Expectation> expectations, Viewpoint view,
                            const std::filesystem::path& file, Progress& progress);

/// The same as a finished file. Unless all of it is written, an old one stays as it is.
Result<> saveSpan(const Run& run, Frame first, Frame last, std::span<const Expectation> expectations,
                  Viewpoint view, const std::filesystem::path& file, Progress& progress);

}  // namespace backlot
