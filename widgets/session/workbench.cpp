#include "widgets/session/workbench.h"

#include "core/replay/recording/recording.h"

namespace backlot::ui {
namespace {

constexpr std::size_t kProfiledSteps = 300;
constexpr Frame kSearchAhead = 10 * 60 * kFramesPerSecond;

}  // namespace

Workbench::Workbench(Player player) : player_(std::move(player)) {
    player_.onStep = [this](const StepProfile* profile) { onStep(profile); };
}

Workbench::~Workbench() {
    stopRecording({});
}

Moment Workbench::moment() const {
    Moment moment = counts_;
    static_cast<Run&>(moment) = player_.run();
    moment.world = player_.world();
    moment.history = player_.history();
    const auto waiting = std::ranges::equal_range(*moment.commands, moment.frame(), {}, &Command::frame);
    moment.waiting.assign(waiting.begin(), waiting.end());
    for (const Branch& branch : branches_.all()) {
        moment.branches.push_back({branch.name, branch.parent, branch.forkedAt, branch.cause});
    }
    moment.branch = branches_.current();
    if (moment.ghost && ghost_) {
        moment.ghost->run = ghost_->run();
        moment.ghost->world = ghost_->frame() == moment.frame() ? ghost_->world() : nullptr;
    }
    moment.profile.assign(profile_.begin(), profile_.end());
    return moment;
}

void Workbench::say(std::string notice) {
    ++counts_.notices;
    counts_.notice = std::move(notice);
}

void Workbench::onStep(const StepProfile* profile) {
    const World& world = *player_.world();
    if (profile) {
        const HistoryStats history = player_.history();
        StepSample sample{world.frame, *profile, world.tierCounts(), {}, history.bytes + history.otherBytes};
        for (const Vehicle& vehicle : world.vehicles) {
            const bool thought =
                vehicle.tasks >= 0 && world.driving.thoughts[world.slotOf(vehicle)].at == world.frame;
            sample.thoughts.at(static_cast<std::size_t>(vehicle.tier)) += thought ? 1 : 0;
        }
        profile_.push_back(sample);
        if (profile_.size() > kProfiledSteps) {
            profile_.pop_front();
        }
    }
    if (plots_) {
        plots_->sample(player_);
    }
    if (recorder_ && world.frame == recorder_->last() + 1) {
        if (const Result<> added = recorder_->add(player_); !added) {
            recorder_.reset();
            counts_.recordingTo.clear();
            say("Recording has stopped: " + added.error().text());
        }
    }
}

void Workbench::seek(Frame frame, Progress* progress) {
    const bool wasExact = !player_.run().posesOnly;
    if (player_.seek(frame, progress) && ghost_) {
        ghost_->seek(player_.frame(), progress);
    }
    if (wasExact && player_.run().posesOnly) {
        rewrite();
    }
}

bool Workbench::step() {
    if (!player_.canStep()) {
        say("The recording ends here, and " + std::string(kCannotContinue) + ".");
        return false;
    }
    const std::shared_ptr<const World> before = player_.world();
    const bool wasExact = !player_.run().posesOnly;
    player_.step();
    if (wasExact && player_.run().posesOnly) {
        rewrite();
    }
    if (ghost_) {
        ghost_->seek(player_.frame());
    }
    const std::optional<BreakHit> hit = hitByStep(player_, *before, breakpoints);
    if (hit) {
        ++counts_.breaks;
        counts_.hit = *hit;
    }
    return !hit;
}

void Workbench::search(int direction, Progress& progress) {
    const Frame from = player_.frame();
    const std::optional<BreakHit> hit = direction > 0
                                            ? findNext(player_, breakpoints, from + kSearchAhead, progress)
                                            : findPrevious(player_, breakpoints, progress);
    seek(hit ? hit->frame : from);
    if (hit) {
        ++counts_.breaks;
        counts_.hit = *hit;
    } else if (!progress.cancelled()) {
        say((direction > 0 ? "No breakpoint is hit in the next ten minutes."
                           : "No breakpoint was hit before this frame.") +
            hintAfterMiss(player_, breakpoints));
    }
}

void Workbench::rewrite() {
    ++counts_.rewrites;
    plots_.reset();
}

void Workbench::setPlots(std::shared_ptr<Plots> plots, std::uint64_t ofRewrite) {
    plots_ = ofRewrite == counts_.rewrites ? std::move(plots) : nullptr;
}

void Workbench::give(Command command) {
    if (player_.run().posesOnly) {
        say("The run takes no orders: " + std::string(kCannotContinue) + ".");
        return;
    }
    if (player_.frame() < player_.furthest()) {
        rewrite();
    }
    const bool wasRecorded = recorder_ && player_.frame() < recorder_->last();
    const int left = branches_.current();
    if (branches_.give(player_, std::move(command), wasRecorded)) {
        stopRecording({});
        compareWith(left);
        say(branches_.all().back().name + " begins here. " + branches_.all()[left].name +
            " is kept, and shows as a ghost." + (wasRecorded ? " Recording has stopped." : ""));
    } else if (counts_.ghost) {
        ++counts_.comparisons;  // The two may differ sooner now.
    }
}

void Workbench::changeBranch(int branch, Progress& progress) {
    const int left = branches_.current();
    if (branch == left) {
        return;
    }
    stopRecording({});
    rewrite();
    branches_.change(player_, branch, &progress);
    ++counts_.comparisons;
    if (counts_.ghost && counts_.ghost->branch >= 0) {
        compareWith(counts_.ghost->branch == branch ? left : counts_.ghost->branch, &progress);
    }
}

void Workbench::compareWith(int branch, Progress* progress) {
    ++counts_.comparisons;
    ghost_.reset();
    counts_.ghost.reset();
    if (branch >= 0 && branch < std::ssize(branches_.all()) && branch != branches_.current()) {
        compareWith(branches_.all()[branch].run, branches_.all()[branch].name, progress);
        if (counts_.ghost) {
            counts_.ghost->branch = branch;
            counts_.ghost->sharesThrough = branches_.sharedThrough(branch, branches_.current());
        }
    }
}

void Workbench::compareWith(const Run& run, std::string name, Progress* progress) {
    Result<Player> ghost =
        Player::of(run, {{.threads = 1}, {.budget = player_.history().budget / Branches::kBudgetShare}});
    if (!ghost) {
        say(ghost.error().text());
        return;
    }
    ++counts_.comparisons;
    counts_.ghost = Ghost{std::move(name)};
    ghost_.emplace(std::move(*ghost)).seek(player_.frame(), progress);
}

void Workbench::startRecording(const std::filesystem::path& file, std::span<const Expectation> expectations,
                               const Viewpoint& view, Progress& progress) {
    stopRecording({});
    const Run& run = player_.run();
    Result<Recorder> recorder = recordSpan(run, run.first, run.furthest, expectations, view, file, progress);
    if (!recorder || progress.cancelled()) {
        say(progress.cancelled() ? "Recording was cancelled." : recorder.error().text());
        return;
    }
    recorder_.emplace(std::move(*recorder));
    counts_.recordingTo = file;
    say("Recording to " + file.string() + ".");
}

void Workbench::recordViewpoint(const Viewpoint& view) {
    if (const Result<> written = recorder_ ? recorder_->setViewpoint(view) : Result<>(); !written) {
        say(written.error().text());
    }
}

void Workbench::stopRecording(const std::optional<Viewpoint>& view) {
    if (!recorder_) {
        return;
    }
    const Result<> written =
        recorder_->flush().and_then([&] { return view ? recorder_->setViewpoint(*view) : Result<>(); });
    say(written ? "Recorded " + counts_.recordingTo.string() + "." : written.error().text());
    recorder_.reset();
    counts_.recordingTo.clear();
}

}  // namespace backlot::ui
