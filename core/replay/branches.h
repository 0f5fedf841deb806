#pragma once

#include "core/replay/player.h"

namespace backlot {

/// One course that a run has taken.
struct Branch {
    std::string name;
    int parent = -1;     ///< None for the original.
    Frame forkedAt = 0;  ///< The last frame that it shares with its parent.
    Command cause;       ///< That began it.
    Run run;             ///< As it was when the player last left it.
};

/// The branches of one player's run. The player is always on one of them.
class Branches {
public:
    /// Branches that the player has left share this part of the budget of history.
    static constexpr std::size_t kBudgetShare = 4;

    const std::vector<Branch>& all() const { return branches_; }
    int current() const { return current_; }

    /// Gives a command at the player's frame. If the run has gone further, that future is kept, and the
    /// player goes on in a new branch. Returns whether it does. A frame or two are dropped instead, unless
    /// `keepsAny`.
    bool give(Player& player, Command command, bool keepsAny = false);

    /// The last frame that two branches have from a common ancestor.
    Frame sharedThrough(int one, int other) const;

    /// The player stays at its frame, unless that is cancelled.
    void change(Player& player, int branch, Progress* progress = nullptr);

private:
    void leave(Player& player, int next);

    std::vector<Branch> branches_{{"Original"}};
    int current_ = 0;
};

}  // namespace backlot
