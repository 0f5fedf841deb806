// The part of the action table that edits the scene: its tools, the Edit menu and the layers.

#include "core/editing/commands.h"
#include "core/editing/pointing.h"
#include "widgets/editing/items_panel.h"
#include "widgets/editing/mesh_dialog.h"
#include "widgets/editing/navmesh_panel.h"
#include "widgets/editing/tool_input.h"
#include "widgets/orders/orders.h"
#include "widgets/shell/main_window.h"
#include "widgets/shell/status_bar.h"
#include "widgets/theme/parts.h"
#include "widgets/viewport/viewport.h"

#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QMenu>
#include <QToolBar>

namespace backlot::ui {
namespace {

using edit::ItemKind;
using edit::ItemLayer;
using edit::ToolKind;

struct ToolSpec {
    ToolKind kind;
    const char* id;  ///< Also the name of its icon.
    const char* text;
    const char* shortcut;
    bool startsGroup = false;
};

// No shortcut here has a letter that flies the camera, since Shift hurries that.
constexpr ToolSpec kTools[] = {
    {ToolKind::Inspect, "tool-inspect", "Inspect the Run", "Shift+I"},
    {ToolKind::Select, "tool-select", "Select and Move", "Shift+M"},
    {ToolKind::Road, "tool-road", "Road", "Shift+R", true},
    {ToolKind::Roundabout, "tool-roundabout", "Roundabout", "Shift+O"},
    {ToolKind::SpeedZone, "tool-zone", "Speed Zone", "Shift+Z"},
    {ToolKind::Building, "tool-building", "Building", "Shift+B", true},
    {ToolKind::Wall, "tool-wall", "Wall", "Shift+L"},
    {ToolKind::Prop, "tool-prop", "Prop or Parking Bay", "Shift+P"},
    {ToolKind::Vehicle, "vehicle", "Vehicle", "Shift+V", true},
    {ToolKind::Ped, "ped", "Ped", "Shift+H"},
    {ToolKind::Traffic, "tool-traffic", "Traffic Brush", "Shift+T"},
    {ToolKind::Crowd, "crowd", "Crowd Brush", "Shift+C"},
    {ToolKind::NavArea, "tool-area", "Navmesh Area", "Shift+N", true},
    {ToolKind::NavLink, "tool-link", "Navmesh Link", "Shift+K"},
    {ToolKind::TestPath, "tool-path", "Test Path", "Shift+X"},
    {ToolKind::WhyNoNavmesh, "tool-why", "Why No Navmesh", "Shift+Y"},
};

struct LayerSpec {
    ItemLayer layer;
    const char* showId;
    const char* lockId;
    const char* text;
    std::vector<Layer> drawn;
};

const std::vector<LayerSpec>& layerSpecs() {
    static const std::vector<LayerSpec> specs{
        {ItemLayer::Roads,
         "show_roads",
         "lock_roads",
         "Roads",
         {Layer::Paving, Layer::Markings, Layer::RoadLines}},
        {ItemLayer::Buildings,
         "show_buildings",
         "lock_buildings",
         "Buildings",
         {Layer::Walls, Layer::Roofs, Layer::Parapets, Layer::RoofEdges}},
        {ItemLayer::Props, "show_props", "lock_props", "Walls and Props", {Layer::Props}},
        {ItemLayer::Meshes, "show_meshes", "lock_meshes", "Meshes", {Layer::Meshes}},
        {ItemLayer::Zones, "show_zones", "lock_zones", "Zones and Links", {}},
        {ItemLayer::Spawns, "show_spawns", "lock_spawns", "Spawns", {}}};
    return specs;
}

/// Whether a right click on an item points an order at it, rather than selecting it.
bool isTargetFor(EntityId selected, const edit::ItemRef& clicked) {
    if (selected.kind() == EntityKind::Ped) {
        return clicked.kind != ItemKind::Ped;
    }
    return selected.kind() == EntityKind::Vehicle && !edit::isActor(clicked.kind);
}

}  // namespace

void MainWindow::addEditActions() {
    edit::Editor& editor = editing_.editor();
    const auto isOpen = [this] { return session_.isOpen(); };
    const auto any = [&editor] { return !editor.selection().empty(); };
    const auto copy = [this, &editor] {
        if (editor.selection().empty()) {
            actions_["copy_text"]->trigger();
            return;
        }
        QGuiApplication::clipboard()->setText(qt(edit::copyOfSelection(editor)));
        say("Copied. Ctrl+V pastes at the mouse.");
    };
    const auto cut = [copy, &editor] {
        copy();
        edit::deleteSelection(editor);
    };
    const auto paste = [this, &editor] {
        const Result<> pasted =
            edit::paste(editor, QGuiApplication::clipboard()->text().toStdString(), input_->pointer().at);
        if (!pasted) {
            say("Not pasted: " + qt(pasted.error().text()) + ".");
        }
    };
    const auto duplicate = [this, &editor] {
        edit::duplicateSelection(editor, Vec2(3, -3) * input_->pointer().gridStep);
    };
    actions_.addGroup({
        {"undo", "&Edit", "Undo", "Ctrl+Z", "undo", [&editor] { editor.undo(); },
         [&editor] { return !editor.document().undoName().empty(); }},
        {"redo", "&Edit", "Redo", "Ctrl+Shift+Z", "redo", [&editor] { editor.redo(); },
         [&editor] { return !editor.document().redoName().empty(); }},
    });
    actions_["redo"]->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    actions_.addGroup({
        {"cut", "&Edit", "Cut", "Ctrl+X", nullptr, cut, any},
        {"copy", "&Edit", "Copy", "Ctrl+C", nullptr, copy, isOpen},
        {"paste", "&Edit", "Paste", "Ctrl+V", nullptr, paste, isOpen},
        {"duplicate", "&Edit", "Duplicate", "Ctrl+Shift+D", nullptr, duplicate, any},
        {"delete", "&Edit", "Delete", "Del", nullptr, [&editor] { edit::deleteSelection(editor); }, any},
        {"select_all", "&Edit", "Select All", "Ctrl+A", nullptr, [&editor] { edit::selectAll(editor); },
         isOpen},
    });
    addReshapingActions();
}

void MainWindow::addReshapingActions() {
    edit::Editor& editor = editing_.editor();
    const auto any = [&editor] { return !editor.selection().empty(); };
    const auto has = [&editor](ItemKind kind) {
        return [&editor, kind] { return hasKind(editor.selection(), kind); };
    };
    const auto rename = [this] {
        showPanel("Properties");
        findChild<QWidget*>("id")->setFocus();
    };
    const auto canJoin = [&editor] {
        constexpr std::size_t kMostLookedAt = 50;  // This is asked on every frame of playback.
        return editor.selection().size() > kMostLookedAt || !edit::joinableNodes(editor).empty();
    };
    actions_.addGroup({
        {"rename", "&Edit", "Rename", "F2", nullptr, rename,
         [&editor] { return editor.selection().size() == 1; }},
        {"turn_left", "&Edit", "Turn 15° Left", "[", nullptr,
         [&editor] { edit::rotateSelection(editor, 15); }, any},
        {"turn_right", "&Edit", "Turn 15° Right", "]", nullptr,
         [&editor] { edit::rotateSelection(editor, -15); }, any},
        {"set_goal", "&Edit", "Set Goal…", "Shift+G", nullptr, [&editor] { editor.setTool(ToolKind::Goal); },
         has(ItemKind::Crowd)},
    });
    actions_.addGroup({
        {"split", "&Edit", "Split Road", "K", nullptr,
         [this, &editor] { edit::splitSelectedRoads(editor, input_->pointer().at); }, has(ItemKind::Road)},
        {"join", "&Edit", "Join Roads", "J", nullptr, [&editor] { edit::joinSelectedRoads(editor); },
         canJoin},
        {"reverse", "&Edit", "Reverse Road", "", nullptr, [&editor] { edit::reverseSelectedRoads(editor); },
         has(ItemKind::Road)},
        {"drape", "&Edit", "Drape Road Over Meshes", "", nullptr,
         [&editor] { edit::drapeSelectedRoads(editor); },
         [&editor] {
             return hasKind(editor.selection(), ItemKind::Road) && !editor.scene().setup.map.meshes.empty();
         }},
    });
    actions_.addGroup({{"keep_orders", "&Edit", "Keep the Run's Orders in the Script", "", nullptr,
                        [this] { editing_.keepOrders(); },
                        [this] { return session_.isOpen() && !session_.moment().commands->empty(); }}});
}

void MainWindow::addToolActions() {
    edit::Editor& editor = editing_.editor();
    const auto hasView = [this] { return session_.isOpen() && viewport_->openGlProblem().isEmpty(); };
    for (const ToolSpec& tool : kTools) {
        actions_.add({tool.id, "&Tools", tool.text, tool.shortcut, tool.id,
                      [&editor, kind = tool.kind] { editor.setTool(kind); }, hasView,
                      [&editor, kind = tool.kind] { return editor.toolKind() == kind; }, tool.startsGroup});
    }
    actions_.addGroup({
        {"snap_grid", "&Tools", "Snap to the Grid", "", nullptr,
         [&editor] { editor.snapsToGrid = !editor.snapsToGrid; }, nullptr,
         [&editor] { return editor.snapsToGrid; }},
        {"snap_angles", "&Tools", "Snap to 15°", "", nullptr,
         [&editor] { editor.snapsToAngles = !editor.snapsToAngles; }, nullptr,
         [&editor] { return editor.snapsToAngles; }},
    });
}

void MainWindow::addLayerActions() {
    using State = edit::Editor::LayerState;
    edit::Editor& editor = editing_.editor();
    const auto toggle = [this, &editor](ItemLayer layer, bool State::*flag) {
        return [this, &editor, layer, flag] {
            State state = editor.stateOf(layer);
            state.*flag = !(state.*flag);
            editor.setState(layer, state);
            LayerSet hidden;
            for (const LayerSpec& spec : layerSpecs()) {
                for (const Layer drawn : spec.drawn) {
                    hidden[static_cast<std::size_t>(drawn)] = editor.stateOf(spec.layer).hidden;
                }
            }
            viewport_->setHiddenLayers(hidden);
        };
    };
    for (const LayerSpec& spec : layerSpecs()) {
        actions_.add({spec.showId, "&View/Layers", QString("Show ") + spec.text, "", nullptr,
                      toggle(spec.layer, &State::hidden), nullptr,
                      [&editor, &spec] { return !editor.stateOf(spec.layer).hidden; }});
    }
    for (const LayerSpec& spec : layerSpecs()) {
        actions_.add({spec.lockId, "&View/Layers", QString("Lock ") + spec.text, "", nullptr,
                      toggle(spec.layer, &State::locked), nullptr,
                      [&editor, &spec] { return editor.stateOf(spec.layer).locked; },
                      &spec == &layerSpecs().front()});
    }
}

void MainWindow::addToolPalette() {
    auto* bar = new QToolBar("Tools");
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    for (const ToolSpec& tool : kTools) {
        if (tool.startsGroup) {
            bar->addSeparator();
        }
        bar->addAction(actions_[tool.id]);
    }
    addToolBar(Qt::LeftToolBarArea, bar);
}

QWidget* MainWindow::makeItemsPanel() {
    std::vector<ItemsPanel::LayerRow> layers;
    for (const LayerSpec& spec : layerSpecs()) {
        layers.push_back({spec.text, actions_[spec.showId], actions_[spec.lockId]});
    }
    auto* panel = new ItemsPanel(editing_, layers);
    panel->itemActivated.listen([this] {
        frameSelection();
        viewport_->setFocus();
    });
    panel->menuWanted.listen([this](QPoint at) { showContextMenu(at); });
    return panel;
}

void MainWindow::connectEditing() {
    const edit::Editor& editor = editing_.editor();
    const auto refresh = [this, &editor] {
        actions_["undo"]->setText(("Undo " + qt(editor.document().undoName())).trimmed());
        actions_["redo"]->setText(("Redo " + qt(editor.document().redoName())).trimmed());
        actions_.refresh();
        status_->setToolHint(editor.tool() ? qt(editor.tool()->hint()) : QString());
    };
    for (Notifier<>* change : {&editing_.edited, &editing_.selected, &editing_.toolChanged, &saving_.saved}) {
        change->listen(refresh);
    }
    input_->used.listen(
        [this, &editor] { status_->setToolHint(editor.tool() ? qt(editor.tool()->hint()) : QString()); });
    editing_.said.listen([this](const std::string& text) { say(qt(text)); });
    editing_.toolChanged.listen([this, &editor] {
        const bool asks = editor.toolKind() >= ToolKind::TestPath;
        if (editor.toolKind() >= ToolKind::NavArea) {
            navmesh_->showOverlay();
        }
        if (editor.toolKind() != ToolKind::Goal) {
            session_.select({});
        }
        showPanel(asks ? "Navmesh" : editor.tool() ? "Properties" : "Inspector");
        dock(editor.tool() ? "Items" : "Outliner").raise();
        viewport_->setEditing(editor.tool() != nullptr);
        viewport_->cancelPoint();
        viewport_->setFocus();
    });
}

bool MainWindow::escapeEditing() {
    edit::Editor& editor = editing_.editor();
    if (!editor.tool() || viewport_->asksForPoint() || orders_->driver().held() ||
        (focusWidget() && focusWidget()->inherits("QLineEdit"))) {
        return false;
    }
    if (editor.cancel()) {
        input_->used();
        viewport_->update();
    } else if (session_.work()) {
        return false;
    } else if (editor.toolKind() != ToolKind::Select) {
        editor.setTool(ToolKind::Select);
    } else {
        editor.select({});
    }
    return true;
}

bool MainWindow::rightClickInEditor() {
    edit::Editor& editor = editing_.editor();
    if (!editor.tool()) {
        return true;
    }
    if (editor.tool()->finish()) {
        input_->used();
        return false;
    }
    // A miss keeps the selection, as it does in the run.
    const std::optional<edit::ItemRef> picked = edit::pick(editor, input_->pointer());
    if (picked && !editor.selection().contains(*picked) && !isTargetFor(session_.selected(), *picked)) {
        editor.select({*picked});
    }
    return true;
}

void MainWindow::addItemActionsTo(QMenu& menu) {
    for (const char* id :
         {"set_goal", "split", "join", "reverse", "drape", "rename", "duplicate", "delete"}) {
        if (actions_[id]->isEnabled()) {
            menu.addAction(actions_[id]);
        }
    }
    menu.addSeparator();
}

void MainWindow::addMesh(const std::filesystem::path& file, Vec2 pixel) {
    const Vec3 at = edit::surfaceUnder(editing_.editor(), input_->pointerAt(pixel));
    askToAddMesh(*this, editing_, file, at, [this] {
        const auto& meshes = editing_.editor().scene().setup.map.meshes;
        if (!meshes.empty() && meshes.back().ground) {
            frameSelection();
        }
    });
}

void MainWindow::frameSelection() {
    const Bounds bounds = editing_.editor().index().boundsOf(editing_.editor().selection());
    if (bounds.empty()) {
        viewport_->frameSelection();
        return;
    }
    Camera camera = viewport_->camera();
    camera.frame(bounds.grown(20));
    viewport_->setCamera(camera);
}

void MainWindow::showProblem(const edit::Problem& problem) {
    constexpr double kShownRound = 30;  // m
    editing_.editor().setTool(ToolKind::Select);
    editing_.editor().select(problem.items);
    if (problem.items.empty()) {
        navmesh_->showOverlay();
    }
    Camera camera = viewport_->camera();
    camera.frame(Bounds{Vec2(problem.at), Vec2(problem.at)}.grown(kShownRound), problem.at.z);
    viewport_->setCamera(camera);
}

}  // namespace backlot::ui
