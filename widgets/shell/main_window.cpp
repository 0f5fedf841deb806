#include "widgets/shell/main_window.h"

#include "core/formats/mesh/mesh_import.h"
#include "core/replay/recording/recording.h"
#include "widgets/crowd/crowd_overlays.h"
#include "widgets/crowd/goal_markers.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/known_files.h"
#include "widgets/editing/tool_input.h"
#include "widgets/orders/orders.h"
#include "widgets/shell/status_bar.h"
#include "widgets/shell/tool_bar.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace backlot::ui {
namespace {

constexpr QSize kFirstSize{1600, 1000};
/// A layout that was saved with other panels is not restored.
constexpr int kLayoutVersion = kPanelNames.size();

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

/// A submenu that lists files afresh each time that it opens.
QMenu* makeFileMenu(MainWindow& window, const QString& title, std::vector<std::filesystem::path> (*files)()) {
    auto* menu = new QMenu(title, &window);
    menu->setToolTipsVisible(true);
    QObject::connect(menu, &QMenu::aboutToShow, [&window, menu, files] {
        menu->clear();
        for (const std::filesystem::path& file : files()) {
            const QString name = qt(file.filename().string()).replace("&", "&&");
            menu->addAction(name, [&window, file] { window.open({file}); })->setToolTip(qt(file.string()));
        }
        if (menu->isEmpty()) {
            menu->addAction("None")->setEnabled(false);
        }
    });
    return menu;
}

}  // namespace

MainWindow::MainWindow(Attendance attendance, std::optional<QSize> size) : attendance_(attendance) {
    const bool attended = attendance_ == Attendance::Attended;
    const QSettings settings;
    lightTheme_ = attended && settings.value("theme") == "light";
    applyTheme(lightTheme_ ? Theme::Light : Theme::Dark);
    setWindowTitle("Backlot");
    setWindowIcon(icon("backlot"));
    setAcceptDrops(true);

    addViewport();
    addFileActions();
    addEditActions();
    addToolActions();
    addTimeActions();
    addBreakActions();
    addDebugActions();
    addSelectionActions();
    orders_->addActions();
    addViewActions();
    addLayerActions();
    addPanels();
    connectEditing();
    connectDebugging();
    addWindowActions();
    addMenus();
    addToolBar(makeToolBar(session_, actions_));
    addToolPalette();

    resize(size.value_or(attended ? kFirstSize.boundedTo(screen()->availableSize()) : kFirstSize));
    resetLayout();
    if (attended && !size) {
        restoreGeometry(settings.value("geometry").toByteArray());
        restoreState(settings.value("layout").toByteArray(), kLayoutVersion);
    }
    if (attended) {
        session_.failed.listen([this](const Error& error) { showOpenError(*this, error); });
    }
    session_.opened.listen([this] { onOpened(); });
    for (Notifier<>* change :
         {&session_.stateChanged, &session_.shown, &session_.selectionChanged, &viewport_->modeChanged}) {
        change->listen([this] { actions_.refresh(); });
    }
    actions_.refresh();
    viewport_->setFocus();
}

// The panels refer to the session, which would otherwise go first.
MainWindow::~MainWindow() {
    hide();
    qDeleteAll(findChildren<QDockWidget*>());
    delete status_;
    delete viewport_;
}

void MainWindow::addViewport() {
    viewport_ = new Viewport(session_);
    setCentralWidget(viewport_);
    input_ = new ToolInput(editing_, *viewport_);
    crowdOverlays_ = new CrowdOverlays(session_, *viewport_);
    goalMarkers_ = new GoalMarkers(session_, editing_, *viewport_, *input_);
    orders_ = std::make_unique<Orders>(*this, editing_, session_, actions_,
                                       Pointing{*viewport_, *input_, *goalMarkers_});
    orders_->said.listen([this](const QString& text) { say(text); });
    orders_->driver().changed.listen([this] { status_->setDriven(orders_->driver().held()); });
}

