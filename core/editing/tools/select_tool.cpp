#include "core/editing/pointing.h"
#include "core/editing/roads/laying.h"
#include "core/editing/shapes.h"
#include "core/editing/tools/drag_preview.h"
#include "core/editing/tools/tools.h"
#include "core/map/level/region.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

struct Handle {
    enum class Kind : std::uint8_t { Point, Between, Turn };

    Kind kind = Kind::Point;
    std::size_t index = 0;
    Vec3 at{0};
};

/// The points of one item, and between each two, a handle that adds another.
std::vector<Handle> reshapingHandles(const SceneIndex& index, const ItemRef& ref) {
    const SceneIndex::Entry entry = *index.find(ref);
    const Figure figure = index.figureOf(entry);
    const bool isRoad = ref.kind == ItemKind::Road;
    std::vector<Vec2> points = handlesOf(index.scene(), ref);
    const auto lifted = [&](Vec2 point) {
        return Vec3(point, isRoad ? nearestSpot(index.shapeOf(entry.index), point).section.at.z
                                  : std::ranges::min(figure.points, {}, [&](Vec3 corner) {
                                        return glm::distance(Vec2(corner), point);
                                    }).z);
    };
    std::vector<Handle> handles;
    handles.reserve(2 * points.size() + 1);
    for (std::size_t i = 0; i < points.size(); ++i) {
        handles.push_back(
            {Handle::Kind::Point, i, ref.kind == ItemKind::NavLink ? figure.points[i] : lifted(points[i])});
    }
    if (isRoad) {
        points.insert(points.begin(), Vec2(index.shapeOf(entry.index).sections.front().at));
        points.emplace_back(index.shapeOf(entry.index).sections.back().at);
    } else if (figure.closed && !points.empty()) {
        points.push_back(points.front());
    }
    for (std::size_t i = 1; i < points.size() && ref.kind != ItemKind::NavLink; ++i) {
        const Vec2 middle = (points[i - 1] + points[i]) / 2.0;
        handles.push_back(
            {Handle::Kind::Between, isRoad ? i - 1 : i,
             isRoad ? nearestSpot(index.shapeOf(entry.index), middle).section.at : lifted(middle)});
    }
    return handles;
}

/// Drops those that would touch an earlier one, as round a brushed outline. Zooming in brings them back.
std::vector<Handle> spacedOut(const std::vector<Handle>& handles, double apart) {
    std::vector<Handle> kept;
    for (const Handle& handle : handles) {
        if (std::ranges::none_of(
                kept, [&](const Handle& other) { return glm::distance(other.at, handle.at) < apart; })) {
            kept.push_back(handle);
        }
    }
    return kept;
}

