#include "core/editing/item_properties.h"
#include "core/editing/pointing.h"
#include "core/editing/shapes.h"
#include "core/editing/tools/tools.h"
#include "core/map/level/region.h"
#include "core/map/solids.h"
#include "core/scene/scene_limits.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

/// A stroke becomes the outline of the ground that it covers.
class Brush : public Tool {
public:
    Brush(Editor& editor, Ink ink) : Tool(editor), ink_(ink) {}

    void hover(const Pointer& pointer) final { at_ = surfaceUnder(editor_, pointer); }

    void click(const Pointer& pointer) final {
        drag(pointer, pointer);
        drop(pointer, pointer);
    }

    void drag(const Pointer& from, const Pointer& to) final {
        if (stroke_.empty()) {
            stroke_.push_back(surfaceUnder(editor_, from));
        }
        hover(to);
        stroke_.push_back(*at_);
    }

    void drop(const Pointer& /*from*/, const Pointer& /*to*/) final {
        const Outline outline = covered();
        stroke_.clear();
        paint(outline);
    }

    void doubleClick(const Pointer& /*pointer*/) final {}

    bool cancel() final {
        at_.reset();
        return !std::exchange(stroke_, {}).empty();
    }

    void draw(Sketch& sketch) const final {
        if (!stroke_.empty()) {
            sketch.addArea(covered(), stroke_[0].z, ink_);
        } else if (at_) {
            sketch.addArea(circleAt(Vec2(*at_), radius()), at_->z, ink_);
        }
    }

protected:
    static constexpr Range kRadius{1, 500, "m"};

    virtual double radius() const = 0;
    virtual void paint(const Outline& outline) = 0;

private:
    Outline covered() const {
        const std::vector<Vec3> line = simplified(stroke_, radius() / 10);
        std::vector<Shape> shapes;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const Vec2 at(line[i]);
            shapes.push_back({circleAt(at, radius(), 16)});
            if (const Vec2 way = i > 0 ? Vec2(line[i - 1]) - at : Vec2(0); glm::length(way) > 0.01) {
                shapes.push_back({rectangleAt(at + way / 2.0, unitOr(way), glm::length(way), 2 * radius())});
            }
        }
        const Region region = simplify(unite(shapes), radius() / 30);
        Outline outline = region.empty() ? shapes.front().outline : region.front().outline;
        std::ranges::transform(outline, outline.begin(), [](Vec2 corner) { return tidied(corner); });
        return outline;
    }

    Ink ink_;
    std::vector<Vec3> stroke_;
    std::optional<Vec3> at_;
};

class TrafficBrush final : public Brush {
public:
    explicit TrafficBrush(Editor& editor) : Brush(editor, Ink::Traffic) {}

    std::string hint() const override {
        return "Drag over roads to start ambient traffic on them  ·  Space plays";
    }

    Properties options() override {
        Properties rows;
        Sheet sheet(rows, "Traffic brush", options_);
        sheet.number("Brush radius", PART(radius), kRadius);
        sheet.number("Spacing", PART(spacing), {10, 1000, "m"}, "Between two vehicles of a lane, on average");
        return rows;
    }

private:
    struct Options {
        double radius = 20;
        double spacing = 40;
    };

    /// Metres of lane under the brush.
    struct Room {
        double free = 0;
        double taken = 0;   ///< By another traffic area.
        double closed = 0;  ///< Ambient traffic keeps off it.
    };

    double radius() const override { return options_.radius; }

    /// The assets may lag behind a road that was just drawn, so lengths come from the scene itself.
    Room roomIn(const Outline& outline) const {
        constexpr double kStep = 2;  // m
        const SceneIndex& index = editor_.index();
        Room room;
        for (const SceneIndex::Entry entry : index.near(boundsOf(outline))) {
            if (entry.kind != ItemKind::Road) {
                continue;
            }
            const Road& road = index.map().roads[entry.index];
            const RoadShape& shape = index.shapeOf(entry.index);
            for (int step = 0; (step + 0.5) * kStep < shape.length(); ++step) {
                const Vec3 at = shape.sectionAt((step + 0.5) * kStep).at;
                if (contains(outline, Vec2(at))) {
                    shareAt(room, at) += kStep * (road.forward + road.backward);
                }
            }
        }
        return room;
    }

    double& shareAt(Room& room, Vec3 at) const {
        constexpr double kAcross = 8;  // m
        const auto covers = [&](const TrafficArea& area) { return contains(area.outline, Vec2(at)); };
        if (std::ranges::any_of(editor_.index().map().trafficAreas, covers)) {
            return room.taken;
        }
        const Map* map = editor_.assets() ? &editor_.assets()->map : nullptr;
        const std::vector<LaneSpot> spots =
            map ? map->strips.spotsNear({Vec2(at), at.z}, kAcross) : std::vector<LaneSpot>();
        const auto isOpen = [&](const LaneSpot& spot) {
            return map->lanes[spot.lane].roams.has(SizeClass::Car);
        };
        return spots.empty() || std::ranges::any_of(spots, isOpen) ? room.free : room.closed;
    }

