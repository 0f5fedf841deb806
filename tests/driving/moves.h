#pragma once

#include "core/world/task_list.h"
#include "tests/support/play.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

namespace backlot::test {

/// Tasks, each with a state that it was in and the one that it went to. A start has its state twice.
using Moves = std::set<std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>>;

inline void addMoves(Play play, double seconds, Moves& moves) {
    play.run(seconds);
    std::map<std::pair<EntityId, int>, std::uint8_t> states;
    for (const Event& event : play.events) {
        if (event.kind == EventKind::Transition || event.kind == EventKind::TaskStarted) {
            std::uint8_t& state = states[{event.who, event.layer}];
            moves.emplace(event.task, event.kind == EventKind::Transition ? state : event.state, event.state);
            state = event.state;
        }
    }
}

/// Of the tasks in the list from `first` up to `end`: the samples reach each state, and `all` has each
/// transition.
inline void expectReached(std::string_view first, std::string_view end, const Moves& inSamples,
                          const Moves& all) {
    std::uint8_t task = 0;
    while (taskKey(task) != first) {
        ++task;
    }
    for (; taskKey(task) != end; ++task) {
        for (const Transition& transition : allTasks()[task]->transitions) {
            const std::string name =
                fmt::format("{}: {} to {}", taskKey(task), stateKey(task, transition.from),
                            stateKey(task, transition.to));
            EXPECT_TRUE(all.contains({task, transition.from, transition.to})) << name;
            EXPECT_TRUE(std::ranges::any_of(inSamples,
                                            [&](const auto& move) {
                                                return std::get<0>(move) == task &&
                                                       std::get<2>(move) == transition.to;
                                            }))
                << name << ", whose end no sample reaches";
        }
    }
}

}  // namespace backlot::test
