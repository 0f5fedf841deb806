// The panels, their ties to each other, and their layout.

#include "widgets/boarding/boarding_panel.h"
#include "widgets/crowd/crowd_panel.h"
#include "widgets/debugger/branches_panel.h"
#include "widgets/debugger/breakpoints_panel.h"
#include "widgets/debugger/explore_panel.h"
#include "widgets/debugger/profiler_panel.h"
#include "widgets/debugger/why_panel.h"
#include "widgets/driving/driving_panel.h"
#include "widgets/editing/navmesh_panel.h"
#include "widgets/editing/properties_panel.h"
#include "widgets/events/events_panel.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/outliner/outliner_panel.h"
#include "widgets/problems/problems_panel.h"
#include "widgets/seam/seam_panel.h"
#include "widgets/shell/main_window.h"
#include "widgets/shell/status_bar.h"
#include "widgets/theme/parts.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/viewport/viewport.h"

#include <QDockWidget>

namespace backlot::ui {

void MainWindow::addPanels() {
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

}  // namespace backlot::ui