void MainWindow::addMenus() {
    std::map<std::string_view, QMenu*> menus;
    for (const auto& [spec, action] : actions_.entries()) {
        QMenu*& menu = menus[spec.menu];
        const std::string_view path = spec.menu;
        if (const std::size_t slash = path.find('/'); !menu && slash != std::string_view::npos) {
            menu = menus.at(path.substr(0, slash))->addMenu(qt(path.substr(slash + 1)));
        } else if (!menu) {
            menu = menuBar()->addMenu(spec.menu);
        } else if (spec.startsGroup) {
            menu->addSeparator();
        }
        menu->addAction(action);
        orders_->addSubmenusAfter(action, *menu);
        if (action == actions_["open"]) {
            menu->addMenu(makeFileMenu(*this, "Open Recent", &recentFiles));
            menu->addMenu(makeFileMenu(*this, "Open Sample", &sampleFiles));
        }
    }
}

void MainWindow::showContextMenu(QPoint at, std::optional<Vec2> ground, EntityId clicked) {
    if (ground && !rightClickInEditor()) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setObjectName("contextMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addItemActionsTo(*menu);
    orders_->addTo(*menu, ground, clicked);
    menu->addSeparator();
    for (const char* id : {"frame_selection", "follow", "compare", "frame_map"}) {
        if (actions_[id]->isEnabled()) {
            menu->addAction(actions_[id]);
        }
    }
    menu->popup(at);
}

void MainWindow::setTheme(Theme theme) {
    lightTheme_ = theme == Theme::Light;
    applyTheme(theme);
}

void MainWindow::setLightTheme(bool light) {
    setTheme(light ? Theme::Light : Theme::Dark);
    QSettings().setValue("theme", light ? "light" : "dark");
}

void MainWindow::open(OpenRequest request, std::function<void()> then) {
    saving_.confirmLeaving([this, request = std::move(request), then = std::move(then)] {
        afterOpening_ = then ? then : [this] { session_.setPlaying(!session_.moment().recording); };
        session_.open(request);
    });
}

void MainWindow::openNew() {
    open({}, [this] {
        editing_.editor().setTool(edit::ToolKind::Road);
        viewport_->setCamera({.distance = 320});
        showPanel("Problems");
    });
}

void MainWindow::say(const QString& text) {
    status_->say(text);
}

void MainWindow::onOpened() {
    const OpenRequest& request = session_.document().request;
    if (session_.document().rebuilt) {
        return;
    }
    if (attendance_ == Attendance::Attended && !request.file.empty()) {
        addRecentFile(request.file);
    }
    if (const auto recording = session_.moment().recording) {
        QMetaObject::invokeMethod(
            this, [this, recording] { restoreViewpoint(recording->view()); }, Qt::QueuedConnection);
    }
    const int traffic = session_.moment().recording ? 0 : session_.assets().setup.trafficCount;
    if (traffic > 0 && (request.traffic || !session_.document().store.canSaveInPlace())) {
        say("Running " + counted(traffic, "ambient vehicle") + ". Run > Traffic and Crowd changes that.");
    }
    // The panels must hear of the new file first.
    QMetaObject::invokeMethod(this, std::exchange(afterOpening_, [] {}), Qt::QueuedConnection);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    saving_.finishTyping();
    if (!mayClose_ && attendance_ == Attendance::Attended && editing_.editor().document().modified()) {
        event->ignore();
        saving_.confirmLeaving([this] {
            mayClose_ = true;
            close();
        });
        return;
    }
    saving_.close();
    if (attendance_ == Attendance::Attended) {
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("layout", saveState(kLayoutVersion));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const std::filesystem::path file = droppedFile(*event).toStdString();
    const QPoint at = viewport_->mapFrom(this, event->position().toPoint());
    if (isMeshFile(file) && session_.isOpen()) {
        addMesh(file, viewport_->rect().contains(at) ? Vec2(at.x(), at.y()) : viewport_->camera().size / 2.0);
    } else {
        open({file});
    }
}

}  // namespace backlot::ui
