#include "core/editing/pointing.h"
#include "core/editing/tools/tools.h"
#include "core/map/level/region.h"

namespace backlot::edit {
namespace {

/// Corner by corner, or a rectangle with one drag. A wall may stay open; the others close.
class OutlineTool final : public Tool {
public:
    OutlineTool(Editor& editor, ToolKind kind) : Tool(editor), kind_(kind) {}

    void hover(const Pointer& pointer) override {
        const std::optional<Vec3> last = previous();
        next_ = snap(editor_, pointer,
                     {.previous = last, .height = last ? std::optional(last->z) : std::nullopt});
        if (points_.size() > 2 && glm::distance(Vec2(points_[0]), Vec2(next_->at)) < pointer.reach / 2) {
            next_ = {points_[0], SnappedTo::Angle};
        }
    }

    void click(const Pointer& pointer) override {
        hover(pointer);
        if (previous() != next_->at) {
            points_.push_back(next_->at);
        }
        if (points_.size() > 3 && points_.front() == points_.back()) {
            finish();
        }
    }

    void drag(const Pointer& from, const Pointer& to) override {
        if (!points_.empty() && !boxing_) {
            hover(to);
            return;
        }
        const Vec3 a = snap(editor_, from).at;
        const Vec3 b = snap(editor_, to, {.height = a.z}).at;
        boxing_ = true;
        next_.reset();
        points_ = {a, {b.x, a.y, a.z}, b, {a.x, b.y, a.z}, a};
    }

    void drop(const Pointer& /*from*/, const Pointer& to) override {
        if (boxing_) {
            finish();
        } else {
            click(to);
        }
    }

    bool finish() override {
        const std::vector<Vec3> points = points_;
        if (!cancel()) {
            return false;
        }
        Outline line(points.begin(), points.end());
        if (!isWall() && line.size() > 1 && line.front() == line.back()) {
            line.pop_back();
        }
        if (isWall() ? line.size() < 2 : line.size() < 3 || areaOf(regionOf(line)) < kSmallestArea) {
            editor_.say(isWall() ? "A wall needs two points." : "That outline encloses no ground.");
            return true;
        }
        Sketch outline;
        outline.lines.push_back({points, Ink::Paint, !isWall()});
        editor_.keepShowing(outline);
        editor_.add("Draw " + titleOf({{itemKind(), {}}}), [&](Scene& scene) {
            const std::string id = IdMaker(scene).next(keyOf(itemKind()));
            addItem(scene.setup.map, id, line, footingOf(line));
            return Selection{{itemKind(), id}};
        });
        return true;
    }

    bool cancel() override {
        boxing_ = false;
        next_.reset();
        return !std::exchange(points_, {}).empty();
    }

    bool takeBackPoint() override {
        const bool any = !points_.empty();
        points_.resize(points_.size() - (any ? 1 : 0));
        return any;
    }

    std::string hint() const override {
        return points_.empty() || boxing_ ? "Drag a rectangle, or click the " + nounOf(itemKind()) +
                                                "'s first corner  ·  Ctrl stops snapping"
                                          : "Click the next corner  ·  Enter or a double-click finishes  ·  "
                                            "Backspace takes one back  ·  "
                                            "Esc cancels";
    }

    void draw(Sketch& sketch) const override {
        Figure figure{points_, !isWall(), isWall() ? options_.thickness : 0};
        if (next_ && !points_.empty()) {
            figure.points.push_back(next_->at);
        }
        if (figure.points.size() > 1) {
            sketch.addFigure(figure, Ink::Selected);
        }
        if (next_) {
            drawSnap(*next_, previous(), sketch);
        }
        if (boxing_) {
            const Vec3 size = glm::abs(points_[2] - points_[0]);
            sketch.labels.push_back({points_[2], metresText(size.x) + " × " + metresText(size.y)});
        } else if (next_ && isWall() && points_.size() > 2 && next_->at != points_[0]) {
            sketch.labels.push_back(
                {points_[0], "opening " + metresText(glm::distance(points_[0], next_->at))});
        }
    }

    Properties options() override {
        Properties rows;
        Sheet sheet(rows, "New " + nounOf(itemKind()) + "s", options_);
        if (kind_ == ToolKind::Building) {
            sheet.number("Height", PART(buildingHeight), {0.1, 1000, "m"});
        } else if (kind_ == ToolKind::Wall) {
            sheet.number("Height", PART(wallHeight), {0.1, 100, "m"});
            sheet.number("Thickness", PART(thickness), {0.01, 10, "m"});
        } else if (kind_ == ToolKind::SpeedZone) {
            sheet.number("Speed limit", PART(speed), {0.1, 150, "m/s"}, "8.3 m/s is 30 km/h");
        } else {
            sheet.choice("Area", PART(area),
                         "Blocked cuts a hole; the others set what a path costs there. A crossing over a "
                         "road is painted as one");
        }
        return rows;
    }

private:
    static constexpr double kSmallestArea = 0.01;  // m²

    struct Options {
        double buildingHeight = Building().height;
        double wallHeight = WallLine().height;
        double thickness = WallLine().thickness;
        double speed = SpeedZone().speed;
        AreaKind area = AreaKind::Blocked;
    };

    bool isWall() const { return kind_ == ToolKind::Wall; }
    /// These tools are named after what they draw.
    ItemKind itemKind() const { return *enumFromKey<ItemKind>(keyOf(kind_)); }
    std::optional<Vec3> previous() const {
        return points_.empty() ? std::nullopt : std::optional(points_.back());
    }

    /// On a slope it reaches down to its lowest corner, so that it neither floats nor loses height.
    struct Footing {
        double floor = 0;
        double rise = 0;  ///< m from there to its highest corner
    };

    Footing footingOf(const Outline& line) const {
        std::vector<double> heights;
        heights.reserve(line.size());
        for (const Vec2 corner : line) {
            heights.push_back(surfaceUnder(editor_, {.at = corner}).z);
        }
        const auto [low, high] = std::ranges::minmax(heights);
        return {tidied(low), high - low};
    }

    void addItem(AuthoredMap& map, const std::string& id, Outline line, Footing footing) const {
        const double floor = footing.floor;
        const auto raised = [&](double height) { return tidied(height + footing.rise); };
        if (kind_ == ToolKind::Building) {
            map.buildings.push_back({id, std::move(line), floor, raised(options_.buildingHeight)});
        } else if (kind_ == ToolKind::Wall) {
            map.walls.push_back(
                {id, std::move(line), floor, raised(options_.wallHeight), options_.thickness});
        } else if (kind_ == ToolKind::SpeedZone) {
            map.speedZones.push_back({id, std::move(line), options_.speed});
        } else {
            map.navAreas.push_back({id, std::move(line), options_.area, floor, raised(NavArea().height)});
        }
    }

    ToolKind kind_;
    Options options_;
    std::vector<Vec3> points_;
    bool boxing_ = false;
    std::optional<Snap> next_;
};

}  // namespace

std::unique_ptr<Tool> makeOutlineTool(Editor& editor, ToolKind kind) {
    return std::make_unique<OutlineTool>(editor, kind);
}

}  // namespace backlot::edit
