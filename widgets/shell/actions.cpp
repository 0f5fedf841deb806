// The action table: everything that the window's menus, toolbar, shortcuts and command palette offer.

#include "widgets/crowd/goal_markers.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/editing/mesh_dialog.h"
#include "widgets/inspector/snapshot_export.h"
#include "widgets/orders/orders.h"
#include "widgets/outliner/outliner_panel.h"
#include "widgets/shell/export_dialog.h"
#include "widgets/shell/main_window.h"
#include "widgets/shell/tool_bar.h"
#include "widgets/theme/parts.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/viewport/viewport.h"

#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>

namespace backlot::ui {

void MainWindow::addFileActions() {
    const auto choose = [this](FileChoice choice) {
        return [this, choice] {
            askForFile(
                *this, saving_.file().parent_path(),
                [this](std::filesystem::path file) { open({std::move(file)}); }, choice);
        };
    };
    const auto isOpen = [this] { return session_.isOpen(); };
    const auto chooseMesh = [this] {
        askForMeshFile(*this, saving_.file().parent_path(), [this](const std::filesystem::path& file) {
            addMesh(file, viewport_->camera().size / 2.0);
        });
    };
    actions_.addGroup({
        {"new", "&File", "New", "Ctrl+N", "new", [this] { openNew(); }},
        {"start_page", "&File", "Start Page…", "Ctrl+Shift+O", nullptr, [this] { showStartPage(*this); }},
        {"open", "&File", "Open…", "Ctrl+O", "open", choose(FileChoice::Any)},
        {"reload", "&File", "Reload", "Ctrl+R", nullptr, [this] { open(saving_.request()); },
         [this] { return !saving_.file().empty(); }},
    });
    actions_.addGroup({
        {"save", "&File", "Save", "Ctrl+S", "save", [this] { saving_.save(); }, isOpen},
        {"save_as", "&File", "Save As…", "Ctrl+Shift+S", nullptr, [this] { saving_.saveAs(); }, isOpen},
    });
    actions_.addGroup({
        {"import_map", "&File", "Import Road Map…", "", nullptr, choose(FileChoice::RoadMap)},
        {"add_mesh", "&File", "Add Mesh or Heightmap…", "Ctrl+I", nullptr, chooseMesh, isOpen},
        {"reimport", "&File", "Reimport Meshes", "", nullptr, [this] { reimportMeshes(*this, editing_); },
         [this] { return !editing_.editor().scene().setup.map.meshes.empty(); }},
        {"export", "&File", "Export…", "Ctrl+Alt+E", nullptr,
         [this] { showExportDialog(*this, session_.moment().assets, besideFile("")); }, isOpen},
    });
    actions_.addGroup({{"quit", "&File", "Quit", "Ctrl+Q", nullptr, [this] { close(); }}});
}

void MainWindow::addTimeActions() {
    const auto isOpen = [this] { return session_.isOpen(); };
    const auto hasSelection = [this] { return bool(session_.selected()); };
    const auto step = [this](Frame frames) { return [this, frames] { session_.stepBy(frames); }; };
    const auto shiftRate = [this](int by) {
        return [this, by] {
            const std::ptrdiff_t index = std::ranges::find(kRates, session_.rate()) - kRates + by;
            session_.setRate(kRates[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(kRates) - 1)]);
        };
    };
    const auto jump = [this](int direction) {
        return [this, direction] {
            if (!timeline_->jumpToChange(direction)) {
                say(qt(session_.assets().nameOf(session_.selected())) +
                    (direction > 0 ? " has no later transition so far." : " has no earlier transition."));
            }
        };
    };
    const auto goToFrame = [this] {
        askForFrame(*this, session_.goal(), [this](Frame frame) { session_.seek(frame); });
    };
    const auto populate = [this] {
        OpenRequest current = session_.document().request;
        current.traffic = session_.assets().setup.trafficCount;
        askForPopulation(*this, std::move(current),
                         [this](const OpenRequest& request) { editing_.repopulate(request); });
    };
    actions_.addGroup({
        {"play", "&Run", "Play", "Space", "play", [this] { session_.setPlaying(!session_.playing()); },
         isOpen},
        {"slower", "&Run", "Slower", "-", nullptr, shiftRate(-1)},
        {"faster", "&Run", "Faster", "+", nullptr, shiftRate(1)},
    });
    actions_["play"]->setToolTip("Play or pause  (Space)");
    actions_["play"]->setAutoRepeat(false);
    actions_["faster"]->setShortcuts({QKeySequence("+"), QKeySequence("=")});
    actions_.addGroup({
        {"step_back", "&Run", "Back a Frame", "Left", "step-back", step(-1), isOpen},
        {"step_forward", "&Run", "Forward a Frame", "Right", "step-forward", step(1), isOpen},
        {"second_back", "&Run", "Back a Second", "Shift+Left", nullptr, step(-kFramesPerSecond), isOpen},
        {"second_forward", "&Run", "Forward a Second", "Shift+Right", nullptr, step(kFramesPerSecond),
         isOpen},
        {"previous_change", "&Run", "Previous Transition", "Ctrl+Left", "previous-change", jump(-1),
         hasSelection},
        {"next_change", "&Run", "Next Transition", "Ctrl+Right", "next-change", jump(1), hasSelection},
    });
    actions_.addGroup({
        {"start", "&Run", "Go to Start", "Home", "to-start", [this] { session_.seek(0); }, isOpen},
        {"end", "&Run", "Go to Latest Frame", "End", "to-end",
         [this] { session_.seek(session_.moment().furthest); }, isOpen},
        {"go_to_frame", "&Run", "Go to Frame…", "Ctrl+G", nullptr, goToFrame, isOpen},
    });
    actions_.addGroup({{"populate", "&Run", "Traffic and Crowd…", "", "crowd", populate, isOpen}});
}

