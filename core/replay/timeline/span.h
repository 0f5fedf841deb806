#pragma once

#include "core/events/event.h"

#include <limits>

namespace backlot {

/// A stretch of frames in one state, from `begin` up to but not including `end`.
struct Span {
    static constexpr Frame kOpen = std::numeric_limits<Frame>::max();
    static constexpr std::size_t kNoEvent = std::numeric_limits<std::size_t>::max();

    Frame begin = 0;
    Frame end = kOpen;
    std::uint8_t task = 0;
    std::uint8_t state = 0;  ///< That of the event that began it; or a Signal.
    std::size_t beganBy = kNoEvent;
    std::size_t endedBy = kNoEvent;
};

/// `index` is the event's place in the log.
inline void closeSpan(std::vector<Span>& track, const Event& event, std::size_t index) {
    if (!track.empty() && track.back().end == Span::kOpen) {
        track.back().end = event.frame;
        track.back().endedBy = index;
    }
}

inline void beginSpan(std::vector<Span>& track, const Event& event, std::size_t index) {
    closeSpan(track, event, index);
    track.push_back({event.frame, Span::kOpen, event.task, event.state, index});
}

}  // namespace backlot
