#include "core/replay/breakpoint.h"

#include "core/replay/event_kinds.h"
#include "core/scene/suggest.h"

namespace backlot {
namespace {

Result<EntityId> namedEntity(const Assets& assets, const std::string& name) {
    if (const std::optional<EntityId> entity = assets.idOf(name)) {
        return *entity;
    }
    std::vector<std::string> names;
    names.reserve(assets.ids.size());
    for (const auto& [known, id] : assets.ids) {
        names.push_back(known);
    }
    return failure({}, "nothing in the run has the id " + inQuotes(name) + didYouMean(name, names));
}

Result<std::function<bool(const Event&)>> testFor(std::string_view word) {
    const auto& words = Breakpoint::kEventWords;
    if (word == words[0] || word == words[1]) {
        const IntentState state = word == words[0] ? IntentState::Rejected : IntentState::Aborted;
        return [state](const Event& event) { return isIntent(event, state); };
    }
    if (word == words[2]) {
        return isStaleCopy;
    }
    if (const std::optional<EventKind> kind = enumFromKey<EventKind>(word)) {
        return [kind](const Event& event) {
            return event.kind == kind ||
                   (kind == EventKind::Refusal && isIntent(event, IntentState::Rejected));
        };
    }
    if (const std::optional<Why> reason = enumFromKey<Why>(word)) {
        return [reason](const Event& event) { return event.because.reason == reason; };
    }
    std::vector<std::string> known(words.begin(), words.end());
    std::ranges::copy(keysOf<EventKind>(), std::back_inserter(known));
    std::ranges::copy(keysOf<Why>(), std::back_inserter(known));
    return failure({}, inQuotes(word) + " is no kind of event, no reason and no comparison" +
                           didYouMean(word, known));
}

bool holdsIn(const Player& player, const World& world, const Condition& condition) {
    return holds(condition, [&](const ValuePath& path) { return player.valueAt(world, path); });
}

std::optional<BreakHit> hitByEvent(const Run& run, const Event& event,
                                   std::span<const Breakpoint> breakpoints) {
    if (std::ranges::none_of(breakpoints, [&](const Breakpoint& one) { return one.matches(event); })) {
        return std::nullopt;
    }
    return BreakHit{event.frame, event.who, sentenceOf(*run.assets, event), event};
}

std::optional<BreakHit> latestEventBefore(const Run& run, Frame frame,
                                          std::span<const Breakpoint> breakpoints) {
    for (std::size_t end = run.events.countThrough(frame - 1);
         end > 0 && run.events[end - 1].frame >= run.first; --end) {
        if (std::optional<BreakHit> hit = hitByEvent(run, run.events[end - 1], breakpoints)) {
            return hit;
        }
    }
    return std::nullopt;
}

/// Runs go only forwards, so this replays the stretch after each keyframe, from the latest.
std::optional<Frame> lastHeld(Player& player, const Condition& condition, Frame from, Frame earliest,
                              Progress& progress) {
    const Frame every = std::min(player.history().keyframeEvery, 30 * kFramesPerSecond);
    bool stillHolds = true;
    std::vector<bool> held;
    for (Frame end = from; end >= earliest && !progress.cancelled();) {
        const Frame begin = std::max(end / every * every, earliest);
        held.clear();
        for (Frame frame = begin; frame <= end; ++frame) {
            player.seek(frame);
            held.push_back(holdsIn(player, *player.world(), condition));
        }
        for (; end >= begin; --end) {
            if (held[end - begin] && !stillHolds) {
                return end;
            }
            stillHolds = stillHolds && held[end - begin];
        }
        progress.report("Searching back", static_cast<double>(from - end) / (from - earliest + 1));
    }
    return std::nullopt;
}

}  // namespace

Result<EntityId> entityOf(const Assets& assets, const ValuePath& path) {
    return namedEntity(assets, path.entity);
}

Result<Breakpoint> Breakpoint::parse(const Assets& assets, std::string_view text) {
    Breakpoint made;
    const std::size_t begin = std::min(text.find_first_not_of(' '), text.size());
    made.text_ = text.substr(begin, text.find_last_not_of(' ') + 1 - begin);
    const std::string word = made.text_.substr(0, made.text_.find(' '));
    if (made.text_.find_first_of("=<>") != std::string::npos || word.find('.') != std::string::npos) {
        Result<Condition> condition = parseCondition(made.text_);
        if (!condition) {
            return failure(condition.error());
        }
        for (const ValuePath* path : pathsIn(*condition)) {
            const Result<EntityId> entity = entityOf(assets, *path);
            if (!entity) {
                return failure(entity.error());
            }
            made.entity_ = made.entity_ ? made.entity_ : *entity;
        }
        made.condition_ = std::move(*condition);
        return made;
    }
    const std::size_t name = made.text_.find_first_not_of(' ', word.size());
    return testFor(word).and_then([&](auto test) {
        made.test_ = std::move(test);
        return (name == std::string::npos ? EntityId() : namedEntity(assets, made.text_.substr(name)))
            .map([&](EntityId entity) {
                made.entity_ = entity;
                return made;
            });
    });
}

std::optional<BreakHit> hitByStep(const Player& player, const World& before,
                                  std::span<const Breakpoint> breakpoints) {
    const EventLog& events = player.events();
    const std::size_t end = breakpoints.empty() ? 0 : events.countThrough(player.frame());
    for (std::size_t i = events.countThrough(before.frame); i < end; ++i) {
        if (std::optional<BreakHit> hit = hitByEvent(player.run(), events[i], breakpoints)) {
            return hit;
        }
    }
    for (const Breakpoint& one : breakpoints) {
        if (one.condition() && holdsIn(player, *player.world(), *one.condition()) &&
            !holdsIn(player, before, *one.condition())) {
            return BreakHit{player.frame(), one.entity(), one.text() + " has come to hold"};
        }
    }
    return std::nullopt;
}

std::optional<BreakHit> hitInPlace(const Player& player, std::span<const Breakpoint> breakpoints) {
    for (const Breakpoint& one : breakpoints) {
        if (one.condition() && holdsIn(player, *player.world(), *one.condition())) {
            return BreakHit{player.frame(), one.entity(), one.text() + " holds"};
        }
    }
    return std::nullopt;
}

std::string hintAfterMiss(const Player& player, std::span<const Breakpoint> breakpoints) {
    if (const std::optional<BreakHit> hit = hitInPlace(player, breakpoints)) {
        return " At this frame, " + hit->text + ".";
    }
    for (const Breakpoint& one : breakpoints) {
        for (const ValuePath* path :
             one.condition() ? pathsIn(*one.condition()) : std::vector<const ValuePath*>()) {
            if (std::holds_alternative<std::monostate>(player.valueAt(*player.world(), *path))) {
                return " At this frame, " + path->spelling +
                       " has no value: is it spelt as in the inspector?";
            }
        }
    }
    return {};
}

std::optional<BreakHit> findNext(Player& player, std::span<const Breakpoint> breakpoints, Frame last,
                                 Progress& progress) {
    for (const Frame first = player.frame();
         player.frame() < last && player.canStep() && !progress.cancelled();) {
        const std::shared_ptr<const World> before = player.world();
        player.step();
        if (std::optional<BreakHit> hit = hitByStep(player, *before, breakpoints)) {
            return hit;
        }
        progress.report("Searching", static_cast<double>(player.frame() - first) / (last - first));
    }
    return std::nullopt;
}

std::optional<BreakHit> findPrevious(Player& player, std::span<const Breakpoint> breakpoints,
                                     Progress& progress) {
    const Frame from = player.frame();
    std::optional<BreakHit> best = latestEventBefore(player.run(), from, breakpoints);
    for (const Breakpoint& one : breakpoints) {
        const Frame earliest = best ? best->frame + 1 : player.run().first;
        if (const auto frame = one.condition() ? lastHeld(player, *one.condition(), from, earliest, progress)
                                               : std::nullopt) {
            best = BreakHit{*frame, one.entity(), one.text() + " held for the last time"};
        }
    }
    best = progress.cancelled() ? std::nullopt : best;
    player.seek(best ? best->frame : from);
    return best;
}

}  // namespace backlot
