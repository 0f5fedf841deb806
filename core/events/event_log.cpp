#include "core/events/event_log.h"

namespace backlot {

std::size_t EventLog::countThrough(Frame frame) const {
    std::size_t low = 0;
    for (std::size_t high = size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        if ((*this)[middle].frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void EventLog::append(std::span<const Event> events) {
    for (const Event& event : events) {
        tail_.push_back(event);
        if (tail_.size() == kPageSize) {
            pages_.push_back(std::make_shared<const std::vector<Event>>(std::move(tail_)));
            tail_.clear();
        }
    }
}

void EventLog::dropAfter(Frame frame) {
    const std::size_t kept = countThrough(frame);
    if (kept / kPageSize < pages_.size()) {
        tail_ = *pages_[kept / kPageSize];
        pages_.resize(kept / kPageSize);
    }
    tail_.resize(kept % kPageSize);
}

}  // namespace backlot
