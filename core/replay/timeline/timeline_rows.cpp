#include "core/replay/timeline/timeline_rows.h"

#include "core/world/inspect.h"

#include <fmt/core.h>

namespace backlot {
namespace {

/// "Group 2: W, E (left)": where the group's turns come from, and their way if they share one.
std::string titleOfGroup(const Map& map, const Junction& junction, int group) {
    constexpr const char* kCompass[] = {"E", "NE", "N", "NW", "W", "SW", "S", "SE"};
    std::vector<std::string> origins;
    std::vector<TurnDirection> ways;
    for (const Lane& turn : std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount)) {
        if (turn.signalGroup == group) {
            const char* origin = kCompass[std::lround(headingOf(-turn.directionAt(0)) / 45) % 8];
            if (std::ranges::count(origins, origin) == 0) {
                origins.emplace_back(origin);
            }
            ways.push_back(turn.direction);
        }
    }
    if (origins.empty()) {
        return {};
    }
    std::string title = fmt::format("Group {}: {}", group + 1, origins.front());
    std::for_each(origins.begin() + 1, origins.end(), [&](const auto& origin) { title += ", " + origin; });
    const bool oneWay = std::ranges::count(ways, ways.front()) == std::ssize(ways);
    return oneWay ? title + " (" + keyOf(ways.front()) + ")" : title;
}

void addSignalRows(std::vector<TrackRow>& rows, const Run& run, EntityId entity, const TimeAxis& axis) {
    const Map& map = run.assets->map;
    const Junction& junction = map.junctions[entity.serial()];
    const auto from = static_cast<Frame>(axis.first);
    const Frame to = std::min(static_cast<Frame>(axis.first + axis.frames), run.furthest);
    for (int group = 0; group < signalGroupsOf(junction); ++group) {
        if (std::string title = titleOfGroup(map, junction, group); !title.empty()) {
            rows.push_back({.kind = TrackRow::Kind::SignalGroup,
                            .entity = entity,
                            .title = std::move(title),
                            .signalSpans = signalSpans(junction, group, std::min(from, to), to)});
        }
    }
}

std::string titleOf(EntityId entity, BoardingTracks::Key key) {
    if (entity.kind() == EntityKind::Ped) {
        constexpr std::array kTitles{"Intent", "Reservation", "In passing", "Seat", "Door"};
        return kTitles.at(static_cast<std::size_t>(key.first));
    }
    if (key.first == BoardingTrack::Door) {
        return toLabel(keyOf(static_cast<DoorPlace>(key.second))) + " door";
    }
    return fmt::format("Seat {}{}", key.second, key.first == BoardingTrack::Seat ? "" : " reserved");
}

/// It tells what the row's title does not.
std::string labelOfBoarding(const Assets& assets, EntityId entity, const Event& event) {
    if (event.kind == EventKind::Intent) {
        return fmt::format("#{} {}", event.serial, toLabel(keyOf(IntentState{event.state})));
    }
    if (event.kind == EventKind::Door) {
        return toLabel(keyOf(DoorState{event.state})) +
               (entity == event.who ? "" : ", " + doorName(event.because.door()));
    }
    return entity == event.who
               ? fmt::format("Seat {} of {}", event.because.seat(), assets.nameOf(event.because.other))
               : assets.nameOf(event.who);
}

/// The task that it holds at the playhead, or the only one that it ever holds; or else its number. That is
/// also its title where the row above has the same.
std::string titleOfLayer(std::span<const Span> spans, int number, Frame playhead, const std::string& above) {
    const auto next = std::ranges::upper_bound(spans, playhead, {}, &Span::begin);
    const Span& near = next == spans.begin() ? *next : *(next - 1);
    const bool isNamed = (near.begin <= playhead && playhead < near.end) ||
                         std::ranges::all_of(spans, [&](const Span& span) { return span.task == near.task; });
    const std::string task = toLabel(taskKey(near.task));
    return isNamed && task != above ? task : "Task layer " + std::to_string(number);
}

}  // namespace

std::vector<TrackRow> rowsOf(const Run& run, const EntityTracks& tracks, const TimeAxis& axis,
                             Frame playhead) {
    const EntityId entity = tracks.entity();
    std::vector<TrackRow> rows{
        {.entity = entity, .title = run.assets->nameOf(entity), .marks = tracks.marks()}};
    if (!tracks.tiers().empty()) {
        rows.push_back(
            {.kind = TrackRow::Kind::Tier, .entity = entity, .title = "Tier", .trackSpans = tracks.tiers()});
        rows.push_back({.kind = TrackRow::Kind::Seam,
                        .entity = entity,
                        .title = "Seam, while real",
                        .trackSpans = tracks.seams()});
    }
    int depth = 0;
    for (const std::vector<Span>& spans : tracks.layers()) {
        if (!spans.empty()) {
            rows.push_back({.kind = TrackRow::Kind::TaskLayer,
                            .entity = entity,
                            .title = titleOfLayer(spans, ++depth, playhead, rows.back().title),
                            .trackSpans = spans});
        }
    }
    for (const auto& [key, spans] : tracks.boarding().all()) {
        rows.push_back({.kind = TrackRow::Kind::Boarding,
                        .entity = entity,
                        .title = titleOf(entity, key),
                        .trackSpans = spans});
    }
    if (entity.kind() == EntityKind::Junction) {
        addSignalRows(rows, run, entity, axis);
    }
    return rows;
}

std::string labelOf(const Run& run, const TrackRow& row, const Span& span, bool withTask) {
    if (row.kind == TrackRow::Kind::Boarding) {
        return (withTask ? row.title + ": " : "") +
               labelOfBoarding(*run.assets, row.entity, run.events[span.beganBy]);
    }
    if (row.kind == TrackRow::Kind::SignalGroup) {
        return toLabel(keyOf(static_cast<Signal>(span.state)));
    }
    if (row.kind == TrackRow::Kind::Tier) {
        return toLabel(keyOf(static_cast<Tier>(span.state))) + (withTask ? " tier" : "");
    }
    if (row.kind == TrackRow::Kind::Seam) {
        return toLabel(keyOf(static_cast<SeamSummary>(span.state)));
    }
    const std::string state = toLabel(stateKey(span.task, span.state));
    return withTask ? toLabel(taskKey(span.task)) + ": " + state : state;
}

std::string storyOf(const Run& run, const TrackRow& row, const Span& span) {
    const auto why = [&](std::size_t event) {
        return event == Span::kNoEvent ? "by the junction's signal plan"
                                       : sentenceOf(*run.assets, run.events[event]);
    };
    const std::string began = fmt::format("{} began at {}  ·  {}\n", labelOf(run, row, span, true),
                                          clockText(span.begin), why(span.beganBy));
    if (span.end == Span::kOpen) {
        return began + "It had not ended by " + clockText(run.furthest);
    }
    return began + fmt::format("It ended {} later  ·  {}",
                               formatNumber(secondsOf(span.end - span.begin), Unit::Seconds),
                               why(span.endedBy));
}

}  // namespace backlot
