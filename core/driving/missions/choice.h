#pragma once

#include "core/driving/drive_context.h"

// How a manoeuvre or a tactic chooses among its states, and leaves the reasons for the driving view.

namespace backlot {

template <class State>
struct Candidate {
    State state;
    Because because;  ///< Holds if it is chosen.
    Because against;  ///< None if it could be.
};

/// The first of the reasons that holds.
inline Because firstOf(std::initializer_list<Because> reasons) {
    const auto* found =
        std::ranges::find_if(reasons, [](const Because& one) { return static_cast<bool>(one); });
    return found != reasons.end() ? *found : Because();
}

inline Because when(bool holds, const Because& because) {
    return holds ? because : Because();
}

template <class State>
void noteOption(DriveContext& ctx, State state, const Because& because, bool chosen) {
    Resolve& resolve = ctx.mission->resolve;
    if (resolve.optionCount < Resolve::kMostOptions) {
        resolve.options[resolve.optionCount++] = {because, ctx.taskIndex(), static_cast<std::uint8_t>(state),
                                                  chosen};
    }
    resolve.doing = chosen ? because : resolve.doing;
}

/// The first candidate with nothing against it, or else the last.
template <class State>
Candidate<State> weigh(DriveContext& ctx, std::initializer_list<Candidate<State>> candidates) {
    const auto* chosen = std::find_if(candidates.begin(), candidates.end() - 1,
                                      [](const Candidate<State>& one) { return !one.against; });
    for (const Candidate<State>& one : candidates) {
        noteOption(ctx, one.state, &one == chosen ? one.because : firstOf({one.against, Why::RanksLower}),
                   &one == chosen);
    }
    return *chosen;
}

/// For a selector whose first state is a hub, which every change of mind passes through for a frame.
template <class State>
Step throughHub(const DriveContext& ctx, const Candidate<State>& chosen) {
    const auto state = ctx.state<State>();
    if (state == chosen.state) {
        return stay();
    }
    return state == State{} ? go(chosen.state, chosen.because) : go(State{}, Why::ChoosesAgain);
}

/// The transitions of such a selector: from the hub to each of so many states, and back.
template <class State, State Last>
constexpr auto spokesUpTo() {
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{Transition(State{}, static_cast<State>(Index + 1))...,
                          Transition(static_cast<State>(Index + 1), State{})...};
    }(std::make_index_sequence<static_cast<std::size_t>(Last)>());
}

/// Why a tactic cannot go on, if so: its quarry is gone or is itself, or the layers beneath have failed.
inline Because reasonToGiveUp(const DriveContext& ctx) {
    if (ctx.quarry == nullptr) {
        return Why::TargetAbsent;
    }
    return firstOf({when(ctx.quarry->id == ctx.vehicle.id, Why::TargetIsAboard),
                    when(ctx.childOutcome() == Outcome::Failed, ctx.childEnded())});
}

/// The same, for a tactic whose quarry must be a vehicle on the road.
inline Because reasonToGiveUpOnWheels(const DriveContext& ctx) {
    return firstOf(
        {reasonToGiveUp(ctx), when(ctx.quarry != nullptr && !ctx.quarry->drives, Why::TargetHasNoWheels)});
}

}  // namespace backlot
