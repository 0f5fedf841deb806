#pragma once

#include "core/events/event_log.h"
#include "core/map/junction.h"
#include "core/replay/timeline/boarding_tracks.h"
#include "core/replay/timeline/time_axis.h"

#include <optional>

namespace backlot {

/// An event that lasts no time: an order, a refusal, a collision, a violation or a notice.
struct Mark {
    Frame frame = 0;
    std::size_t event = 0;
};

/// What one entity's events say about it, kept up as the log grows.
class EntityTracks {
public:
    explicit EntityTracks(EntityId entity = {}) : entity_(entity) {}

    /// Reads the events that are new since the last call; the log must only have grown.
    void update(const EventLog& events);

    EntityId entity() const { return entity_; }
    /// For each task layer from the root down, its spans in order.
    const std::vector<std::vector<Span>>& layers() const { return layers_; }
    const std::vector<Span>& tiers() const { return tiers_; }
    /// The summaries of its physics seam, which it has only while it is real.
    const std::vector<Span>& seams() const { return seams_; }
    const BoardingTracks& boarding() const { return boarding_; }
    const std::vector<Mark>& marks() const { return marks_; }

    /// The nearest frame after or before `frame` on which the entity has an event.
    std::optional<Frame> changeAfter(Frame frame) const;
    std::optional<Frame> changeBefore(Frame frame) const;

private:
    void read(const Event& event, std::size_t index);

    EntityId entity_;
    std::size_t read_ = 0;
    std::vector<std::vector<Span>> layers_;
    std::vector<Span> tiers_;
    std::vector<Span> seams_;
    BoardingTracks boarding_;
    std::vector<Mark> marks_;
    std::vector<Frame> changes_;
};

/// The frames in one round of a junction's phases; zero without signals.
Frame cycleOf(const Junction& junction);
/// How many signal groups a junction has.
int signalGroupsOf(const Junction& junction);
/// The whole spans of one signal group that touch [from, to].
std::vector<Span> signalSpans(const Junction& junction, std::uint8_t group, Frame from, Frame to);
/// The nearest frame in a direction, 1 or -1, on which one of the junction's signals changes.
std::optional<Frame> signalChange(const Junction& junction, Frame frame, int direction);

/// What is painted for one span, or for a run of spans that are too narrow to tell apart.
struct Bar {
    double left = 0;
    double right = 0;
    std::size_t first = 0;  ///< Index of its first span.
    std::size_t count = 1;
};

/// The bars in view; open spans end at `furthest`. Time and count depend on the width, not on the spans.
std::vector<Bar> fold(std::span<const Span> spans, const TimeAxis& axis, Frame furthest);

}  // namespace backlot
