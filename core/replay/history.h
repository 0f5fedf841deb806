#pragma once

#include "core/world/world.h"

#include <map>
#include <memory>
#include <set>

namespace backlot {

using Keyframes = std::map<Frame, std::shared_ptr<const World>>;

struct HistoryOptions {
    std::size_t budget = std::size_t{2} << 30;  ///< Bytes of keyframes, recent frames and events.
    Frame keyframeEvery = 30;
    Frame recentFrames = 60;  ///< How far a step back needs no simulation.
};

struct HistoryStats {
    std::size_t bytes = 0;  ///< Of keyframes.
    std::size_t budget = 0;
    std::size_t keyframes = 0;
    Frame keyframeEvery = 0;     ///< Doubles each time that history thins to keep within its budget.
    std::size_t otherBytes = 0;  ///< Of recent frames, events and other branches.
};

/// The frames of a run that are kept: keyframes throughout, and every frame just before the playhead.
class History {
public:
    explicit History(const HistoryOptions& options, std::shared_ptr<const Keyframes> keyframes = {});

    /// Keeps a frame that was just computed, and lets go of those that it makes old. `heldElsewhere` bytes
    /// count against the budget too.
    void keep(const std::shared_ptr<const World>& world, std::size_t heldElsewhere = 0);
    /// These frames become keyframes when they are next kept, and no thinning drops them.
    void pin(std::set<Frame> frames) { pinned_ = std::move(frames); }

    /// The latest kept frame at or before `frame`. The first is always kept.
    std::shared_ptr<const World> nearest(Frame frame) const;

    void dropAfter(Frame frame);

    const std::shared_ptr<const Keyframes>& keyframes() const { return keyframes_; }
    HistoryStats stats() const {
        return {bytes_, options_.budget, keyframes_->size(), options_.keyframeEvery, otherBytes_};
    }

private:
    void replace(Keyframes keyframes);

    HistoryOptions options_;
    std::shared_ptr<const Keyframes> keyframes_;  ///< Replaced and never changed, since runs share it.
    Keyframes recent_;
    std::set<Frame> pinned_;
    std::size_t bytes_ = 0;
    std::size_t otherBytes_ = 0;
};

std::size_t bytesIn(const Keyframes& keyframes);

/// Drops every second keyframe until the rest fit, and doubles `every` each time. The first and the pinned
/// stay.
void thin(Keyframes& keyframes, std::size_t budget, Frame& every, const std::set<Frame>& pinned);

}  // namespace backlot
