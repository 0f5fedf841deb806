#pragma once

#include "core/replay/run.h"
#include "core/replay/timeline/tracks.h"

namespace backlot {

/// One line of the timeline.
struct TrackRow {
    enum class Kind : std::uint8_t { Entity, Tier, Seam, Boarding, TaskLayer, SignalGroup };

    Kind kind = Kind::Entity;
    EntityId entity;
    std::string title;
    std::span<const Mark> marks;       ///< On an entity's own row.
    std::span<const Span> trackSpans;  ///< They belong to the entity's tracks.
    std::vector<Span> signalSpans;     ///< Only those in view.

    std::span<const Span> spans() const { return kind == Kind::SignalGroup ? signalSpans : trackSpans; }
};

/// An entity's own row, then its tier and seam, one for each task layer or signal group, and those of
/// boarding.
std::vector<TrackRow> rowsOf(const Run& run, const EntityTracks& tracks, const TimeAxis& axis,
                             Frame playhead);

/// The state, such as "Red"; with `withTask`, after the task that it belongs to.
std::string labelOf(const Run& run, const TrackRow& row, const Span& span, bool withTask);

/// Two lines: when and why a span began, and when and why it ended.
std::string storyOf(const Run& run, const TrackRow& row, const Span& span);

}  // namespace backlot
