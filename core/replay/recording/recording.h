#pragma once

#include "core/events/event_log.h"
#include "core/replay/recording/header.h"
#include "core/replay/recording/stored_poses.h"
#include "core/schema/snapshot.h"

#include <mutex>

namespace backlot {

/// A recorded run, as far as its file is intact. Any thread may use it.
class Recording {
public:
    /// Frames from one keyframe to the next where worlds are large. Small ones have one each second.
    static constexpr Frame kSparseKeyframes = 5 * kFramesPerSecond;

    static Result<std::shared_ptr<const Recording>> open(const std::filesystem::path& file);

    /// Without the commands. Its warnings tell of any damage.
    const Scene& scene() const { return header_.scene; }
    const Viewpoint& view() const { return header_.view; }
    const std::vector<Command>& commands() const { return commands_; }
    Frame first() const { return slices_.front().first; }
    Frame last() const { return slices_.back().last; }
    Hash hashAt(Frame frame) const { return hashes_.at(frame - first()); }

    // `assets` are those that this build compiles from the scene.
    /// Whether this build can load its keyframes.
    bool hasLayoutOf(const Assets& assets) const;
    /// And makes the same frame 0.
    bool startsAs(const Assets& assets, const World& start) const;
    EventLog events(const Assets& assets) const;
    std::shared_ptr<const World> posesAt(const Assets& assets, Frame frame) const;
    /// What the latest keyframe up to a frame holds of an entity, whatever build wrote it.
    std::vector<Snapshot> snapshotsAt(const Assets& assets, Frame frame, EntityId entity) const;

    /// Reads all poses and keyframes, which opening does not.
    std::optional<Frame> firstDamage() const;

    /// The latest frame up to this one that has a keyframe, or -1.
    Frame keyframeBefore(Frame frame) const;
    /// Null if that frame has none, or if it is damaged or has other records.
    std::shared_ptr<const World> keyframeAt(Frame frame) const;

private:
    struct Slice {
        Frame first = 0;
        Frame last = 0;
        bool hasKeyframe = false;
    };

    /// The part of the file that was last asked for.
    struct Cache {
        Frame posesOf = -1;
        std::vector<recording::PosedFrame> actors;
        std::vector<recording::PosedFrame> units;
        Frame keyframeOf = -1;
        recording::Bytes keyframe;
    };

    Recording(recording::Database database, recording::Header header)
        : database_(std::move(database)), header_(std::move(header)) {}

    bool readSlices();
    bool readSlice(const recording::Database::Row& row);
    /// Empty if it is damaged.
    recording::Bytes blob(const char* sql, Frame last) const;

    recording::Database database_;
    recording::Header header_;
    std::vector<Slice> slices_;
    std::vector<Hash> hashes_;
    std::vector<Command> commands_;
    std::vector<recording::StoredEvent> events_;

    mutable std::mutex mutex_;  ///< For the database and the cache.
    mutable Cache cache_;
};

/// What the window and the command line say of a run of poses alone.
inline constexpr std::string_view kCannotContinue =
    "this build behaves otherwise than the one that recorded it, so it shows what was recorded and cannot "
    "continue it";

}  // namespace backlot
