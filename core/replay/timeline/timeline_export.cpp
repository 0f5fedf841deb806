#include "core/replay/timeline/timeline_export.h"

#include "core/replay/event_kinds.h"
#include "core/replay/timeline/timeline_rows.h"
#include "core/scene/files.h"
#include "core/scene/json.h"
#include "core/scene/trace.h"

#include <fmt/core.h>

namespace backlot {
namespace {

/// A span, or with no length a mark.
struct Item {
    std::string entity;
    std::string track;
    std::string label;
    Frame begin = 0;
    Frame end = 0;
    std::string began;
    std::string ended;
};

void addItems(const Run& run, EntityId entity, std::vector<Item>& items) {
    const auto why = [&](std::size_t event) {
        return event == Span::kNoEvent ? std::string() : sentenceOf(*run.assets, run.events[event]);
    };
    const std::string name = run.assets->nameOf(entity);
    EntityTracks tracks(entity);
    tracks.update(run.events);
    int layer = 0;
    for (const TrackRow& row : rowsOf(run, tracks, {.frames = run.furthest + 1.0}, run.furthest)) {
        const bool isLayer = row.kind == TrackRow::Kind::TaskLayer;
        const std::string track = isLayer ? fmt::format("Task layer {}", ++layer) : row.title;
        for (const Mark& mark : row.marks) {
            items.push_back({name, "Marks", kindLabelOf(run.events[mark.event]), mark.frame, mark.frame,
                             why(mark.event)});
        }
        for (const Span& span : row.spans()) {
            items.push_back({name, track, labelOf(run, row, span, isLayer), span.begin,
                             std::min(span.end, run.furthest + 1), why(span.beganBy), why(span.endedBy)});
        }
    }
}

std::string csvOf(const std::vector<Item>& items) {
    std::string text = "entity,track,state,begin,end,why_began,why_ended\n";
    for (const Item& item : items) {
        text +=
            fmt::format("{},{},{},{},{},{},{}\n", csvCell(item.entity), csvCell(item.track),
                        csvCell(item.label), item.begin, item.end, csvCell(item.began), csvCell(item.ended));
    }
    return text;
}

/// An entity is a process, and a track a thread.
std::string chromeTraceOf(const std::vector<Item>& items) {
    const auto microseconds = [](Frame frame) { return std::llround(secondsOf(frame) * 1e6); };
    Json::Array events;
    int process = 0;
    int thread = 0;
    const auto add = [&](const char* phase, const std::string& name, Json::Object more) {
        more.insert(more.begin(), {{"ph", phase}, {"name", name}, {"pid", process}, {"tid", thread}});
        events.emplace_back(std::move(more));
    };
    const Item* last = nullptr;
    for (const Item& item : items) {
        const bool newEntity = !last || last->entity != item.entity;
        if (newEntity) {
            ++process;
            add("M", "process_name", {{"args", Json::Object{{"name", item.entity}}}});
        }
        if (newEntity || last->track != item.track) {
            ++thread;
            add("M", "thread_name", {{"args", Json::Object{{"name", item.track}}}});
        }
        const bool lasts = item.end > item.begin;
        add(lasts ? "X" : "i", item.label,
            {{"ts", microseconds(item.begin)},
             lasts ? Json::Member("dur", microseconds(item.end) - microseconds(item.begin))
                   : Json::Member("s", "t"),
             {"args",
              Json::Object{{"frame", item.begin}, {"why_began", item.began}, {"why_ended", item.ended}}}});
        last = &item;
    }
    return jsonDocument({{"displayTimeUnit", "ms"}, {"traceEvents", std::move(events)}});
}

}  // namespace

Result<> exportTimeline(const Run& run, std::span<const EntityId> entities,
                        const std::filesystem::path& file) {
    if (!hasEnding(file, ".csv") && !hasEnding(file, ".json")) {
        return failure(
            Error{file.string(), {}, "a timeline's name must end in .csv, or for a Chrome trace in .json"});
    }
    std::vector<Item> items;
    for (const EntityId entity : entities) {
        addItems(run, entity, items);
    }
    return replaceFile(file, hasEnding(file, ".csv") ? csvOf(items) : chromeTraceOf(items));
}

}  // namespace backlot