void MainWindow::addSelectionActions() {
    const auto isOpen = [this] { return session_.isOpen(); };
    const auto isKept = [this] { return session_.selected() && session_.compared() == session_.selected(); };
    const auto find = [this] {
        showPanel("Outliner");
        outliner_->focusSearch();
    };
    const auto copy = [this](auto* format) {
        return [this, format] {
            const EntityId entity = session_.selected() ? session_.selected() : session_.compared();
            QGuiApplication::clipboard()->setText(format(session_.moment(), entity));
            say("Copied every field of " + (entity ? qt(session_.assets().nameOf(entity)) : "the world") +
                ".");
        };
    };
    actions_.addGroup({
        {"find", "&Selection", "Find Entity", "Ctrl+F", "search", find, isOpen},
        {"compare", "&Selection", "Keep for Comparing", "P", "compare",
         [this, isKept] { session_.compareWith(isKept() ? EntityId() : session_.selected()); },
         [this] { return bool(session_.selected()); }, isKept},
        {"escape", "&Selection", "Cancel or Deselect", "Esc", nullptr, [this] { escape(); }},
    });
    actions_.addGroup({
        {"copy_text", "&Selection", "Copy as Text", "", "copy", copy(&snapshotsAsText), isOpen},
        {"copy_json", "&Selection", "Copy as JSON", "Ctrl+Shift+C", nullptr, copy(&snapshotsAsJson), isOpen},
    });
}

void MainWindow::escape() {
    if (goalMarkers_->cancel() || escapeEditing()) {
        return;
    }
    if (session_.work()) {
        session_.cancelWork();
    } else if (!viewport_->cancelPoint() && (!focusWidget() || !focusWidget()->inherits("QLineEdit"))) {
        if (KeyboardDriver& driver = orders_->driver(); driver.held()) {
            driver.release(driver.held());
        } else {
            session_.select({});
        }
    }
    viewport_->setFocus();
}

