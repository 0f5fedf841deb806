#pragma once

#include "core/replay/player.h"

namespace backlot {

/// What to stop for: a condition that comes to hold, or an event.
class Breakpoint {
public:
    /// A condition, or "WORD [ID]". WORD is a kind of event, a reason, or one of kEventWords; ID narrows it
    /// to one entity.
    static Result<Breakpoint> parse(const Assets& assets, std::string_view text);

    static constexpr std::array<std::string_view, 3> kEventWords{"rejected_intent", "aborted_intent",
                                                                 "stale_copy"};

    const std::string& text() const { return text_; }
    /// Null if it is for events.
    const Condition* condition() const { return condition_ ? &*condition_ : nullptr; }
    bool matches(const Event& event) const {
        return test_ && (!entity_ || event.concerns(entity_)) && test_(event);
    }
    /// The entity that it names first, if any.
    EntityId entity() const { return entity_; }

private:
    std::string text_;
    std::optional<Condition> condition_;
    std::function<bool(const Event&)> test_;
    EntityId entity_;
};

struct BreakHit {
    Frame frame = 0;
    EntityId who;
    std::string text;
    std::optional<Event> event;  ///< Unless it is a condition's.
};

/// Whether the step from `before` to the player's frame has such an event, or makes such a condition true.
std::optional<BreakHit> hitByStep(const Player& player, const World& before,
                                  std::span<const Breakpoint> breakpoints);

/// A condition that holds at the player's frame.
std::optional<BreakHit> hitInPlace(const Player& player, std::span<const Breakpoint> breakpoints);

/// A sentence, with a space before it, on what may have kept a search from a hit; or nothing.
std::string hintAfterMiss(const Player& player, std::span<const Breakpoint> breakpoints);

/// The first hit after the player's frame, up to `last`. The player rests on it.
std::optional<BreakHit> findNext(Player& player, std::span<const Breakpoint> breakpoints, Frame last,
                                 Progress& progress);

/// The latest earlier frame with such an event, or on which such a condition held. If it holds now, that
/// stretch is passed over. The player rests on the hit, or where it was.
std::optional<BreakHit> findPrevious(Player& player, std::span<const Breakpoint> breakpoints,
                                     Progress& progress);

/// Refuses a path whose entity the run cannot have.
Result<EntityId> entityOf(const Assets& assets, const ValuePath& path);

}  // namespace backlot