class SelectTool final : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) override {
        reach_ = pointer.reach;
        hovered_ = handleAt(pointer) ? std::nullopt : pick(editor_, pointer);
    }

    void click(const Pointer& pointer) override {
        const std::optional<Handle> handle = handleAt(pointer);
        if (!handle || handle->kind == Handle::Kind::Between) {
            const bool onActor = pointer.actor && editor_.canPick(pointer.actor->kind);
            const std::optional<ItemRef> picked = onActor ? pointer.actor : pick(editor_, pointer);
            combine(picked ? Selection{*picked} : Selection(), pointer);
        }
    }

    void doubleClick(const Pointer& pointer) override {
        if (const auto handle = handleAt(pointer); handle && handle->kind == Handle::Kind::Point) {
            const ItemRef ref = *editor_.selection().begin();
            editor_.move("Remove Point", [&](Scene& scene) { removeHandle(scene, ref, handle->index); });
        }
    }

    void drag(const Pointer& from, const Pointer& to) override {
        if (!preview_ && !box_) {
            begin(from);
        }
        shown_ = {};
        if (box_) {
            const Vec3 start = surfaceUnder(editor_, from);
            box_ = boundsOf(std::array{Vec2(start), to.atHeight(start.z)});
            shown_.addArea(shapeOf(*box_).outline, start.z, Ink::Hovered);
            return;
        }
        Sketch notes;
        change_ = handle_ ? changeByHandle(to, notes) : changeByMoving(from, to, notes);
        outcome_ = preview_->after(change_);
        shown_ = outcome_;
        shown_.add(notes);
    }

    void drop(const Pointer& /*from*/, const Pointer& to) override {
        if (box_) {
            combine(itemsIn(editor_, *box_), to);
        } else if (change_) {
            const char* verb = !handle_                              ? "Move "
                               : handle_->kind == Handle::Kind::Turn ? "Rotate "
                                                                     : "Reshape ";
            editor_.keepShowing(outcome_);
            editor_.move(verb + titleOf(editor_.selection()), [&](Scene& scene) {
                change_(scene);
                if (!joining_.empty()) {
                    connectNode(scene, joining_, 0.1);
                }
            });
        }
        cancel();
    }

    bool cancel() override {
        const bool dragging = preview_ || box_;
        preview_.reset();
        box_.reset();
        handle_.reset();
        hovered_.reset();
        change_ = nullptr;
        joining_.clear();
        shown_ = {};
        return dragging;
    }

    std::string hint() const override {
        if (preview_ || box_) {
            return box_ ? "Shift adds to the selection  ·  Ctrl takes from it  ·  Esc cancels"
                        : "Shift keeps to 15°  ·  Ctrl stops snapping  ·  Esc cancels";
        }
        const Selection& selection = editor_.selection();
        if (selection.empty()) {
            return "Click or drag a box to select  ·  Middle-drag pans  ·  Wheel zooms";
        }
        if (isOneNode()) {
            return "Drag it; on a road or another node, it joins that  ·  Properties has its control and "
                   "turns";
        }
        const bool one = selection.size() == 1;
        if (one && !handlesOf(editor_.scene(), *selection.begin()).empty()) {
            return "Drag it, a square handle or the ring  ·  A dot adds a point, a double-click removes one  "
                   "·  Right-click for more";
        }
        return one && isActor(selection.begin()->kind)
                   ? "Drag its start, or the ring to turn it  ·  Right-click gives an order"
                   : "Drag to move, or the ring to turn  ·  Right-click for more";
    }

    void draw(Sketch& sketch) const override {
        sketch.add(shown_);
        if (preview_ || box_) {
            return;
        }
        const auto entry = hovered_ ? editor_.index().find(*hovered_) : std::nullopt;
        if (entry && !editor_.selection().contains(*hovered_)) {
            sketch.addFigure(editor_.index().figureOf(*entry), Ink::Hovered);
        }
        for (const Handle& handle : handles()) {
            constexpr Marker kMarkers[] = {Marker::Square, Marker::Dot, Marker::Ring};
            sketch.marks.push_back(
                {handle.at, kMarkers[static_cast<std::size_t>(handle.kind)], Ink::Selected});
            if (handle.kind == Handle::Kind::Turn) {
                sketch.lines.push_back({{handle.at, handle.at - Vec3(0, kStalk * reach_, 0)}, Ink::Selected});
            }
        }
    }

