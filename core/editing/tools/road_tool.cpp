#include "core/editing/pointing.h"
#include "core/editing/roads/crossings.h"
#include "core/editing/roads/laying.h"
#include "core/editing/shapes.h"
#include "core/editing/tools/tools.h"

namespace backlot::edit {
namespace {

/// How the points become a road.
enum class Shaping : std::uint8_t { Auto, Smooth, Rounded };

/// A smooth curve through such a corner would swing far off the straights that were drawn.
bool hasSharpCorner(std::span<const Vec3> points) {
    constexpr double kSharp = toRadians(70);
    for (std::size_t i = 2; i < points.size(); ++i) {
        if (std::abs(angleBetween(Vec2(points[i - 1] - points[i - 2]), Vec2(points[i] - points[i - 1]))) >
            kSharp) {
            return true;
        }
    }
    return false;
}

class RoadTool final : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) override { next_ = snapped(pointer); }

    void click(const Pointer& pointer) override {
        hover(pointer);
        const bool repeated =
            !points_.empty() && glm::distance(points_.back(), next_->at) < pointer.reach / 2;
        if (!repeated) {
            points_.push_back(next_->at);
        }
    }

    void drag(const Pointer& from, const Pointer& to) override {
        freehand_ = true;
        if (stroke_.empty()) {
            stroke_.push_back(snapped(from).at);
        }
        tolerance_ = to.reach / 2;
        Pointer free = to;
        free.control = true;
        stroke_.push_back(snapped(free).at);
        hover(to);
    }

    void drop(const Pointer& /*from*/, const Pointer& /*to*/) override {
        const bool whole = points_.empty();
        points_ = planned();
        stroke_.clear();
        if (whole) {
            finish();
        }
    }

    bool finish() override {
        if (points_.size() < 2) {
            return cancel();
        }
        const std::vector<Vec3> points = std::exchange(points_, {});
        Sketch road;
        drawRoad(points, road);
        editor_.keepShowing(road);
        const std::shared_ptr<const Assets> assets = editor_.assets();
        const Draping draping{assets && !assets->map.meshes.triangles().empty() ? &assets->map.meshes
                                                                                : nullptr,
                              options_.height};
        bool made = false;
        editor_.edit("Draw Road",
                     [&](Scene& scene) { made = !addRoad(scene, points, style(points), draping).empty(); });
        freehand_ = false;
        if (!made) {
            editor_.say("A road must be at least " + metresText(kShortestRoad) + " long.");
        }
        return true;
    }

    bool cancel() override {
        stroke_.clear();
        freehand_ = false;
        next_.reset();
        return !std::exchange(points_, {}).empty();
    }

    bool takeBackPoint() override {
        const bool any = !points_.empty();
        points_.resize(points_.size() - (any ? 1 : 0));
        return any;
    }

    std::string hint() const override {
        return points_.empty()
                   ? "Click where the road starts, or drag it freehand  ·  Ctrl stops snapping"
                   : "Click the next point  ·  Enter or a double-click finishes  ·  Backspace takes one "
                     "back  ·  Shift keeps to 15°  ·  Esc cancels";
    }

    void draw(Sketch& sketch) const override {
        if (const std::vector<Vec3> points = planned(); points.size() > 1) {
            drawCrossings(drawRoad(points, sketch), sketch);
        }
        for (const Vec3 point : points_) {
            sketch.marks.push_back({point, Marker::Square, Ink::Selected});
        }
        if (next_) {
            drawSnap(*next_, stroke_.empty() ? previous() : std::nullopt, sketch);
        }
    }

    Properties options() override {
        Properties rows;
        Sheet sheet(rows, "New roads", options_);
        sheet.choice("Preset", PART(preset), "Its lanes, class, speed limit and pavements");
        sheet.number("Height", PART(height), {-50, 200, "m"},
                     "Of the next point, above the ground. From 5 m up a road bridges the others");
        sheet.choice(
            "Curve", {"auto", "smooth", "rounded"},
            "A smooth curve through the points, or straights with rounded corners. Auto takes the latter "
            "once a corner is sharp",
            [](const Options& own) { return static_cast<std::size_t>(own.shaping); },
            [](Options& own, std::size_t index) { own.shaping = static_cast<Shaping>(index); });
        return rows;
    }

private:
    struct Options {
        RoadPreset preset = RoadPreset::Street;
        double height = 0;
        Shaping shaping = Shaping::Auto;
    };

