#include "core/replay/branches.h"

namespace backlot {
namespace {

/// A run that is paused has often gone this much further than the frame on show.
constexpr Frame kNotWorthKeeping = 2;

}  // namespace

bool Branches::give(Player& player, Command command, bool keepsAny) {

    const Run& run = player.run();
    const bool laterCommands = !run.commands->empty() && run.commands->back().frame > player.frame();
    const bool forks = !run.posesOnly &&
                       (run.furthest > player.frame() + (keepsAny ? 0 : kNotWorthKeeping) || laterCommands);
    if (forks) {
        branches_.push_back(
            {"Branch " + std::to_string(branches_.size()), current_, player.frame(), command});
        leave(player, static_cast<int>(branches_.size()) - 1);
    }
    player.apply(std::move(command));
    return forks;
}

Frame Branches::sharedThrough(int one, int other) const {
    Frame shared = std::numeric_limits<Frame>::max();
    // A parent is older than its children. It may since have dropped the frames just before a fork.
    while (one != other) {
        int& younger = one > other ? one : other;
        shared = std::min(shared, branches_[younger].forkedAt - kNotWorthKeeping);
        younger = branches_[younger].parent;
    }
    return shared;
}

void Branches::change(Player& player, int branch, Progress* progress) {
    if (branch == current_ || branch < 0 || branch >= std::ssize(branches_)) {
        return;
    }
    const Frame frame = player.frame();
    Run run = std::exchange(branches_[branch].run, {});
    leave(player, branch);
    player.takeUp(std::move(run));
    player.seek(frame, progress);
}

void Branches::leave(Player& player, int next) {
    branches_[std::exchange(current_, next)].run = player.run();
    const std::size_t each = player.history().budget / kBudgetShare / (branches_.size() - 1);
    std::size_t held = 0;
    for (Branch& branch : branches_) {
        if (branch.run.keyframes) {
            Keyframes kept = *branch.run.keyframes;
            Frame every = HistoryOptions().keyframeEvery;
            thin(kept, each, every, {});
            held += bytesIn(kept);
            branch.run.keyframes = std::make_shared<const Keyframes>(std::move(kept));
        }
    }
    player.setHeldElsewhere(held);
}

}  // namespace backlot
