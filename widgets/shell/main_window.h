#pragma once

#include "widgets/boarding/boarding_menus.h"
#include "widgets/debugger/debugging.h"
#include "widgets/driving/keyboard_driver.h"
#include "widgets/editing/saving.h"
#include "widgets/session/session.h"
#include "widgets/shell/action_table.h"
#include "widgets/theme/theme.h"

#include <QMainWindow>

namespace backlot::ui {

class CrowdOverlays;
class ExplorePanel;
class GoalMarkers;
class NavmeshPanel;
class OutlinerPanel;
class StatusBar;
class TimelinePanel;
class ToolInput;
class Viewport;
class WhyPanel;

/// Whether a window takes up and keeps the user's layout, theme and recent files, and shows errors itself.
enum class Attendance : std::uint8_t { Attended, Unattended };

inline constexpr std::array kPanelNames{
    "Outliner",   "Inspector", "Driving", "Seam", "Boarding",    "Crowd",    "Timeline", "Events", "Problems",
    "Properties", "Navmesh",   "Items",   "Why",  "Breakpoints", "Branches", "Profiler", "Explore"};

class MainWindow : public QMainWindow {
public:
    /// Without a size, it opens as it last closed.
    explicit MainWindow(Attendance attendance = Attendance::Attended, std::optional<QSize> size = {});
    ~MainWindow() override;

    Session& session() { return session_; }
    Editing& editing() { return editing_; }
    Debugging& debugging() { return debugging_; }
    Saving& saving() { return saving_; }
    Viewport& viewport() { return *viewport_; }
    const CrowdOverlays& crowdOverlays() const { return *crowdOverlays_; }
    const GoalMarkers& goalMarkers() const { return *goalMarkers_; }
    TimelinePanel& timeline() { return *timeline_; }
    const ActionTable& actionTable() const { return actions_; }

    /// Opens a file, and plays it unless it is a recording; or if `then` is given, calls that instead.
    /// Unsaved changes are asked about first.
    void open(OpenRequest request, std::function<void()> then = {});
    void openNew();
    /// Shows a line in the status bar for a few seconds.
    void say(const QString& text);
    /// For this run of the program only.
    void setTheme(Theme theme);
    /// Brings forward one of kPanelNames.
    void showPanel(const QString& name);
    /// Puts the panels in their first places, in proportion to the window.
    void resetLayout();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // These fill the action table, in actions.cpp, order_actions.cpp, driving_actions.cpp and
    // boarding_actions.cpp.
    void addFileActions();
    void addTimeActions();
    void addSelectionActions();
    void addOrderActions();
    void addVehicleActions();
    void addTimedActions();
    void addRoadActions();
    void addPedActions();
    void addBoardingFaults();
    void addBreakActions();
    void addFocusActions();
    void addViewActions();
    void addWindowActions();
    void giveOrder(Action action, Target target = {});
    void give(Command command);
    /// `prompt` names the selection as %1.
    void orderAtPoint(Action action, const QString& prompt);
    void takeByKeyboard();
    void moveFocus(Target target);
    void escape();

    // These are in mission_actions.cpp.
    void addManoeuvreActions();
    void addTacticActions();
    void addWantedActions();
    void askForQuarry(Command order);

    // These are in crowd_actions.cpp.
    void addBuildingActions();
    void addColouringActions();
    void connectCrowds();
    /// The crowd or building that the editor has selected, or else the run's selection.
    EntityId orderedEntity() const;
    /// That, if it is a crowd, or the crowd of a unit.
    std::optional<std::uint32_t> orderedCrowd() const;
    void orderCrowd(std::uint32_t crowd, Action action, Target target = {});
    void askWhereCrowdGoes(std::uint32_t crowd);
    bool canOrderBuilding(EntityId entity, Action action) const;
    /// Those that concern what a right click landed on.
    void addCrowdOrdersTo(QMenu& menu, EntityId clicked);

    // These are in edit_actions.cpp.
    void addEditActions();
    void addReshapingActions();
    void addToolActions();
    void addLayerActions();
    void addToolPalette();
    QWidget* makeItemsPanel();
    void connectEditing();
    /// Returns whether the editor had a use for Esc.
    bool escapeEditing();
    /// Selects what was clicked. Returns false if it finished a gesture instead, and no menu is wanted.
    bool rightClickInEditor();
    void addItemActionsTo(QMenu& menu);
    void addMesh(const std::filesystem::path& file, Vec2 pixel);
    void frameSelection();
    void showProblem(const edit::Problem& problem);

    // These are in debug_actions.cpp.
    void addDebugActions();
    void openReplay(const Scene& scene, Frame frame, const std::string& ped);
    void connectDebugging();
    void onBreak(const BreakHit& hit);

    // These are in recording_actions.cpp.
    void addRecordingActions();
    void addExportActions();
    Viewpoint viewpoint() const;
    void restoreViewpoint(const Viewpoint& view);
    void exportSpan(Frame first, Frame last);
    void saveAsTest();
    /// A name for a new file, after the open one's.
    std::filesystem::path besideFile(std::string_view ending) const;

    void addPanels();
    void addMenus();
    /// The default layout, with these panels in front.
    void useLayout(std::initializer_list<const char*> panels);
    /// Those that list the seats or doors of a vehicle follow the action that they vary.
    void addSubmenusAfter(const QAction* action, QMenu& menu);
    void addOrdersTo(QMenu& menu, std::optional<Vec2> ground);
    void showContextMenu(QPoint at, std::optional<Vec2> ground = {}, EntityId clicked = {});
    void setLightTheme(bool light);
    void onOpened();
    QDockWidget& dock(const QString& name) const;

    Attendance attendance_;
    bool lightTheme_ = false;
    Session session_;
    Editing editing_{session_};
    Debugging debugging_{session_};
    Saving saving_{*this, session_, editing_, attendance_ == Attendance::Attended};
    ActionTable actions_{*this};
    KeyboardDriver driver_{session_, *this};
    BoardingMenus boardingMenus_{session_, [this](Command command) { give(std::move(command)); }};
    Viewport* viewport_ = nullptr;
    TimelinePanel* timeline_ = nullptr;
    OutlinerPanel* outliner_ = nullptr;
    StatusBar* status_ = nullptr;
    NavmeshPanel* navmesh_ = nullptr;
    WhyPanel* why_ = nullptr;
    ExplorePanel* explore_ = nullptr;
    ToolInput* input_ = nullptr;
    CrowdOverlays* crowdOverlays_ = nullptr;
    GoalMarkers* goalMarkers_ = nullptr;
    bool mayClose_ = false;
    std::function<void()> afterOpening_ = [] {};
};

}  // namespace backlot::ui
