#pragma once

#include "core/replay/player.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot::test {

/// "car" drives off at 1 s, stops at 6 s and goes on at 12 s. "ann" gets into "van", and "folk" walk north.
inline const std::string kErrands = R"(
    "nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [400, 0]}],
    "roads": [{"id": "main", "from": "w", "to": "e"}],
    "focus": {"follow": "car"},
    "vehicles": [{"id": "car", "at": [-100, -1.75]}, {"id": "van", "type": "van", "at": [-90, 12]}],
    "peds": [{"id": "ann", "at": [-92, 17]}],
    "crowds": [{"id": "folk", "count": 40, "area": [[-60, 15], [-50, 22]], "goal": [-55, 45]}],
    "script": [{"time": 1, "actor": "car", "do": "cruise", "speed": 8}, {"time": 1, "actor": "ann", "do": "enter", "vehicle": "van"},
               {"time": 6, "actor": "car", "do": "stop"}, {"time": 12, "actor": "car", "do": "cruise", "speed": 8}])";

inline Player playerOf(Setup setup, const HistoryOptions& history = {}) {
    Progress progress;
    return orThrow(Player::open(compiled(std::move(setup)), {{.threads = 1}, history}, progress));
}

inline Player errands(const HistoryOptions& history = {}) {
    return playerOf(setupWith(kErrands), history);
}

inline EntityId idIn(const Player& player, std::string_view name) {
    return player.assets()->idOf(name).value();
}

inline Pose poseIn(const Player& player, std::string_view name) {
    return poseOf(*player.assets(), *player.world(), idIn(player, name)).value();
}

inline std::vector<std::string> sentencesOf(const Run& run) {
    std::vector<std::string> sentences;
    sentences.reserve(run.events.size());
    for (std::size_t i = 0; i < run.events.size(); ++i) {
        sentences.push_back(std::to_string(run.events[i].frame) + ": " +
                            sentenceOf(*run.assets, run.events[i]));
    }
    return sentences;
}

}  // namespace backlot::test
