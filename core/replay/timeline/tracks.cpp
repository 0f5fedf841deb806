#include "core/replay/timeline/tracks.h"

#include "core/actors/vehicle.h"
#include "core/peds/boarding/intent.h"

#include <bit>

namespace backlot {
namespace {

constexpr double kNarrowestBar = 3;  // Pixels.

/// The frames of one round on which a group's signal differs from the frame before.
std::vector<Frame> changesInCycle(const Junction& junction, std::uint8_t group) {
    std::vector<Frame> changes;
    const Frame cycle = cycleOf(junction);
    for (Frame frame = 0; frame < cycle; ++frame) {
        if (junction.signalAt(group, frame) != junction.signalAt(group, frame + cycle - 1)) {
            changes.push_back(frame);
        }
    }
    return changes;
}

}  // namespace

void EntityTracks::update(const EventLog& events) {
    for (; entity_ && read_ < events.size(); ++read_) {
        boarding_.read(entity_, events[read_], read_);
        if (events[read_].concerns(entity_)) {
            read(events[read_], read_);
        }
    }
}

void EntityTracks::read(const Event& event, std::size_t index) {
    changes_.push_back(event.frame);
    switch (event.kind) {
    case EventKind::TaskStarted:
    case EventKind::Transition:
        layers_.resize(std::max<std::size_t>(layers_.size(), event.layer + 1));
        beginSpan(layers_[event.layer], event, index);
        break;
    case EventKind::TaskEnded:
        if (event.layer < layers_.size()) {
            closeSpan(layers_[event.layer], event, index);
        }
        break;
    case EventKind::Tier:
        beginSpan(tiers_, event, index);
        if (static_cast<Tier>(event.state) != Tier::Real) {
            closeSpan(seams_, event, index);
        }
        break;
    case EventKind::Seam:
        beginSpan(seams_, event, index);
        break;
    case EventKind::Reservation:
    case EventKind::Seat:
    case EventKind::Door:
        break;
    case EventKind::Intent:
        if (IntentState{event.state} >= IntentState::Rejected) {
            marks_.push_back({event.frame, index});
        }
        break;
    case EventKind::Removed:
        for (std::vector<Span>& layer : layers_) {
            closeSpan(layer, event, index);
        }
        closeSpan(tiers_, event, index);
        closeSpan(seams_, event, index);
        [[fallthrough]];
    default:
        marks_.push_back({event.frame, index});
    }
}

std::optional<Frame> EntityTracks::changeAfter(Frame frame) const {
    const auto next = std::ranges::upper_bound(changes_, frame);
    return next == changes_.end() ? std::nullopt : std::optional(*next);
}

std::optional<Frame> EntityTracks::changeBefore(Frame frame) const {
    const auto next = std::ranges::lower_bound(changes_, frame);
    return next == changes_.begin() ? std::nullopt : std::optional(*std::prev(next));
}

Frame cycleOf(const Junction& junction) {
    Frame cycle = 0;
    for (const Phase& phase : junction.phases) {
        cycle += phase.green + phase.amber + phase.allRed;
    }
    return cycle;
}

int signalGroupsOf(const Junction& junction) {
    std::uint32_t groups = 0;
    for (const Phase& phase : junction.phases) {
        groups |= phase.greenGroups;
    }
    return static_cast<int>(std::bit_width(groups));
}

std::vector<Span> signalSpans(const Junction& junction, std::uint8_t group, Frame from, Frame to) {
    const auto spanFrom = [&](Frame frame) {
        return Span{.begin = frame, .state = static_cast<std::uint8_t>(junction.signalAt(group, frame))};
    };
    const std::vector<Frame> changes = changesInCycle(junction, group);
    std::vector<Span> spans{spanFrom(0)};
    const Frame cycle = cycleOf(junction);
    for (Frame round = changes.empty() ? 0 : std::max(from / cycle - 1, 0); !changes.empty(); ++round) {
        for (const Frame change : changes) {
            const Frame frame = round * cycle + change;
            if (frame <= from) {
                spans.back() = spanFrom(frame);
                continue;
            }
            spans.back().end = frame;
            if (frame > to) {
                return spans;
            }
            spans.push_back(spanFrom(frame));
        }
    }
    return spans;
}

std::optional<Frame> signalChange(const Junction& junction, Frame frame, int direction) {
    for (Frame step = 1, at = frame + direction; step <= cycleOf(junction) && at > 0;
         ++step, at += direction) {
        for (int group = 0; group < signalGroupsOf(junction); ++group) {
            if (junction.signalAt(group, at) != junction.signalAt(group, at - 1)) {
                return at;
            }
        }
    }
    return std::nullopt;
}

std::vector<Bar> fold(std::span<const Span> spans, const TimeAxis& axis, Frame furthest) {
    const auto rightOf = [&](const Span& span) { return axis.xOf(std::min(span.end, furthest + 1)); };
    const auto firstPast = [&](auto from, double x) {
        return std::partition_point(from, spans.end(), [&](const Span& span) { return rightOf(span) <= x; });
    };
    std::vector<Bar> bars;
    bool lastIsNarrow = false;
    for (auto span = firstPast(spans.begin(), 0);
         span != spans.end() && axis.xOf(span->begin) < axis.width;) {
        const double left = axis.xOf(span->begin);
        // All that end within the narrowest bar go at once.
        const auto past = firstPast(span, left + kNarrowestBar);
        const bool narrow = past != span;
        const std::size_t count = narrow ? past - span : 1;
        const double right = rightOf(span[count - 1]);
        if (narrow && lastIsNarrow && left - bars.back().right < kNarrowestBar) {
            bars.back().right = right;
            bars.back().count += count;
        } else {
            bars.push_back({left, right, static_cast<std::size_t>(span - spans.begin()), count});
        }
        lastIsNarrow = narrow;
        span += count;
    }
    return bars;
}

}  // namespace backlot
