#pragma once

#include "widgets/session/loading.h"
#include "widgets/session/moment.h"
#include "widgets/session/notifier.h"

#include <QObject>

#include <future>
#include <list>
#include <set>

namespace backlot::ui {

class Playback;
class Workbench;

struct BreakpointEntry {
    std::string text;  ///< As Breakpoint::parse takes it.
    bool on = true;
};

/// What the panels share: the open file, the frame on show, and the selection. Only the UI thread uses it.
class Session : public QObject {
public:
    Session();
    ~Session() override;

    /// Loads on another thread. What is open stays open, and plays on, unless this succeeds.
    void open(OpenRequest request);
    /// Builds the run of an edited scene on another thread, up to the frame on show, and then takes it up
    /// with the same selection. It has the commands of this run, but for the first `commandsDropped`.
    void rebuild(std::shared_ptr<const Scene> scene, OpenRequest population, std::size_t commandsDropped);
    bool isOpen() const { return moment_ != nullptr; }
    bool loading() const { return !jobs_.empty() && !jobs_.back().progress->cancelled(); }

    const Document& document() const { return document_; }
    // These two need an open file.
    const Moment& moment() const { return *moment_; }
    const Assets& assets() const { return *moment_->assets; }

    bool playing() const { return playing_; }
    /// Pausing holds the frame that is on show.
    void setPlaying(bool playing);
    double rate() const { return rate_; }
    void setRate(double rate);

    /// Playing pauses at those that are on, and selects whom they concern.
    const std::vector<BreakpointEntry>& breakpoints() const { return breakpoints_; }
    bool breaksOn(std::string_view text) const;
    /// Adds it, if it is new.
    void setBreakpoint(const std::string& text, bool on);
    void removeBreakpoint(std::string_view text);
    /// Goes to the next hit, or with a `direction` of -1 the previous.
    void searchBreakpoints(int direction);

    /// Pauses, and goes to a frame. Until it arrives, other frames may show.
    void seek(Frame frame);
    void stepBy(Frame frames) { seek(goal() + frames); }
    /// The frame that is being sought, or else the one on show.
    Frame goal() const { return seeking_ ? goal_ : moment_->frame(); }
    /// Gives a command at the frame on show, and starts a branch if the run has gone further.
    void apply(Command command);
    /// For a stream of commands. While playing it gives one at the frame that the run has reached, which may
    /// be past the one on show, so that the run never steps back.
    void applyLive(Command command);

    /// Has the playback thread do some work. It needs an open file.
    void request(std::function<void(Workbench&)> work);
    /// The same for work that shows its progress, and that a seek cancels.
    void requestLong(std::function<void(Workbench&, Progress&)> work);

    /// The load or seek under way, or null.
    const Progress* work() const;
    void cancelWork();
    /// Whether all that was asked for is on show.
    bool settled() const;

    EntityId selected() const { return selected_; }
    void select(EntityId entity);
    /// The selected vehicle, or the one that tows the selection; null if there is none at this frame.
    const Vehicle* selectedVehicle() const;
    /// What stays in the inspector and the timeline beside the selection.
    EntityId compared() const { return compared_; }
    void compareWith(EntityId entity);

    /// Is offered each command that `apply` is given, and returns true if it has dealt with it.
    std::function<bool(const Command&)> divert;

    /// There are new assets: a file's, or if the document is `rebuilt`, an edit's. `shown` and
    /// `selectionChanged` follow it.
    Notifier<> opened;
    Notifier<const Error&> failed;
    Notifier<const Error&> rebuildFailed;
    Notifier<> shown;                 ///< There is a new moment.
    Notifier<> rewritten;             ///< The events so far no longer hold; `shown` follows.
    Notifier<> selectionChanged;      ///< Or what it is compared with.
    Notifier<const BreakHit&> broke;  ///< It has stopped for this; it follows `shown`.
    Notifier<> breakpointsChanged;
    Notifier<const std::string&> said;
    Notifier<> stateChanged;  ///< Playing, the rate, or the work under way.

private:
    struct Job {
        std::unique_ptr<Progress> progress = std::make_unique<Progress>();
        std::future<Result<Loaded>> result;
        bool rebuilds = false;
    };

    void launch(std::function<Result<Loaded>(Progress&)> work, bool rebuilds);
    void resume(Loaded loaded);
    void finish(std::list<Job>::iterator job);
    void start(Loaded loaded);
    void takeLatest();
    void sendBreaks();
    void startSeeking(Frame frame);

    Document document_;
    std::shared_ptr<const Moment> moment_;
    EntityId selected_;
    EntityId compared_;
    bool playing_ = false;
    double rate_ = 1;
    std::vector<BreakpointEntry> breakpoints_;
    Frame goal_ = 0;
    std::shared_ptr<Progress> seeking_;
    std::atomic<bool> wakePosted_ = false;
    std::function<void()> rebuildAgain_;  ///< If one is under way: for when a command comes meanwhile.
    std::list<Job> jobs_;                 ///< All but the last are cancelled, and only winding down.
    std::unique_ptr<Playback> playback_;
};

}  // namespace backlot::ui
