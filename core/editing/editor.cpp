#include "core/editing/editor.h"

#include "core/editing/guides.h"
#include "core/editing/limits.h"
#include "core/editing/pointing.h"
#include "core/editing/roads/draping.h"

namespace backlot::edit {

Editor::Editor()
    : document_(std::make_shared<const Scene>(sceneOf({}))), layers_(keysOf<ItemLayer>().size()) {
    for (std::size_t kind = 0; kind < keysOf<ToolKind>().size(); ++kind) {
        tools_.push_back(makeTool(static_cast<ToolKind>(kind), *this));
    }
}

Editor::~Editor() = default;

void Editor::open(std::shared_ptr<const Scene> scene) {
    cancel();
    index_.reset();
    document_ = Document(std::move(scene));
    setAssets(nullptr);
    select({});
    ask({.profile = question_.profile});
}

const SceneIndex& Editor::index() const {
    if (!index_) {
        index_ = std::make_unique<SceneIndex>(scene(), SceneIndex::Scope::Everything,
                                              [this](Vec2 at) { return surfaceUnder(*this, {.at = at}).z; });
    }
    return *index_;
}

Result<> Editor::edit(std::string name, const std::function<void(Scene&)>& change) {
    const Result<bool> changed = document_.edit(std::move(name), [&](Scene& after) {
        change(after);
        keepGroundFitting(scene(), after);
    });
    if (!changed) {
        afterimage_ = {};
        say("Not done: " + changed.error().cause + ".");
        return failure(changed.error());
    }
    if (*changed) {
        afterChange();
    } else {
        afterimage_ = {};
    }
    return {};
}

Result<> Editor::move(std::string name, const std::function<void(Scene&)>& change) {
    return edit(std::move(name), [&](Scene& after) {
        change(after);
        if (assets()) {
            followTerrain(scene(), after, assets()->map.meshes);
        }
    });
}

Result<> Editor::add(std::string name, const std::function<Selection(Scene&)>& change) {
    Selection added;
    return edit(std::move(name), [&](Scene& scene) { added = change(scene); }).map([&] {
        select(std::move(added));
    });
}

void Editor::undo() {
    if (!cancel() && !document_.undoName().empty()) {
        say("Undid " + document_.undoName() + ".");
        afterimage_ = {};
        document_.undo();
        afterChange();
    }
}

void Editor::redo() {
    if (!cancel() && !document_.redoName().empty()) {
        say("Redid " + document_.redoName() + ".");
        document_.redo();
        afterChange();
    }
}

void Editor::afterChange() {
    index_.reset();
    select(selection_);
    on.edited();
}

void Editor::setAssets(std::shared_ptr<const Assets> assets) {
    assets_ = std::move(assets);
    afterimage_ = {};
}

void Editor::select(Selection selection) {
    std::erase_if(selection, [&](const ItemRef& ref) { return !index().find(ref); });
    if (selection != selection_) {
        selection_ = std::move(selection);
        on.selected();
    }
}

void Editor::setState(ItemLayer layer, LayerState state) {
    layers_[static_cast<std::size_t>(layer)] = state;
    Selection staying = selection_;
    std::erase_if(staying, [&](const ItemRef& ref) { return !canPick(ref.kind); });
    select(std::move(staying));
}

void Editor::setTool(ToolKind kind) {
    if (kind != toolKind_) {
        cancel();
        toolKind_ = kind;
        if (kind != ToolKind::Select && kind != ToolKind::Goal) {
            select({});
        }
        on.toolChanged();
    }
}

void Editor::press(const Pointer& pointer) {
    pressedAt_ = pointer;
    dragging_ = false;
}

void Editor::move(const Pointer& pointer) {
    if (!tool()) {
        return;
    }
    dragging_ = pressedAt_ && (dragging_ || glm::distance(pointer.at, pressedAt_->at) > pointer.reach / 2);
    if (dragging_) {
        tool()->drag(*pressedAt_, pointer);
    } else if (!pressedAt_) {
        tool()->hover(pointer);
    }
}

void Editor::release(const Pointer& pointer) {
    if (!pressedAt_ || !tool()) {
        return;
    }
    move(pointer);
    const Pointer from = *std::exchange(pressedAt_, std::nullopt);
    if (std::exchange(dragging_, false)) {
        tool()->drop(from, pointer);
    } else {
        tool()->click(from);
    }
}

void Editor::doubleClick(const Pointer& pointer) {
    if (tool()) {
        tool()->doubleClick(pointer);
    }
}

bool Editor::cancel() {
    pressedAt_.reset();
    const bool dragged = std::exchange(dragging_, false);
    return (tool() && tool()->cancel()) || dragged;
}

void Editor::ask(NavQuestion question) {
    question_ = question;
    on.probed();
}

Sketch Editor::sketch(const Bounds& view, double metresPerPixel) const {
    Sketch sketch = afterimage_;
    if (tool()) {
        drawGuides(*this, view, metresPerPixel, sketch);
        tool()->draw(sketch);
    }
    return sketch;
}

}  // namespace backlot::edit