    Road style(std::span<const Vec3> points) const {
        const bool rounded = options_.shaping == Shaping::Auto ? !freehand_ && hasSharpCorner(points)
                                                               : options_.shaping == Shaping::Rounded;
        Road road{.curve = rounded ? Curve::Rounded : Curve::Smooth};
        applyPreset(road, options_.preset);
        return road;
    }

    std::optional<Vec3> previous() const {
        return points_.empty() ? std::nullopt : std::optional(points_.back());
    }

    Snap snapped(const Pointer& pointer) const {
        Snap found =
            snap(editor_, pointer, {.previous = previous(), .toRoads = true, .lift = options_.height});
        // A ring road closes on its own start.
        if (points_.size() > 2 &&
            glm::distance(Vec2(points_[0]), pointer.atHeight(points_[0].z)) < pointer.reach) {
            found = {points_[0], SnappedTo::Node};
        }
        return found;
    }

    /// The points so far, and those that the mouse is about to add.
    std::vector<Vec3> planned() const {
        std::vector<Vec3> points = points_;
        if (!stroke_.empty()) {
            std::ranges::copy(simplified(stroke_, tolerance_), std::back_inserter(points));
            points.pop_back();
        }
        if (next_ && !points.empty() && points.back() != next_->at) {
            points.push_back(next_->at);
        }
        return points;
    }

    RoadShape drawRoad(std::span<const Vec3> points, Sketch& sketch) const {
        RoadShape shape = shapeRoad(roadThrough(points, style(points)), points.front(), points.back(),
                                    editor_.scene().setup.map.driveOn);
        sketch.addRoad(shape, 0, shape.length());
        return shape;
    }

    void drawCrossings(const RoadShape& shape, Sketch& sketch) const {
        for (const Crossing& crossing : crossingsOf(editor_.index(), shape)) {
            if (crossing.along > kNodeReach && crossing.along < shape.length() - kNodeReach) {
                const char* what = crossing.rise > 0 ? "bridge, " : "underpass, ";
                sketch.marks.push_back(
                    {crossing.at, crossing.isLevel() ? Marker::Ring : Marker::Cross, Ink::Good});
                sketch.labels.push_back(
                    {crossing.at,
                     crossing.isLevel() ? "junction" : what + metresText(std::abs(crossing.rise)),
                     Ink::Good});
            }
        }
    }

    Options options_;
    std::vector<Vec3> points_;
    std::vector<Vec3> stroke_;  ///< Of a drag under way.
    bool freehand_ = false;     ///< Some of the points are from a drag.
    double tolerance_ = 1;      ///< m by which the road may stray from it
    std::optional<Snap> next_;
};

class RoundaboutTool final : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) override { centre_ = snap(editor_, pointer, {.toRoads = true}).at; }

    void click(const Pointer& pointer) override {
        hover(pointer);
        lay();
    }

    void drag(const Pointer& from, const Pointer& to) override {
        hover(from);
        options_.radius =
            std::clamp(std::round(glm::distance(from.at, to.at)), kSmallestRoundabout, kLargest);
    }

    void drop(const Pointer& /*from*/, const Pointer& /*to*/) override { lay(); }

    bool cancel() override {
        centre_.reset();
        return false;
    }

    std::string hint() const override {
        return "Click a junction or open ground, or drag from the centre to size the ring";
    }

    void draw(Sketch& sketch) const override {
        if (centre_) {
            sketch.addArea(circleAt(Vec2(*centre_), options_.radius), centre_->z, Ink::Selected);
            sketch.marks.push_back({*centre_, Marker::Cross, Ink::Guide});
            sketch.labels.push_back({*centre_, "radius " + metresText(options_.radius)});
        }
    }

    Properties options() override {
        Properties rows;
        Sheet sheet(rows, "New roundabouts", options_);
        sheet.number("Radius", PART(radius), {kSmallestRoundabout, kLargest, "m"},
                     "To the middle of the ring's lanes");
        sheet.number("Lanes", PART(lanes), {1, 3});
        return rows;
    }

private:
    static constexpr double kLargest = 200;  // m

    struct Options {
        double radius = 20;
        int lanes = 1;
    };

    void lay() {
        editor_.edit("Add Roundabout",
                     [&](Scene& scene) { addRoundabout(scene, *centre_, options_.radius, options_.lanes); });
        centre_.reset();
    }

    Options options_;
    std::optional<Vec3> centre_;
};

}  // namespace

std::unique_ptr<Tool> makeRoadTool(Editor& editor) {
    return std::make_unique<RoadTool>(editor);
}

std::unique_ptr<Tool> makeRoundaboutTool(Editor& editor) {
    return std::make_unique<RoundaboutTool>(editor);
}

}  // namespace backlot::edit
