#pragma once

#include "core/events/event_log.h"
#include "core/world/assets.h"

namespace backlot::ui {

struct EventQuery {
    std::optional<EntityId> entity;  ///< The subject or the other party.
    std::optional<EventKind> kind;
    bool staleCopiesOnly = false;
    std::string text;  ///< Words that must all be in the sentence, in any case.

    bool operator==(const EventQuery&) const = default;
};

/// The events that match a query. It reads the log a slice at a time, so a long one never holds up the UI.
class EventFilter {
public:
    explicit EventFilter(EventQuery query = {});

    /// Reads on. Making a sentence costs a hundred times what the other tests do, and counts so against
    /// `budget`. The log must only have grown.
    void advance(const Assets& assets, const EventLog& events, std::size_t budget);

    const EventQuery& query() const { return query_; }
    /// How many events of the log it has read.
    std::size_t read() const { return read_; }
    std::size_t size() const { return matches_.size(); }
    std::size_t operator[](std::size_t row) const { return matches_[row]; }
    /// How many matches are among the first `count` events of the log.
    std::size_t rowsAmong(std::size_t count) const;

private:
    EventQuery query_;
    std::vector<std::string> words_;
    std::size_t read_ = 0;
    std::vector<std::uint32_t> matches_;
};

}  // namespace backlot::ui
