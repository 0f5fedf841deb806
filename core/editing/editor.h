#pragma once

#include "core/editing/document.h"
#include "core/editing/nav_probe.h"
#include "core/editing/tool.h"

namespace backlot::edit {

/// All that editing a scene involves, apart from a window: the document, the selection and the tool in hand.
class Editor {
public:
    /// Whoever shows the editor fills these in.
    struct Listeners {
        std::function<void()> edited = [] {};
        std::function<void()> selected = [] {};
        std::function<void()> toolChanged = [] {};
        std::function<void()> probed = [] {};
        std::function<void(const std::string&)> said = [](const std::string&) {};
    };

    struct LayerState {
        bool hidden = false;
        bool locked = false;
    };

    Editor();
    ~Editor();
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    /// Starts afresh on another scene. The tools keep their options.
    void open(std::shared_ptr<const Scene> scene);

    Document& document() { return document_; }
    const Document& document() const { return document_; }
    const Scene& scene() const { return document_.scene(); }
    const SceneIndex& index() const;

    /// One undo step. A refusal is said, and returned.
    Result<> edit(std::string name, const std::function<void(Scene&)>& change);
    /// An edit after which what lay on the terrain still does.
    Result<> move(std::string name, const std::function<void(Scene&)>& change);
    /// The same, and then selects what `change` returns.
    Result<> add(std::string name, const std::function<Selection(Scene&)>& change);
    void undo();
    void redo();
    void say(const std::string& text) const { on.said(text); }

    /// The latest compiled scene, which may lag behind the edits. Null until there is one.
    const std::shared_ptr<const Assets>& assets() const { return assets_; }
    void setAssets(std::shared_ptr<const Assets> assets);
    /// Shows the outcome of a gesture until the assets have caught up with it.
    void keepShowing(const Sketch& sketch) { afterimage_.add(sketch); }

    const Selection& selection() const { return selection_; }
    void select(Selection selection);

    const LayerState& stateOf(ItemLayer layer) const { return layers_[static_cast<std::size_t>(layer)]; }
    void setState(ItemLayer layer, LayerState state);
    bool canPick(ItemKind kind) const {
        return !stateOf(layerOf(kind)).hidden && !stateOf(layerOf(kind)).locked;
    }

    ToolKind toolKind() const { return toolKind_; }
    /// Null while none is in hand.
    Tool* tool() const { return tools_[static_cast<std::size_t>(toolKind_)].get(); }
    void setTool(ToolKind kind);

    // The left button, and the mouse.
    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    void doubleClick(const Pointer& pointer);
    /// Ends a gesture with no edit. Returns whether there was one.
    bool cancel();

    const NavQuestion& question() const { return question_; }
    void ask(NavQuestion question);

    /// All that the editor draws within `view`.
    Sketch sketch(const Bounds& view, double metresPerPixel) const;

    Listeners on;
    bool snapsToGrid = true;
    bool snapsToAngles = true;

private:
    void afterChange();

    Document document_;
    mutable std::unique_ptr<SceneIndex> index_;
    std::shared_ptr<const Assets> assets_;
    Sketch afterimage_;
    Selection selection_;
    std::vector<LayerState> layers_;
    std::vector<std::unique_ptr<Tool>> tools_;  ///< In the order of ToolKind.
    ToolKind toolKind_ = ToolKind::Inspect;
    std::optional<Pointer> pressedAt_;
    bool dragging_ = false;
    NavQuestion question_;
};

}  // namespace backlot::edit
