#include "widgets/shell/main_window.h"

#include "core/formats/mesh/mesh_import.h"
#include "core/replay/recording/recording.h"
#include "widgets/boarding/boarding_panel.h"
#include "widgets/crowd/crowd_panel.h"
#include "widgets/debugger/branches_panel.h"
#include "widgets/debugger/breakpoints_panel.h"
#include "widgets/debugger/explore_panel.h"
#include "widgets/debugger/profiler_panel.h"
#include "widgets/debugger/why_panel.h"
#include "widgets/dialogs/dialogs.h"
#include "widgets/dialogs/known_files.h"
#include "widgets/driving/driving_panel.h"
#include "widgets/editing/navmesh_panel.h"
#include "widgets/editing/properties_panel.h"
#include "widgets/events/events_panel.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/outliner/outliner_panel.h"
#include "widgets/problems/problems_panel.h"
#include "widgets/seam/seam_panel.h"
#include "widgets/shell/status_bar.h"
#include "widgets/shell/tool_bar.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/timeline/timeline_panel.h"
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

    addFileActions();
    addEditActions();
    addToolActions();
    addTimeActions();
    addBreakActions();
    addDebugActions();
    addSelectionActions();
    addOrderActions();
    addViewActions();
    addLayerActions();
    addPanels();
    connectEditing();
    connectCrowds();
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

void MainWindow::addPanels() {
    viewport_ = new Viewport(session_);
    timeline_ = new TimelinePanel(session_, debugging_);
    why_ = new WhyPanel(session_, debugging_);
    explore_ = new ExplorePanel(session_);
    outliner_ = new OutlinerPanel(session_);
    status_ = new StatusBar(session_, *viewport_);
    auto* inspector = new InspectorPanel(session_, {actions_["copy_text"], actions_["copy_json"]});
    auto* events = new EventsPanel(session_);
    auto* driving = new DrivingPanel(session_);
    auto* seam = new SeamPanel(session_);
    auto* boarding = new BoardingPanel(session_);
    auto* crowd = new CrowdPanel(session_, editing_, *viewport_, {actions_["flow"], actions_["density"]});
    auto* problems = new ProblemsPanel(session_, editing_);
    navmesh_ = new NavmeshPanel(editing_, *viewport_);
    setCentralWidget(viewport_);
    setStatusBar(status_);
    const std::pair<const char*, QWidget*> panels[] = {
        {"Outliner", outliner_},
        {"Inspector", inspector},
        {"Driving", driving},
        {"Seam", seam},
        {"Boarding", boarding},
        {"Crowd", crowd},
        {"Timeline", timeline_},
        {"Events", events},
        {"Problems", problems},
        {"Properties", makePropertiesPanel(editing_, *viewport_)},
        {"Navmesh", navmesh_},
        {"Items", makeItemsPanel()},
        {"Why", why_},
        {"Breakpoints",
         makeBreakpointsPanel(session_, *viewport_, actions_["previous_break"], actions_["next_break"])},
        {"Branches", makeBranchesPanel(session_, debugging_)},
        {"Profiler", makeProfilerPanel(session_)},
        {"Explore", explore_}};
    for (const auto& [name, panel] : panels) {
        auto* holder = new QDockWidget(name, this);
        holder->setObjectName(name);
        holder->setWidget(panel);
        holder->setFeatures(holder->features() & ~QDockWidget::DockWidgetFloatable);
    }
    setDockNestingEnabled(true);
    connect(&dock("Driving"), &QDockWidget::visibilityChanged, driving, &DrivingPanel::setInFront);
    connect(&dock("Seam"), &QDockWidget::visibilityChanged, seam, &SeamPanel::setInFront);
    connect(&dock("Boarding"), &QDockWidget::visibilityChanged, boarding, &BoardingPanel::setInFront);

    connect(&dock("Why"), &QDockWidget::visibilityChanged, why_, &WhyPanel::setInFront);
    crowd->said.listen([this](const QString& text) { say(text); });
    inspector->plotWanted.listen([this](const std::string& path) {
        const Result<> added = debugging_.addPlot(path);
        say(added ? qt(path) + " is plotted on the timeline." : qt(added.error().text()));
    });

    // An event's entity may exist only once its frame has arrived.
    auto revealWanted = std::make_shared<bool>(false);
    events->eventChosen.listen([revealWanted] { *revealWanted = true; });
    session_.shown.listen([this, revealWanted] {
        if (session_.settled() && std::exchange(*revealWanted, false)) {
            viewport_->revealSelection();
        }
    });
    outliner_->entityChosen.listen([this] { viewport_->revealSelection(); });
    outliner_->entityActivated.listen([this] {
        viewport_->frameSelection();
        viewport_->setFocus();
    });
    outliner_->menuWanted.listen([this](QPoint at) { showContextMenu(at); });
    viewport_->menuWanted.listen(
        [this](QPoint at, Vec2 ground, EntityId clicked) { showContextMenu(at, ground, clicked); });
    problems->chosen.listen([this](const edit::Problem& problem) { showProblem(problem); });
    problems->countChanged.listen([this](std::size_t count) { status_->setProblemCount(count); });
    status_->warningsClicked.listen([this] { showPanel("Problems"); });
}