private:
    static constexpr double kStalk = 3;  // reaches from the selection to the handle that turns it

    bool isOneNode() const {
        return editor_.selection().size() == 1 && hasKind(editor_.selection(), ItemKind::Node);
    }

    std::vector<Handle> handles() const {
        const Selection& selection = editor_.selection();
        std::vector<Handle> found;
        if (selection.size() == 1) {
            found = spacedOut(reshapingHandles(editor_.index(), *selection.begin()), 1.8 * reach_);
        }
        if (const Bounds bounds = editor_.index().boundsOf(selection); !bounds.empty() && !isOneNode()) {
            const Vec2 above(bounds.centre().x, bounds.max.y + kStalk * reach_);
            found.push_back({Handle::Kind::Turn, 0, surfaceUnder(editor_, {.at = above})});
            // From far off, they would cover the item and leave nothing to move it by.
            std::erase_if(found, [&](const Handle& handle) {
                return handle.kind != Handle::Kind::Turn && glm::length(bounds.size()) < 5 * reach_;
            });
        }
        return found;
    }

    std::optional<Handle> handleAt(const Pointer& pointer) {
        reach_ = pointer.reach;
        const std::vector<Handle> all = handles();
        const auto gap = [&](const Handle& handle) {
            return glm::distance(Vec2(handle.at), pointer.atHeight(handle.at.z));
        };
        const auto nearest = std::ranges::min_element(all, {}, gap);
        return nearest != all.end() && gap(*nearest) <= pointer.reach * 0.75 ? std::optional(*nearest)
                                                                             : std::nullopt;
    }

    /// Shift adds, and Ctrl toggles.
    void combine(const Selection& items, const Pointer& pointer) {
        Selection selection = pointer.shift || pointer.control ? editor_.selection() : Selection();
        for (const ItemRef& item : items) {
            if (!pointer.control || selection.erase(item) == 0) {
                selection.insert(item);
            }
        }
        editor_.select(std::move(selection));
    }

    void begin(const Pointer& from) {
        handle_ = handleAt(from);
        const std::optional<ItemRef> picked = handle_ ? std::nullopt : pick(editor_, from);
        const bool selected = picked && editor_.selection().contains(*picked);
        // Terrain lies under everything, so a drag on it makes a box until it has been selected.
        if (!handle_ && !selected &&
            (!picked || picked->kind == ItemKind::Mesh || from.shift || from.control)) {
            box_ = Bounds();
            return;
        }
        if (picked && !selected) {
            editor_.select({*picked});
        }
        preview_ = std::make_unique<DragPreview>(editor_.index(), editor_.selection());
    }

    std::function<void(Scene&)> changeByHandle(const Pointer& to, Sketch& notes) const {
        const Selection& selection = editor_.selection();
        if (handle_->kind == Handle::Kind::Turn) {
            const Vec2 pivot = editor_.index().boundsOf(selection).centre();
            const Vec2 at = to.atHeight(handle_->at.z);
            const double step = editor_.snapsToAngles && !to.control ? 15 : 0.5;
            const double degrees = std::round(toDegrees(angleBetween({0, 1}, at - pivot)) / step) * step;
            notes.labels.push_back({{at, handle_->at.z}, fmt::format("{}°", degrees + 0.0)});
            return [=](Scene& scene) { moveItems(scene, selection, {Vec2(0), degrees, pivot}); };
        }
        const Snap goal = snap(editor_, to, {.height = handle_->at.z});
        notes.marks.push_back({goal.at, Marker::Square, Ink::Selected});
        return [ref = *selection.begin(), handle = *handle_, at = Vec2(goal.at)](Scene& scene) {
            (handle.kind == Handle::Kind::Point ? moveHandle : insertHandle)(scene, ref, handle.index, at);
        };
    }

    std::function<void(Scene&)> changeByMoving(const Pointer& from, const Pointer& to, Sketch& notes) {
        const Selection& selection = editor_.selection();
        // A node goes to the pointer. Anything else keeps its offset, and moves by whole steps of the grid.
        const Vec3 start =
            isOneNode() ? editor_.index().node(selection.begin()->id).at
                        : snap(editor_, {from.at, from.drift, from.reach, to.gridStep, false, to.control}).at;
        const Snap goal = snap(editor_, to,
                               {.previous = to.shift ? std::optional(start) : std::nullopt,
                                .toRoads = isOneNode(),
                                .height = start.z,
                                .ignored = &preview_->touched()});
        drawSnap(goal, start, notes);
        joining_ = goal.to >= SnappedTo::Road ? selection.begin()->id : "";
        return [selection, shift = Vec2(goal.at - start)](Scene& scene) {
            moveItems(scene, selection, {shift});
        };
    }

    double reach_ = 1;  ///< Of the latest pointer.
    std::optional<ItemRef> hovered_;

    // Of the drag under way.
    std::optional<Bounds> box_;
    std::optional<Handle> handle_;
    std::unique_ptr<DragPreview> preview_;
    std::function<void(Scene&)> change_;
    std::string joining_;  ///< A node that is about to land on another, or on a road.
    Sketch outcome_;
    Sketch shown_;
};

}  // namespace

std::unique_ptr<Tool> makeSelectTool(Editor& editor) {
    return std::make_unique<SelectTool>(editor);
}

}  // namespace backlot::edit
