#include "core/editing/footing.h"
#include "core/editing/pointing.h"
#include "core/editing/tools/tools.h"

namespace backlot::edit {
namespace {

/// Sends the selected crowds to what is clicked, and then gives way to the select tool.
class GoalTool final : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) override {
        point_ = tidied(floorUnder(editor_, pointer));
        item_ = pick(editor_, pointer);
        if (item_ && (editor_.selection().contains(*item_) || item_->kind == ItemKind::Ped ||
                      (item_->kind != ItemKind::Building && !isActor(item_->kind)))) {
            item_.reset();
        }
    }

    void click(const Pointer& pointer) override {
        hover(pointer);
        const Place place{Vec2(*point_), point_->z == 0 ? std::nullopt : std::optional(point_->z)};
        const Target goal = item_ ? Target(item_->id) : Target(place);
        editor_.edit("Set Goal", [&](Scene& scene) {
            for (const std::string& id : idsOf(editor_.selection(), ItemKind::Crowd)) {
                findById(scene.setup.crowds, id)->goal = goal;
            }
        });
        editor_.setTool(ToolKind::Select);
    }

    bool cancel() override {
        point_.reset();
        item_.reset();
        return false;
    }

    std::string hint() const override {
        return "Click the building, vehicle, crowd or point to make for  ·  Esc cancels";
    }

    void draw(Sketch& sketch) const override {
        if (const auto entry = item_ ? editor_.index().find(*item_) : std::nullopt) {
            sketch.addFigure(editor_.index().figureOf(*entry), Ink::Good);
            sketch.labels.push_back({*point_, describe(*item_), Ink::Good});
        } else if (point_) {
            sketch.marks.push_back({*point_, Marker::Cross, Ink::Good});
        }
    }

private:
    std::optional<Vec3> point_;
    std::optional<ItemRef> item_;
};

/// Two clicks, or one drag.
class TwoPointTool : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) final { next_ = tidied(floorUnder(editor_, pointer)); }

    void click(const Pointer& pointer) final {
        hover(pointer);
        if (first_) {
            take(*std::exchange(first_, std::nullopt), *next_);
        } else {
            first_ = next_;
        }
    }

    void drag(const Pointer& from, const Pointer& to) final {
        first_ = first_ ? first_ : tidied(floorUnder(editor_, from));
        hover(to);
    }

    bool cancel() final {
        next_.reset();
        return std::exchange(first_, std::nullopt).has_value();
    }

    void draw(Sketch& sketch) const final {
        if (first_ && next_) {
            sketch.marks.push_back({*first_, Marker::Ring, Ink::Guide});
            sketch.lines.push_back({{*first_, *next_}, Ink::Guide, false, true, true});
        }
    }

protected:
    bool started() const { return first_.has_value(); }
    virtual void take(Vec3 from, Vec3 to) = 0;

private:
    std::optional<Vec3> first_;
    std::optional<Vec3> next_;
};

class LinkTool final : public TwoPointTool {
public:
    using TwoPointTool::TwoPointTool;

    std::string hint() const override {
        return started() ? "Click where it lands  ·  Esc cancels"
                         : "Click where a jump, a ladder or a lift starts";
    }

    Properties options() override {
        Properties rows;
        Sheet(rows, "New links", link_).plain("Both ways", PART(bothWays));
        return rows;
    }

private:
    void take(Vec3 from, Vec3 to) override {
        editor_.add("Add Navmesh Link", [&](Scene& scene) {
            const std::string id = IdMaker(scene).next("link");
            scene.setup.map.navLinks.push_back({id, from, to, link_.bothWays});
            return Selection{{ItemKind::NavLink, id}};
        });
    }

    NavLink link_;
};

class PathTool final : public TwoPointTool {
public:
    using TwoPointTool::TwoPointTool;

    std::string hint() const override {
        return started() ? "Click the goal  ·  Esc cancels"
                         : "Click where a test path starts  ·  It is found again after each edit";
    }

private:
    void take(Vec3 from, Vec3 to) override { editor_.ask({editor_.question().profile, from, to}); }
};

class WhyTool final : public Tool {
public:
    using Tool::Tool;

    void click(const Pointer& pointer) override {
        editor_.ask({.profile = editor_.question().profile, .why = floorUnder(editor_, pointer)});
    }

    std::string hint() const override { return "Click a hole in the navmesh to learn why it is there"; }
};

}  // namespace

std::unique_ptr<Tool> makeGoalTool(Editor& editor) {
    return std::make_unique<GoalTool>(editor);
}

std::unique_ptr<Tool> makeLinkTool(Editor& editor) {
    return std::make_unique<LinkTool>(editor);
}

std::unique_ptr<Tool> makePathTool(Editor& editor) {
    return std::make_unique<PathTool>(editor);
}

std::unique_ptr<Tool> makeWhyTool(Editor& editor) {
    return std::make_unique<WhyTool>(editor);
}

}  // namespace backlot::edit
