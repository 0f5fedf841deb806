#pragma once

#include "core/events/event.h"

#include <memory>
#include <span>

namespace backlot {

/// The events of a run, in frame order. Copies share their full pages, so a copy is cheap and another
/// thread can read it while the original grows.
class EventLog {
public:
    std::size_t size() const { return pages_.size() * kPageSize + tail_.size(); }

    const Event& operator[](std::size_t index) const {
        const std::size_t page = index / kPageSize;
        return (page < pages_.size() ? *pages_[page] : tail_)[index % kPageSize];
    }

    /// How many events happened up to and including `frame`.
    std::size_t countThrough(Frame frame) const;

    void append(std::span<const Event> events);
    void dropAfter(Frame frame);

private:
    static constexpr std::size_t kPageSize = 1024;

    std::vector<std::shared_ptr<const std::vector<Event>>> pages_;
    std::vector<Event> tail_;
};

}  // namespace backlot
