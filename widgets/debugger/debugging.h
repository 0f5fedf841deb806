#pragma once

#include "core/replay/compare.h"
#include "core/replay/plots.h"
#include "core/replay/recording/header.h"
#include "core/replay/unit_forces.h"
#include "core/replay/why.h"
#include "widgets/editing/background.h"
#include "widgets/session/session.h"

namespace backlot::ui {

class Probe;

/// What the user has asked of the run: plots, bookmarks, a comparison and a unit's forces. The answers are
/// worked out on other threads, by players of their own.
class Debugging {
public:
    explicit Debugging(Session& session);

    const Plots& plots() const { return *plots_; }
    const std::shared_ptr<Plots>& sharedPlots() const { return plots_; }
    Result<> addPlot(std::string_view path);
    void removePlot(std::size_t index);

    /// In frame order.
    const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }
    /// At the frame on show, with the selection.
    void addBookmark(std::string note);
    void removeBookmark(std::size_t index);

    /// Opens another file, to show it as a ghost.
    void compareWithFile(const std::filesystem::path& file);
    /// Between the run and its ghost; none as far as they agree.
    const std::optional<RunDifference>& difference() const { return difference_; }
    Frame comparedThrough() const { return comparedThrough_; }

    /// Of the selected unit, at or near the frame on show.
    const std::vector<UnitForce>& forces() const { return forces_; }

    /// Does slow work on another thread, and says its outcome.
    void doInBackground(std::function<Result<std::string>(Progress&)> work);
    /// Whether every answer is there.
    bool settled() const;

    Notifier<> plotsChanged;
    Notifier<> bookmarksChanged;
    Notifier<> compared;
    Notifier<> forcesChanged;
    Notifier<const std::string&> said;

private:
    void onOpened();
    void setPlots(std::vector<ValuePath> paths);
    void pinBookmarks();
    void fillPlots();
    void compare();
    void findForces();

    Session& session_;
    std::shared_ptr<Plots> plots_ = std::make_shared<Plots>(std::vector<ValuePath>());
    std::vector<Bookmark> bookmarks_;
    std::optional<std::uint64_t> comparison_;  ///< Moment::comparisons when it began.
    std::optional<RunDifference> difference_;
    Frame comparedThrough_ = -1;
    std::shared_ptr<Probe> probe_;
    std::pair<std::shared_ptr<const World>, EntityId> probed_;
    std::vector<UnitForce> forces_;

    Background<bool> filling_;
    Background<std::optional<RunDifference>> comparing_;
    Background<Result<Loaded>> opening_;
    Background<std::vector<UnitForce>> probing_;
    std::list<Background<Result<std::string>>> chores_;
};

}  // namespace backlot::ui
