#include "core/editing/footing.h"
#include "core/editing/pointing.h"
#include "core/editing/seating.h"
#include "core/editing/tools/tools.h"
#include "core/map/solids.h"

namespace backlot::edit {
namespace {

/// A click puts one thing down, and a drag also turns it.
class PlacingTool : public Tool {
public:
    using Tool::Tool;

    void hover(const Pointer& pointer) final { stance_ = stanceAt(pointer); }

    void click(const Pointer& pointer) final {
        hover(pointer);
        place(*stance_);
    }

    void drag(const Pointer& from, const Pointer& to) final {
        const double step = to.control ? 1 : 15;  // degrees
        heading_ = std::fmod(std::round(headingOf(to.at - from.at) / step) * step, 360);
        stance_ = {stanceAt(from).at, heading_};
    }

    void drop(const Pointer& /*from*/, const Pointer& /*to*/) final { place(*stance_); }
    void doubleClick(const Pointer& /*pointer*/) final {}

    bool cancel() final {
        stance_.reset();
        return false;
    }

    void draw(Sketch& sketch) const final {
        if (!stance_) {
            return;
        }
        const Outline outline = outlineAt(*stance_);
        const std::string obstacle = obstacleTo(*stance_);
        const Vec3 nose((outline[1] + outline[2]) / 2.0, stance_->at.z);
        sketch.addArea(outline, stance_->at.z, obstacle.empty() ? Ink::Selected : Ink::Bad);
        sketch.lines.push_back({.points = {stance_->at, nose}, .arrow = true});
        if (!obstacle.empty() || !stance_->snappedTo.empty()) {
            sketch.labels.push_back({stance_->at,
                                     obstacle.empty() ? stance_->snappedTo : "inside " + obstacle,
                                     obstacle.empty() ? Ink::Good : Ink::Bad});
        }
    }

protected:
    struct Stance {
        Vec3 at{0};
        double heading = 0;
        std::string snappedTo;
    };

    static Place placeOf(const Stance& stance) {
        return {Vec2(stance.at), stance.at.z == 0 ? std::nullopt : std::optional(stance.at.z)};
    }

    virtual Stance stanceAt(const Pointer& pointer) const { return {snap(editor_, pointer).at, heading_}; }
    virtual Outline outlineAt(const Stance& stance) const = 0;
    /// Empty if nothing is in the way.
    virtual std::string obstacleTo(const Stance& /*stance*/) const { return {}; }
    virtual void put(const Stance& stance) = 0;

private:
    void place(const Stance& stance) {
        if (const std::string obstacle = obstacleTo(stance); !obstacle.empty()) {
            editor_.say("Not placed: it would stand inside " + obstacle + ".");
        } else {
            put(stance);
        }
        stance_.reset();
    }

    std::optional<Stance> stance_;
    double heading_ = 0;
};

class PropTool final : public PlacingTool {
public:
    using PlacingTool::PlacingTool;

    std::string hint() const override {
        return "Click to place one, or drag to turn it  ·  Ctrl stops snapping";
    }

    Properties options() override {
        Properties rows;
        Sheet(rows, "New props", prop_).choice("Kind", PART(kind));
        return rows;
    }

private:
    Outline outlineAt(const Stance& stance) const override {
        return rectangleAt(Vec2(stance.at), directionOf(stance.heading), sizeOf(prop_).x, sizeOf(prop_).y);
    }

    void put(const Stance& stance) override {
        editor_.add("Place Prop", [&](Scene& scene) {
            const std::string id = IdMaker(scene).next(keyOf(prop_.kind));
            scene.setup.map.props.push_back({id, prop_.kind, stance.at, stance.heading});
            return Selection{{ItemKind::Prop, id}};
        });
    }

    Prop prop_;
};

class VehicleTool final : public PlacingTool {
public:
    using PlacingTool::PlacingTool;

    std::string hint() const override {
        return "Click a lane, a parking bay or open ground  ·  Drag to turn it  ·  Ctrl stops snapping";
    }

    Properties options() override {
        Properties rows;
        Sheet sheet(rows, "New vehicles", options_);
        const std::vector<std::string> types = placeableTypes(editor_.scene());
        sheet.choice(
            "Type", types, {},
            [&](const Options& own) { return std::ranges::find(types, own.type) - types.begin(); },
            [types](Options& own, std::size_t index) { own.type = types[index]; });
        sheet.plain("Drives off", PART(cruises),
                    "It is given the order to cruise; otherwise it stays parked");
        return rows;
    }

private:
    struct Options {
        std::string type = "sedan";
        bool cruises = false;
    };

