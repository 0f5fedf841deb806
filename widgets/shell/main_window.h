#pragma once

#include "widgets/actions/action_table.h"
#include "widgets/debugger/debugging.h"
#include "widgets/editing/saving.h"
#include "widgets/session/session.h"
#include "widgets/theme/theme.h"

#include <QMainWindow>

namespace backlot::ui {

class CrowdOverlays;
class ExplorePanel;
class GoalMarkers;
class NavmeshPanel;
class Orders;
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
    // These fill the action table, in actions.cpp.
    void addFileActions();
    void addTimeActions();
    void addSelectionActions();
    void addViewActions();
    void addColouringActions();
    void addWindowActions();
    void escape();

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
    void addBreakActions();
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

    // These are in panels.cpp.
    void addPanels();
    /// The default layout, with these panels in front.
    void useLayout(std::initializer_list<const char*> panels);
    QDockWidget& dock(const QString& name) const;

    void addViewport();
    void addMenus();
    void showContextMenu(QPoint at, std::optional<Vec2> ground = {}, EntityId clicked = {});
    void setLightTheme(bool light);
    void onOpened();

    Attendance attendance_;
    bool lightTheme_ = false;
    Session session_;
    Editing editing_{session_};
    Debugging debugging_{session_};
    Saving saving_{*this, session_, editing_, attendance_ == Attendance::Attended};
    ActionTable actions_{*this};
    std::unique_ptr<Orders> orders_;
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