void MainWindow::addViewActions() {
    const auto hasView = [this] { return session_.isOpen() && viewport_->openGlProblem().isEmpty(); };
    const auto canFollow = [this, hasView] { return hasView() && session_.selected(); };
    actions_.addGroup({
        {"frame_selection", "&View", "Frame Selection", "F", "frame", [this] { frameSelection(); }, hasView},
        {"frame_map", "&View", "Frame Whole Map", "M", "world", [this] { viewport_->frameMap(); }, hasView},
        {"follow", "&View", "Follow Selection", "Shift+F", "follow",
         [this] { viewport_->setFollowing(!viewport_->following()); }, canFollow,
         [this] { return viewport_->following(); }},
    });
    actions_["frame_selection"]->setAutoRepeat(false);
    actions_.addGroup({
        {"perspective", "&View", "Perspective", "V", "perspective",
         [this] { viewport_->setPerspective(!viewport_->camera().perspective); }, hasView,
         [this] { return viewport_->camera().perspective; }},
        {"grid", "&View", "Grid", "G", "grid", [this] { viewport_->setShowsGrid(!viewport_->showsGrid()); },
         hasView, [this] { return viewport_->showsGrid(); }},
        {"navmesh", "&View", "Navmesh", "N", "navmesh",
         [this] { viewport_->setShowsNavMesh(!viewport_->showsNavMesh()); }, hasView,
         [this] { return viewport_->showsNavMesh(); }},
    });
    const auto overlay = [&](const char* id, const char* text, const char* key, Overlay which) {
        actions_.add({id, "&View/Overlays", text, key, which == Overlay::Tiers ? "tiers" : nullptr,
                      [this, which] { viewport_->setShows(which, !viewport_->shows(which)); }, hasView,
                      [this, which] { return viewport_->shows(which); }});
    };
    overlay("tiers", "Tiers", "1", Overlay::Tiers);
    overlay("shapes", "Bullet Shapes", "2", Overlay::Shapes);
    overlay("contacts", "Contacts", "3", Overlay::Contacts);
    overlay("wheels", "Wheels", "4", Overlay::Wheels);
    overlay("door_approach", "Door Approach", "5", Overlay::DoorApproach);
    overlay("routes", "Routes and Look-Ahead", "6", Overlay::Routes);
    overlay("avoidance", "Avoidance", "7", Overlay::Avoidance);
    overlay("reservations", "Reservations", "8", Overlay::Reservations);
    overlay("regions", "Loaded Regions", "9", Overlay::Regions);
    overlay("congestion", "Congestion", "0", Overlay::Congestion);
    overlay("flow", "Flow", "Ctrl+1", Overlay::Flow);
    overlay("density", "Density", "Ctrl+2", Overlay::Density);
    addColouringActions();
    actions_.addGroup({{"fit_timeline", "&View", "Fit Timeline to Run", "T", nullptr,
                        [this] { timeline_->fit(); }, [this] { return session_.isOpen(); }}});
}

void MainWindow::addColouringActions() {
    const auto add = [this](const char* id, UnitColouring colouring) {
        actions_.add({id, "&View/Colour Units", "Units by " + qt(toLabel(keyOf(colouring))), "", nullptr,
                      [this, colouring] { viewport_->setColouring(colouring); }, nullptr,
                      [this, colouring] { return viewport_->colouring() == colouring; }});
    };
    add("colour_by_crowd", UnitColouring::Crowd);
    add("colour_by_team", UnitColouring::Team);
    add("colour_by_rank", UnitColouring::Rank);
    add("colour_by_congestion", UnitColouring::Congestion);
    add("colour_by_state", UnitColouring::State);
    add("colour_by_health", UnitColouring::Health);
}

void MainWindow::addWindowActions() {
    for (const char* name : kPanelNames) {
        QAction* toggle = dock(name).toggleViewAction();
        actions_.add({name, "&Window", name, "", nullptr, [toggle] { toggle->trigger(); }, nullptr,
                      [toggle] { return toggle->isChecked(); }});
        connect(toggle, &QAction::toggled, actions_[name], &QAction::setChecked);
    }
    actions_.addGroup({
        {"show_driving", "&Window", "Bring Driving Forward", "Ctrl+T", nullptr,
         [this] { showPanel("Driving"); }},
        {"show_seam", "&Window", "Bring Seam Forward", "Ctrl+E", nullptr, [this] { showPanel("Seam"); }},
        {"show_boarding", "&Window", "Bring Boarding Forward", "Ctrl+B", nullptr,
         [this] { showPanel("Boarding"); }},
        {"show_crowd", "&Window", "Bring Crowd Forward", "Ctrl+U", nullptr, [this] { showPanel("Crowd"); }},
        {"design_layout", "&Window", "Design Layout", "", nullptr,
         [this] {
             useLayout({"Items", "Properties", "Problems"});
         }},
        {"qa_layout", "&Window", "QA Layout", "", nullptr,
         [this] {
             useLayout({"Problems", "Why", "Branches", "Inspector"});
         }},
        {"engineering_layout", "&Window", "Engineering Layout", "", nullptr,
         [this] {
             useLayout({"Seam", "Profiler"});
         }},
        {"reset_layout", "&Window", "Reset Layout", "", nullptr, [this] { resetLayout(); }},
        {"light_theme", "&Window", "Light Theme", "", nullptr, [this] { setLightTheme(!lightTheme_); },
         nullptr, [this] { return lightTheme_; }},
    });
    actions_.addGroup({
        {"palette", "&Help", "Find a Command…", "Ctrl+K", "search",
         [this] { showCommandPalette(*this, actions_); }},
        {"controls", "&Help", "Mouse Controls", "F1", nullptr, [this] { showControls(*this); }},
    });
}

}  // namespace backlot::ui