    Stance stanceAt(const Pointer& pointer) const override {
        constexpr double kOnLane = 2.2;  // m
        const Vec3 floor = floorUnder(editor_, pointer);
        const SceneIndex& index = editor_.index();
        if (pointer.control) {
            return PlacingTool::stanceAt(pointer);
        }
        for (const SceneIndex::Entry entry : index.near({Vec2(floor), Vec2(floor)})) {
            if (entry.kind == ItemKind::Prop && index.map().props[entry.index].kind == PropKind::ParkingBay) {
                return {index.map().props[entry.index].at, index.map().props[entry.index].heading,
                        "in the bay"};
            }
        }
        const Map* map = editor_.assets() ? &editor_.assets()->map : nullptr;
        for (const LaneSpot& spot :
             map ? map->strips.spotsNear({Vec2(floor), floor.z}, kOnLane) : std::vector<LaneSpot>()) {
            if (const Lane& lane = map->lanes[spot.lane]; !lane.isTurn()) {
                return {tidied(lane.pointAt(spot.distance)),
                        tidied(headingOf(lane.directionAt(spot.distance))), "on the lane"};
            }
        }
        return PlacingTool::stanceAt(pointer);
    }

    VehicleSetup vehicleAt(const Stance& stance) const {
        return {.type = options_.type, .at = placeOf(stance), .heading = stance.heading};
    }

    Outline outlineAt(const Stance& stance) const override {
        return outlineOf(editor_.scene(), vehicleAt(stance));
    }

    std::string obstacleTo(const Stance& stance) const override {
        const std::optional<ItemRef> obstacle = obstacleAt(editor_.index(), outlineAt(stance), stance.at.z);
        return obstacle ? describe(*obstacle) : "";
    }

    void put(const Stance& stance) override {
        editor_.add("Place Vehicle", [&](Scene& scene) {
            VehicleSetup& vehicle = scene.setup.vehicles.emplace_back(vehicleAt(stance));
            vehicle.id = IdMaker(scene).next(options_.type);
            if (options_.cruises) {
                scene.setup.script.push_back({.actor = vehicle.id, .action = Action::Cruise});
            }
            return Selection{{ItemKind::Vehicle, vehicle.id}};
        });
    }

    Options options_;
};

class PedTool final : public PlacingTool {
public:
    using PlacingTool::PlacingTool;

    std::string hint() const override {
        return "Click the ground to stand a ped there, or a vehicle to seat one  ·  Right-click gives it an "
               "order";
    }

private:
    /// The one under a point, if it has a seat left.
    const VehicleSetup* vehicleWithRoomAt(Vec3 at) const {
        const std::optional<ItemRef> under = obstacleAt(editor_.index(), outlineOfPedAt(Vec2(at)), at.z);
        const VehicleSetup* vehicle = under && under->kind == ItemKind::Vehicle
                                          ? findById(editor_.scene().setup.vehicles, under->id)
                                          : nullptr;
        return vehicle && firstFreeSeat(editor_.scene(), *vehicle) ? vehicle : nullptr;
    }

    // It is too small for the grid, which could carry it into a wall or out of a car.
    Stance stanceAt(const Pointer& pointer) const override {
        Stance stance{tidied(floorUnder(editor_, pointer)), PlacingTool::stanceAt(pointer).heading};
        if (const VehicleSetup* vehicle = vehicleWithRoomAt(stance.at)) {
            stance.snappedTo = (vehicle->driver.empty() ? "drives " : "rides in ") + vehicle->id;
        }
        return stance;
    }

    Outline outlineAt(const Stance& stance) const override {
        return rectangleAt(Vec2(stance.at), directionOf(stance.heading), 0.6, 0.6);
    }

    std::string obstacleTo(const Stance& stance) const override {
        const std::optional<ItemRef> obstacle =
            obstacleAt(editor_.index(), outlineOfPedAt(Vec2(stance.at)), stance.at.z);
        if (!obstacle || vehicleWithRoomAt(stance.at)) {
            return {};
        }
        return describe(*obstacle) + (obstacle->kind == ItemKind::Vehicle ? ", which is full" : "");
    }

    void put(const Stance& stance) override {
        const VehicleSetup* vehicle = vehicleWithRoomAt(stance.at);
        editor_.add("Place Ped", [&](Scene& scene) {
            const std::string id =
                addPed(scene, {.at = placeOf(stance), .heading = vehicle ? 0 : stance.heading});
            if (vehicle) {
                seatPed(scene, id, vehicle->id, *firstFreeSeat(scene, *vehicle));
            }
            return Selection{{ItemKind::Ped, id}};
        });
    }
};

}  // namespace

std::unique_ptr<Tool> makePedTool(Editor& editor) {
    return std::make_unique<PedTool>(editor);
}

std::unique_ptr<Tool> makePropTool(Editor& editor) {
    return std::make_unique<PropTool>(editor);
}

std::unique_ptr<Tool> makeVehicleTool(Editor& editor) {
    return std::make_unique<VehicleTool>(editor);
}

}  // namespace backlot::edit
