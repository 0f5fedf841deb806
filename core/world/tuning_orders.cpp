#include "core/world/tuning_orders.h"

namespace backlot {
namespace {

template <class Tuning>
bool setTerm(std::span<const Term<Tuning>> terms, Tuning& tuning, const Command& command, EventSink& events) {
    const Term<Tuning>* term = findTerm(terms, command.term);
    const bool fits = term != nullptr && command.value >= term->least && command.value <= term->most;
    if (fits) {
        const float before = std::exchange(tuning.*term->member, static_cast<float>(command.value));
        events.emit(EventKind::Order, {}, {Why::TermTuned, {}, command.value, before});
    }
    return fits;
}

}  // namespace

void tune(World& world, const Command& command, EventSink& events) {
    if (!setTerm(crowdTerms(), world.crowd.tuning, command, events) &&
        !setTerm(missionTerms(), world.driving.missionTuning, command, events)) {
        events.emit(EventKind::Refusal, {}, {Why::TermRefused, {}, command.value});
    }
}

}  // namespace backlot