void MainWindow::showPanel(const QString& name) {
    dock(name).show();
    dock(name).raise();
}

QDockWidget& MainWindow::dock(const QString& name) const {
    return *findChild<QDockWidget*>(name);
}

void MainWindow::resetLayout() {
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDockWidget(Qt::LeftDockWidgetArea, &dock("Outliner"));
    tabifyDockWidget(&dock("Outliner"), &dock("Items"));
    tabifyDockWidget(&dock("Items"), &dock("Branches"));
    addDockWidget(Qt::RightDockWidgetArea, &dock("Inspector"));
    tabifyDockWidget(&dock("Inspector"), &dock("Driving"));
    tabifyDockWidget(&dock("Driving"), &dock("Seam"));
    tabifyDockWidget(&dock("Seam"), &dock("Boarding"));
    tabifyDockWidget(&dock("Boarding"), &dock("Crowd"));
    tabifyDockWidget(&dock("Inspector"), &dock("Properties"));
    tabifyDockWidget(&dock("Inspector"), &dock("Navmesh"));
    addDockWidget(Qt::BottomDockWidgetArea, &dock("Timeline"));
    addDockWidget(Qt::BottomDockWidgetArea, &dock("Events"), Qt::Horizontal);
    for (const char* name : {"Why", "Breakpoints", "Profiler", "Explore", "Problems"}) {
        tabifyDockWidget(&dock("Events"), &dock(name));
    }
    for (QDockWidget* each : findChildren<QDockWidget*>()) {
        each->setVisible(each != &dock("Problems"));
    }
    dock("Outliner").raise();
    dock("Inspector").raise();
    dock("Events").raise();
    constexpr int kRoomForTabs = 378;  // px in which the seven on the right show their whole names
    const auto share = [this](double part) { return static_cast<int>(width() * part); };
    resizeDocks({&dock("Outliner"), &dock("Inspector")},
                {std::max(share(0.14), 200), std::max(share(0.26), kRoomForTabs)}, Qt::Horizontal);
    resizeDocks({&dock("Timeline"), &dock("Events")}, {share(0.41), share(0.355)}, Qt::Horizontal);
    resizeDocks({&dock("Timeline")}, {std::min(270, height() * 3 / 10)}, Qt::Vertical);
}

void MainWindow::useLayout(std::initializer_list<const char*> panels) {
    resetLayout();
    for (const char* name : panels) {
        showPanel(name);
    }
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
        addSubmenusAfter(action, *menu);
        if (action == actions_["open"]) {
            menu->addMenu(makeFileMenu(*this, "Open Recent", &recentFiles));
            menu->addMenu(makeFileMenu(*this, "Open Sample", &sampleFiles));
        }
    }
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