    void paint(const Outline& outline) override {
        const Room room = roomIn(outline);
        const auto vehiclesOn = [&](double metres) {
            return static_cast<int>(std::ceil(metres / options_.spacing));
        };
        const int count = std::min(vehiclesOn(room.free), kMaxTraffic);
        std::string text = fmt::format("Placed {} vehicle{} on {} of lane.", count, count == 1 ? "" : "s",
                                       metresText(room.free));
        if (room.taken > 0) {
            text += fmt::format(" Rejected {} where traffic is brushed in already.", vehiclesOn(room.taken));
        }
        if (room.closed > 0) {
            text += fmt::format(" Rejected {} on lanes that lead nowhere.", vehiclesOn(room.closed));
        }
        editor_.say(room.free + room.taken + room.closed > 0 ? text : "There is no road under the brush.");
        if (count > 0) {
            editor_.add("Brush Traffic", [&](Scene& scene) {
                const std::string id = IdMaker(scene).next("traffic_area");
                scene.setup.map.trafficAreas.push_back({id, outline, count});
                return Selection{{ItemKind::TrafficArea, id}};
            });
        }
    }

    Options options_;
};

class CrowdBrush final : public Brush {
public:
    explicit CrowdBrush(Editor& editor) : Brush(editor, Ink::Crowd) {}

    std::string hint() const override {
        return hasKind(editor_.selection(), ItemKind::Crowd)
                   ? "Right-click and choose Set Goal to send this crowd somewhere  ·  Drag to brush in "
                     "another"
                   : "Drag over the ground that the crowd starts on";
    }

    Properties options() override {
        Properties rows;
        Sheet sheet(rows, "Crowd brush", options_);
        sheet.number("Brush radius", PART(radius), kRadius);
        sheet.number("Units", PART(crowd.count), {1, kMaxUnits},
                     "The most that a stroke places; those with no room are rejected");
        options_.crowd = crowdToPlace();
        Sheet units(rows, "Crowd brush", options_.crowd);
        describeUnits(units, editor_.scene().setup);
        return rows;
    }

private:
    struct Options {
        double radius = 20;
        CrowdSetup crowd{.count = 200};
    };

    double radius() const override { return options_.radius; }

    /// The type that was chosen may have gone with an undo, or with another scene.
    CrowdSetup crowdToPlace() const {
        CrowdSetup crowd = options_.crowd;
        crowd.type = editor_.scene().setup.findUnitType(crowd.type) ? crowd.type : "";
        return crowd;
    }

    /// How many units can stand side by side on it, clear of what is solid and of other crowds.
    int roomIn(const Outline& outline) const {
        constexpr double kSpacing = 2.2;  // radii
        const SceneIndex& index = editor_.index();
        std::vector<Shape> cuts;
        for (const SceneIndex::Entry entry : index.near(boundsOf(outline))) {
            const bool inTheWay =
                entry.kind == ItemKind::Crowd ||
                (entry.kind == ItemKind::Building && index.map().buildings[entry.index].standing) ||
                (entry.kind == ItemKind::NavArea &&
                 index.map().navAreas[entry.index].area == AreaKind::Blocked);
            if (inTheWay) {
                const Figure figure = index.figureOf(entry);
                std::ranges::copy(regionOf({figure.points.begin(), figure.points.end()}),
                                  std::back_inserter(cuts));
            }
        }
        Region free = subtract(regionOf(outline), cuts);
        if (editor_.assets()) {
            const Map& map = editor_.assets()->map;
            free = intersect(free, {shapeOf(map.ground.empty() ? map.bounds : map.ground)});
        }
        return static_cast<int>(
            std::min(areaOf(free) / square(kSpacing * editor_.scene().setup.unitOf(options_.crowd).radius),
                     1.0 * kMaxUnits));
    }

    void paint(const Outline& outline) override {
        CrowdSetup crowd = crowdToPlace();
        crowd.count = std::min(crowd.count, roomIn(outline));
        crowd.area = outline;
        const int rejected = options_.crowd.count - crowd.count;
        editor_.say(fmt::format("Placed {} unit{}.", crowd.count, crowd.count == 1 ? "" : "s") +
                    (rejected > 0 ? fmt::format(" Rejected {}: there is no more free ground under the brush.",
                                                rejected)
                                  : ""));
        if (crowd.count > 0) {
            editor_.add("Brush Crowd", [&](Scene& scene) {
                crowd.id = IdMaker(scene).next("crowd");
                scene.setup.crowds.push_back(crowd);
                return Selection{{ItemKind::Crowd, crowd.id}};
            });
        }
    }

    Options options_;
};

}  // namespace

std::unique_ptr<Tool> makeTrafficBrush(Editor& editor) {
    return std::make_unique<TrafficBrush>(editor);
}

std::unique_ptr<Tool> makeCrowdBrush(Editor& editor) {
    return std::make_unique<CrowdBrush>(editor);
}

}  // namespace backlot::edit
