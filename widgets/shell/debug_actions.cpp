// The part of the action table that asks and searches, and the debugger's ties to the window.

#include "core/replay/event_kinds.h"
#include "widgets/debugger/debug_painter.h"
#include "widgets/debugger/explore_panel.h"
#include "widgets/debugger/why_panel.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/orders/orders.h"
#include "widgets/session/waiting.h"
#include "widgets/session/workbench.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/parts.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>

namespace backlot::ui {

void MainWindow::addBreakActions() {
    const auto toggle = [this](const char* id, const char* text, const char* word) -> ActionSpec {
        return {id,      "&Run",
                text,    "",
                nullptr, [this, word] { session_.setBreakpoint(word, !session_.breaksOn(word)); },
                nullptr, [this, word] { return session_.breaksOn(word); }};
    };
    actions_.addGroup({
        toggle("break_rejected", "Break on a Rejected Intent", "rejected_intent"),
        toggle("break_aborted", "Break on an Aborted Intent", "aborted_intent"),
        {"boundary", "&Run", "Boundary Mode", "", nullptr,
         [this] {
             orders_->give({.action = willStopAtBoundary(session_.moment()) ? Action::BoundaryOff
                                                                            : Action::BoundaryOn});
         },
         [this] { return session_.isOpen(); },
         [this] { return session_.isOpen() && willStopAtBoundary(session_.moment()); }},
    });
}

void MainWindow::addDebugActions() {
    const auto isOpen = [this] { return session_.isOpen(); };
    const auto canSearch = [this] {
        return session_.isOpen() && std::ranges::any_of(session_.breakpoints(), &BreakpointEntry::on);
    };
    const auto plot = [this] {
        const EntityId selected = session_.selected();
        askForText(*this,
                   {"Plot a Number", "Path",
                    selected ? qt(session_.assets().nameOf(selected)) + ".speed" : QString(),
                    "Such as car.controls.brake. A double-click on a field of the inspector plots it too.",
                    "Plot"},
                   [this](const std::string& path) { return debugging_.addPlot(path); });
    };
    const auto bookmark = [this] {
        session_.setPlaying(false);
        askForText(*this, {"Bookmark This Frame", "Note", {}, "Recordings keep their bookmarks.", "Add"},
                   [this](const std::string& note) {
                       debugging_.addBookmark(note);
                       showPanel("Branches");
                       return Result<>();
                   });
    };
    const auto search = [this](int direction) {
        viewport_->setFocus();  // The arrows are to step from the hit, and not to move in a text.
        session_.searchBreakpoints(direction);
    };
    const auto newBreakpoint = [this] {
        showPanel("Breakpoints");
        findChild<QWidget*>("breakpointEntry")->setFocus();
    };
    actions_.addGroup({
        {"why", "&Debug", "Why?", "Y", nullptr, [this] { showPanel("Why"); }},
        {"plot", "&Debug", "Plot a Number…", "Ctrl+L", nullptr, plot, isOpen},
        {"bookmark", "&Debug", "Bookmark This Frame…", "Ctrl+M", nullptr, bookmark, isOpen},
    });
    actions_.addGroup({
        {"new_breakpoint", "&Debug", "New Breakpoint", "F9", nullptr, newBreakpoint, isOpen},
        {"next_break", "&Debug", "Run to the Next Breakpoint", "F8", nullptr, [search] { search(1); },
         canSearch},
        {"previous_break", "&Debug", "Back to the Previous Breakpoint", "Shift+F8", nullptr,
         [search] { search(-1); }, canSearch},
    });
    addRecordingActions();
    addExportActions();
}

void MainWindow::onBreak(const BreakHit& hit) {
    if (hit.event && hit.event->kind == EventKind::Intent) {
        showPanel("Boarding");
        timeline_->zoomToPlayhead(8 * kFramesPerSecond);  // Enough for an entry, with each step legible.
    }
    const bool ofSeam = hit.event && (isStaleCopy(*hit.event) || hit.event->kind == EventKind::Seam);
    if (ofSeam) {
        showPanel("Seam");
    }
    why_->setTopic(
        ofSeam ? WhyTopic::Seam
               : (hit.event && hit.event->kind == EventKind::Tier ? WhyTopic::Tier : WhyTopic::Doing));
    // Someone who is stepping from hit to hit needs the buttons.
    if (dock("Breakpoints").visibleRegion().isEmpty()) {
        showPanel("Why");
    }
    viewport_->revealSelection();
    say("Paused: " + qt(hit.text));
}

void MainWindow::openReplay(const Scene& scene, Frame frame, const std::string& ped) {
    const auto replay = [this, scene = std::make_shared<const Scene>(scene), frame, ped] {
        open({.scene = scene}, [this, frame, ped] {
            session_.seek(frame);
            session_.select(session_.assets().idOf(ped).value_or(EntityId()));
            say("This is the replay of that run, just before any fault. Space plays it.");
        });
    };
    const Moment& moment = session_.moment();
    if (moment.branches.size() > 1 || !moment.recordingTo.empty() || !debugging_.bookmarks().empty()) {
        askToGoOn(*this, "Open the Replay",
                  "It takes the place of this run: branches and bookmarks go, and recording stops.", "Replay",
                  replay);
    } else {
        replay();
    }
}

void MainWindow::connectDebugging() {
    for (auto* teller : {&debugging_.said, &session_.said}) {
        teller->listen([this](const std::string& text) { say(qt(text)); });
    }
    debugging_.bookmarksChanged.listen([this] {
        if (session_.isOpen() && !session_.moment().recordingTo.empty()) {
            session_.request([view = viewpoint()](Workbench& bench) { bench.recordViewpoint(view); });
        }
    });
    session_.broke.listen([this](const BreakHit& hit) { onBreak(hit); });
    for (Notifier<>* change : {&why_->changed, &debugging_.forcesChanged}) {
        change->listen([this] { viewport_->update(); });
    }
    for (Notifier<>* change : {&debugging_.plotsChanged, &session_.breakpointsChanged}) {
        change->listen([this] { actions_.refresh(); });
    }
    viewport_->hudPainted.listen([this](QPainter& painter, Hud& hud) {
        DebugPainter debug(painter, hud, viewport_->camera(), session_.moment());
        debug.ghosts(session_.selected());
        debug.chain(why_->chain());
        debug.forces(session_.selected(), debugging_.forces());
    });
    session_.rewritten.listen([this] {
        for (const char* name : {"Driving", "Seam", "Boarding"}) {
            dock(name).widget()->setVisible(!session_.moment().posesOnly);
        }
    });
    explore_->replayWanted.listen(
        [this](const Scene& scene, Frame frame, const std::string& ped) { openReplay(scene, frame, ped); });
}

}  // namespace backlot::ui
