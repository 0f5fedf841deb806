#include "widgets/debugger/debugging.h"

#include "core/replay/recording/recording.h"
#include "widgets/session/probe.h"
#include "widgets/session/workbench.h"

namespace backlot::ui {

Debugging::Debugging(Session& session) : session_(session) {
    session_.opened.listen([this] { onOpened(); });
    session_.rewritten.listen([this] { setPlots(plots_->paths()); });
    session_.shown.listen([this] {
        fillPlots();
        compare();
        findForces();
    });
    session_.selectionChanged.listen([this] {
        forces_.clear();
        findForces();
    });
}

void Debugging::onOpened() {
    const Moment& moment = session_.moment();
    if (!session_.document().rebuilt) {
        bookmarks_ = moment.recording ? moment.recording->view().bookmarks : std::vector<Bookmark>();
        setPlots({});
    }
    comparison_.reset();
    probe_ = std::make_shared<Probe>(moment.assets);
    pinBookmarks();
}

bool Debugging::settled() const {
    return session_.settled() && !filling_.progress() && !comparing_.progress() && !opening_.progress() &&
           !probing_.progress() &&
           std::ranges::none_of(chores_, [](const auto& chore) { return chore.progress(); });
}

void Debugging::doInBackground(std::function<Result<std::string>(Progress&)> work) {
    std::erase_if(chores_, [](const auto& chore) { return !chore.progress(); });
    chores_.emplace_back().start(std::move(work), [this](const Result<std::string>& outcome) {
        said(outcome ? *outcome : outcome.error().text());
    });
}

Result<> Debugging::addPlot(std::string_view path) {
    return parsePath(session_.assets(), path).map([this](ValuePath parsed) {
        std::vector<ValuePath> paths = plots_->paths();
        if (std::ranges::count(paths, parsed.spelling, &ValuePath::spelling) == 0) {
            paths.push_back(std::move(parsed));
            setPlots(std::move(paths));
        }
    });
}

void Debugging::removePlot(std::size_t index) {
    std::vector<ValuePath> paths = plots_->paths();
    paths.erase(paths.begin() + static_cast<std::ptrdiff_t>(index));
    setPlots(std::move(paths));
}

void Debugging::setPlots(std::vector<ValuePath> paths) {
    if (paths.empty() && plots_->paths().empty()) {
        return;
    }
    filling_.cancel();
    plots_ = std::make_shared<Plots>(std::move(paths));
    session_.request([plots = plots_, rewrite = session_.moment().rewrites](Workbench& bench) {
        bench.setPlots(plots, rewrite);
    });
    fillPlots();
    plotsChanged();
}

void Debugging::fillPlots() {
    const Moment& moment = session_.moment();
    if (filling_.progress() || !plots_->firstUnknown(moment.first, moment.furthest)) {
        return;
    }
    filling_.start(
        [plots = plots_, run = Run(moment)](Progress& progress) {
            return Player::of(run)
                .map([&](Player&& player) { plots->fill(player, run.furthest, progress); })
                .has_value();
        },
        [this](bool filled) {
            plotsChanged();
            if (filled && !session_.moment().posesOnly) {
                fillPlots();
            }
        });
}

void Debugging::addBookmark(std::string note) {
    const EntityId selected = session_.selected();
    const Frame frame = session_.moment().frame();
    bookmarks_.insert(std::ranges::upper_bound(bookmarks_, frame, {}, &Bookmark::frame),
                      {frame, std::move(note), selected ? session_.assets().nameOf(selected) : ""});
    pinBookmarks();
}

void Debugging::removeBookmark(std::size_t index) {
    bookmarks_.erase(bookmarks_.begin() + static_cast<std::ptrdiff_t>(index));
    pinBookmarks();
}

void Debugging::pinBookmarks() {
    std::set<Frame> frames;
    for (const Bookmark& bookmark : bookmarks_) {
        frames.insert(bookmark.frame);
    }
    session_.request([frames](Workbench& bench) { bench.player().pin(frames); });
    bookmarksChanged();
}

void Debugging::compareWithFile(const std::filesystem::path& file) {
    said("Opening " + file.filename().string() + "…");
    opening_.start([file](Progress& progress) { return load({file}, progress); },
                   [this, name = file.filename().string()](const Result<Loaded>& loaded) {
                       if (!loaded) {
                           said(loaded.error().text());
                           return;
                       }
                       said(name + " shows as a ghost.");
                       session_.requestLong(
                           [run = loaded->player.run(), name](Workbench& bench, Progress& progress) {
                               bench.compareWith(run, name, &progress);
                           });
                   });
}

void Debugging::compare() {
    const Moment& moment = session_.moment();
    if (std::exchange(comparison_, moment.comparisons) != moment.comparisons) {
        comparing_.cancel();
        difference_.reset();
        comparedThrough_ = moment.ghost ? moment.ghost->sharesThrough : -1;
        compared();
    }
    if (!moment.ghost || difference_ || comparing_.progress()) {
        return;
    }
    // A command acts in the step after its frame, which may not have been taken yet.
    Frame last = moment.furthest + (moment.waiting.empty() || moment.posesOnly ? 0 : 1);
    last = moment.ghost->run.posesOnly ? std::min(last, moment.ghost->run.furthest) : last;
    // Each look starts from a keyframe, so it is not worth making for every frame.
    if (last < comparedThrough_ + (session_.playing() ? 2 * kFramesPerSecond : 1)) {
        return;
    }
    comparing_.start(
        [run = Run(moment), other = moment.ghost->run, from = comparedThrough_ + 1,
         last](Progress& progress) {
            Result<Player> one = Player::of(run);
            Result<Player> two = Player::of(other);
            return one && two ? firstDifference(*one, *two, from, last, progress) : std::nullopt;
        },
        [this, last](std::optional<RunDifference> found) {
            difference_ = std::move(found);
            comparedThrough_ = last;
            compared();
            compare();
        });
}

void Debugging::findForces() {
    const EntityId unit = session_.selected();
    if (unit.kind() != EntityKind::Unit || session_.moment().posesOnly) {
        probing_.cancel();
        probed_ = {};
        return;
    }
    const std::pair wanted(session_.moment().world, unit);
    if ((probing_.progress() && probed_.second == unit) || std::exchange(probed_, wanted) == wanted) {
        return;
    }
    probing_.start(
        [probe = probe_, wanted](Progress& /*progress*/) {
            return probe->ask(
                [&](Simulation& simulation) { return forcesOn(simulation, *wanted.first, wanted.second); });
        },
        [this](std::vector<UnitForce> found) {
            forces_ = std::move(found);
            forcesChanged();
            findForces();
        });
}

}  // namespace backlot::ui
