#include "widgets/events/event_filter.h"

#include "core/replay/event_kinds.h"
#include "core/world/inspect.h"
#include "widgets/session/search.h"

namespace backlot::ui {

EventFilter::EventFilter(EventQuery query) : query_(std::move(query)), words_(searchWords(query_.text)) {}

void EventFilter::advance(const Assets& assets, const EventLog& events, std::size_t budget) {
    constexpr std::size_t kSentenceCost = 100;
    for (std::size_t spent = 0; read_ < events.size() && spent < budget; ++read_, ++spent) {
        const Event& event = events[read_];
        const bool concerns =
            !query_.entity || event.who == *query_.entity || event.because.other == *query_.entity;
        if (!concerns || (query_.kind && event.kind != *query_.kind) ||
            (query_.staleCopiesOnly && !isStaleCopy(event))) {
            continue;
        }
        spent += words_.empty() ? 0 : kSentenceCost;
        if (words_.empty() || hasAll(sentenceOf(assets, event), words_)) {
            matches_.push_back(static_cast<std::uint32_t>(read_));
        }
    }
}

std::size_t EventFilter::rowsAmong(std::size_t count) const {
    return std::ranges::lower_bound(matches_, count) - matches_.begin();
}

}  // namespace backlot::ui
