#include "widgets/session/session.h"

#include "core/editing/references.h"
#include "widgets/session/playback.h"
#include "widgets/session/post.h"
#include "widgets/session/workbench.h"

namespace backlot::ui {

Session::Session() = default;

Session::~Session() {
    for (const Job& job : jobs_) {
        job.progress->cancel();
    }
}

void Session::open(OpenRequest request) {
    rebuildAgain_ = nullptr;
    launch([request = std::move(request)](Progress& progress) { return load(request, progress); }, false);
}

void Session::rebuild(std::shared_ptr<const Scene> scene, OpenRequest population,
                      std::size_t commandsDropped) {
    Document edited{std::move(population), std::move(scene), document_.store, document_.memo};
    rebuildAgain_ = [this, edited, commandsDropped] {
        rebuild(edited.scene, edited.request, commandsDropped);
    };
    const std::span<const Command> given = *moment_->commands;
    const std::span<const Command> kept = given.subspan(std::min(commandsDropped, given.size()));
    std::vector commands(kept.begin(), kept.end());
    edit::followRenames(*document_.scene, *edited.scene, commands);
    launch([edited, commands = std::move(commands),
            frame = goal()](Progress& progress) { return ui::rebuild(edited, commands, frame, progress); },
           true);
}

void Session::launch(std::function<Result<Loaded>(Progress&)> work, bool rebuilds) {
    if (!jobs_.empty()) {
        jobs_.back().progress->cancel();
    }
    const auto job = jobs_.emplace(jobs_.end());
    job->rebuilds = rebuilds;
    job->result = std::async(std::launch::async, [this, job, work = std::move(work)] {
        Result<Loaded> loaded = work(*job->progress);
        postTo(*this, [this, job] { finish(job); });
        return loaded;
    });
    stateChanged();
}

void Session::finish(std::list<Job>::iterator job) {
    Result<Loaded> loaded = job->result.get();
    const bool wanted = !job->progress->cancelled();
    const bool rebuilds = job->rebuilds;
    jobs_.erase(job);
    if (wanted && loaded && rebuilds) {
        resume(std::move(*loaded));
    } else if (wanted && loaded) {
        selected_ = compared_ = {};
        playing_ = false;
        start(std::move(*loaded));
    } else if (wanted) {
        (rebuilds ? rebuildFailed : failed)(loaded.error());
    }
    stateChanged();
}

void Session::resume(Loaded loaded) {
    rebuildAgain_ = nullptr;
    const Frame wanted = goal();
    const bool seeks = seeking_ || !playing_;
    for (EntityId* entity : {&selected_, &compared_}) {
        *entity = *entity ? loaded.player.assets()->idOf(assets().nameOf(*entity)).value_or(EntityId())
                          : EntityId();
    }
    start(std::move(loaded));
    if (seeks && wanted != moment_->frame()) {
        startSeeking(wanted);
    }
    playback_->setRate(playing_ ? rate_ : 0);
}

void Session::start(Loaded loaded) {
    // However fast frames come, at most one wake-up waits in the queue.
    playback_ = std::make_unique<Playback>(std::move(loaded.player), [this] {
        if (!wakePosted_.exchange(true)) {
            postTo(*this, [this] { takeLatest(); });
        }
    });
    document_ = std::move(loaded.document);
    moment_ = playback_->latest();
    seeking_.reset();
    sendBreaks();
    rewritten();
    opened();
    shown();
    selectionChanged();
}

void Session::takeLatest() {
    wakePosted_ = false;
    std::shared_ptr<const Moment> latest = playback_->latest();
    if (latest == moment_) {
        return;
    }
    const bool wasRewritten = latest->rewrites != moment_->rewrites;
    const bool hasBroken = latest->breaks != moment_->breaks;
    const bool arrived = seeking_ && latest->served == playback_->requested();
    const bool hasNotice = latest->notices != moment_->notices;
    const bool commanded = latest->commands != moment_->commands;
    moment_ = std::move(latest);
    if (commanded && loading() && rebuildAgain_) {
        // It replaces itself as it runs.
        std::exchange(rebuildAgain_, nullptr)();
    }
    if (arrived) {
        seeking_.reset();
        stateChanged();
    }
    if (wasRewritten) {
        rewritten();
    }
    shown();
    if (hasNotice) {
        said(moment_->notice);
    }
    if (hasBroken || (playing_ && moment_->posesOnly && moment_->frame() == moment_->furthest)) {
        playing_ = false;
        playback_->setRate(0);
        stateChanged();
    }
    if (hasBroken) {
        select(moment_->hit.who ? moment_->hit.who : selected_);
        broke(moment_->hit);
    }
}

bool Session::breaksOn(std::string_view text) const {
    const auto found = std::ranges::find(breakpoints_, text, &BreakpointEntry::text);
    return found != breakpoints_.end() && found->on;
}

void Session::setBreakpoint(const std::string& text, bool on) {
    const auto found = std::ranges::find(breakpoints_, text, &BreakpointEntry::text);
    (found != breakpoints_.end() ? *found : breakpoints_.emplace_back(BreakpointEntry{text})).on = on;
    sendBreaks();
    stateChanged();
}

void Session::removeBreakpoint(std::string_view text) {
    std::erase_if(breakpoints_, [&](const BreakpointEntry& entry) { return entry.text == text; });
    sendBreaks();
    stateChanged();
}

void Session::sendBreaks() {
    std::vector<Breakpoint> active;
    for (BreakpointEntry& entry : breakpoints_) {
        // One that names what this run lacks is switched off.
        if (isOpen() && entry.on) {
            entry.on = Breakpoint::parse(assets(), entry.text)
                           .map([&](Breakpoint one) { active.push_back(std::move(one)); })
                           .has_value();
        }
    }
    if (isOpen()) {
        request([active](Workbench& bench) { bench.breakpoints = active; });
    }
    breakpointsChanged();
}

void Session::searchBreakpoints(int direction) {
    setPlaying(false);
    requestLong([direction](Workbench& bench, Progress& progress) { bench.search(direction, progress); });
}

void Session::setPlaying(bool playing) {
    if (!isOpen() || playing == playing_) {
        return;
    }
    if (playing) {
        playing_ = true;
        setRate(rate_);
    } else {
        seek(goal());
    }
}

void Session::setRate(double rate) {
    rate_ = rate;
    if (playing_) {
        playback_->setRate(rate_);
    }
    stateChanged();
}

void Session::seek(Frame frame) {
    playing_ = false;
    playback_->setRate(0);
    startSeeking(frame);
    stateChanged();
}

void Session::startSeeking(Frame frame) {
    goal_ = std::clamp(frame, moment_->first,
                       moment_->posesOnly ? moment_->furthest : std::numeric_limits<Frame>::max());
    seeking_ = playback_->requestLong([goal = goal_](Workbench& bench, Progress& progress) {
        if (!progress.cancelled()) {
            bench.seek(goal, &progress);
        }
    });
}

void Session::request(std::function<void(Workbench&)> work) {
    playback_->request(std::move(work));
}

void Session::requestLong(std::function<void(Workbench&, Progress&)> work) {
    goal_ = goal();
    seeking_ = playback_->requestLong(
        [from = playing_ ? -1 : goal_, work = std::move(work)](Workbench& bench, Progress& progress) {
            // It has cancelled any seek that was under way.
            if (from >= 0) {
                bench.seek(from, &progress);
            }
            work(bench, progress);
        });
    stateChanged();
}

void Session::apply(Command command) {
    command.frame = moment_->frame();
    if (divert && divert(command)) {
        return;
    }
    seeking_.reset();
    playback_->cancelLong();
    request([command = std::move(command)](Workbench& bench) {
        bench.seek(command.frame);
        bench.give(command);
    });
    stateChanged();
}

void Session::applyLive(Command command) {
    if (playing_) {
        request([command = std::move(command)](Workbench& bench) { bench.give(command); });
    } else {
        apply(std::move(command));
    }
}

const Progress* Session::work() const {
    return loading() ? jobs_.back().progress.get() : seeking_.get();
}

void Session::cancelWork() {
    if (loading()) {
        jobs_.back().progress->cancel();
    } else if (seeking_) {
        seeking_->cancel();
    }
    stateChanged();
}

bool Session::settled() const {
    return !loading() && (!isOpen() || moment_->served == playback_->requested());
}

void Session::select(EntityId entity) {
    if (std::exchange(selected_, entity) != entity) {
        selectionChanged();
    }
}

const Vehicle* Session::selectedVehicle() const {
    const bool drives = selected_.kind() == EntityKind::Vehicle || selected_.kind() == EntityKind::Trailer;
    return drives && !moment_->posesOnly ? moment_->world->findVehicle(selected_.as(EntityKind::Vehicle))
                                         : nullptr;
}

void Session::compareWith(EntityId entity) {
    if (std::exchange(compared_, entity) != entity) {
        selectionChanged();
    }
}

}  // namespace backlot::ui
