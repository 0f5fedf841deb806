#pragma once

#include "core/replay/player.h"

#include <mutex>

namespace backlot {

/// ID.COLUMN or ID.SNAPSHOT.FIELD, of an entity that the run can have.
Result<ValuePath> parsePath(const Assets& assets, std::string_view text);

/// The values of some paths on each frame of one run, as far as they are known. Any thread may use it.
class Plots {
public:
    /// The least and the most of some frames; both are NaN if none of them has a number.
    struct Range {
        double least = std::numeric_limits<double>::quiet_NaN();
        double most = std::numeric_limits<double>::quiet_NaN();
    };

    explicit Plots(std::vector<ValuePath> paths) : paths_(std::move(paths)), values_(paths_.size()) {}

    const std::vector<ValuePath>& paths() const { return paths_; }

    /// Takes the player's frame. A truth counts as 0 or 1.
    void sample(const Player& player);
    /// Replays the frames up to `last` that are not known yet.
    void fill(Player& player, Frame last, Progress& progress);
    std::optional<Frame> firstUnknown(Frame first, Frame last) const;

    /// Of the frames from `first` to `last`.
    Range rangeOf(std::size_t plot, Frame first, Frame last) const;

    /// A row for each known frame from `first` to `last`. Numbers read back exactly.
    std::string csv(Frame first, Frame last) const;

private:
    const std::vector<ValuePath> paths_;
    mutable std::mutex mutex_;
    std::vector<bool> known_;
    std::vector<std::vector<double>> values_;  ///< By plot and frame; NaN where it has no number.
};

}  // namespace backlot
