#pragma once

#include "core/events/event.h"
#include "core/scene/json.h"
#include "core/world/assets.h"

namespace backlot::recording {

/// An event as a file has it. Its numbers are places in that file's vocabulary.
struct StoredEvent {
    std::uint64_t who = 0;
    std::uint64_t other = 0;
    std::int32_t frame = 0;
    std::uint32_t serial = 0;
    float value = 0;
    float limit = 0;
    std::uint16_t reason = 0;
    std::uint8_t kind = 0;
    std::uint8_t layer = 0;
    std::uint8_t task = 0;
    std::uint8_t state = 0;
    std::uint8_t seat = 0;
    std::uint8_t door = 0;
};
static_assert(sizeof(StoredEvent) == 40);

StoredEvent stored(const Event& event);

/// The names of this build's reasons, tasks, states, vehicle types and junctions, list by list.
Json::Object vocabularyOf(const Assets& assets);

/// Turns the numbers of the build that wrote a file into this build's, by their names.
class Translator {
public:
    Translator(const Json& theirs, const Assets& assets);

    /// None if this build has no such word.
    std::optional<int> number(const std::string& list, std::size_t theirs) const;
    /// None if the assets have no such entity.
    EntityId entity(std::uint64_t bits) const;
    /// One of a kind, task or state that this build lacks becomes a notice.
    Event event(const StoredEvent& theirs) const;

private:
    const Assets& assets_;
    std::map<std::string, std::vector<int>, std::less<>> numbers_;  ///< -1 for a word that this build lacks.
};

}  // namespace backlot::recording
