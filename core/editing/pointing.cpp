#include "core/editing/pointing.h"

#include "core/editing/roads/draping.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

constexpr double kAngleStep = 15;      // degrees
constexpr double kAngleMagnet = 2;     // degrees
constexpr double kTallestPicked = 60;  // m; higher things are found only from above
/// Each finds the height under the last guess; on any walkable slope they converge.
constexpr int kRounds = 6;

/// Metres from the pointer to a figure; 0 or less on it.
double gapTo(const Figure& figure, const Pointer& pointer) {
    if (figure.points.empty()) {
        return kInfinity;
    }
    Outline seen;
    for (const Vec3 point : figure.points) {
        seen.push_back(Vec2(point) - pointer.drift * point.z);
    }
    if (figure.closed) {
        return distanceOutside(seen, pointer.at);
    }
    double gap = glm::distance(seen[0], pointer.at);
    for (std::size_t i = 1; i < seen.size(); ++i) {
        gap = std::min(gap, distanceToSegment(seen[i - 1], seen[i], pointer.at));
    }
    return gap - figure.width / 2;
}

/// A building is also hit by its roof, and by the walls between.
double gapToBuilding(Figure figure, double height, const Pointer& pointer) {
    constexpr int kStoreys = 6;
    double gap = gapTo(figure, pointer);
    for (int i = 0; i < kStoreys && pointer.drift != Vec2(0); ++i) {
        std::ranges::for_each(figure.points, [&](Vec3& point) { point.z += height / kStoreys; });
        gap = std::min(gap, gapTo(figure, pointer));
    }
    return gap;
}

/// Small things win over the large ones that they lie on. An area's edge wins over the road beneath it.
int rankOf(ItemKind kind, double gap, double reach) {
    switch (kind) {
    case ItemKind::Road:
        return 4;
    case ItemKind::Building:
        return 3;
    case ItemKind::Mesh:
        return 6;
    case ItemKind::SpeedZone:
    case ItemKind::NavArea:
    case ItemKind::TrafficArea:
    case ItemKind::Crowd:
        return std::abs(gap) < reach / 2 ? 2 : 5;
    default:
        return kind == ItemKind::Node ? 1 : 0;
    }
}

Bounds alongRay(const Pointer& pointer, double reach) {
    return boundsOf(std::array{pointer.atHeight(-kTallestPicked / 4), pointer.atHeight(kTallestPicked)})
        .grown(reach);
}

std::optional<Snap> snapToRoads(const Editor& editor, const Pointer& pointer, const SnapRules& rules,
                                double z) {
    const SceneIndex& index = editor.index();
    // From the ground, a click on a bridge means a ramp up to it.
    const auto suits = [&](SceneIndex::Entry entry, double height) {
        return (std::abs(height - z) < kOtherFloor || (rules.lift == 0 && !rules.height)) &&
               !(rules.ignored && rules.ignored->contains(index.refOf(entry)));
    };
    std::optional<Snap> best;
    double least = kInfinity;
    const auto offer = [&](SceneIndex::Entry entry, Vec3 at, SnappedTo to, double reach) {
        const double gap = glm::distance(Vec2(at), pointer.atHeight(at.z));
        const double cost = gap + (to == SnappedTo::Node ? 0 : 1e3);
        if (gap <= reach && cost < least && suits(entry, at.z)) {
            least = cost;
            best = {tidied(at), to};
        }
    };
    constexpr double kOnLanes = 2;  // m from a road's line within which a click is meant for it at any zoom
    for (const SceneIndex::Entry entry : index.near(alongRay(pointer, pointer.reach + kOnLanes))) {
        if (entry.kind == ItemKind::Node) {
            offer(entry, index.map().nodes[entry.index].at, SnappedTo::Node,
                  std::max(pointer.reach, kOnLanes));
        } else if (entry.kind == ItemKind::Road) {
            const RoadShape& shape = index.shapeOf(entry.index);
            const double height = nearestSpot(shape, pointer.atHeight(z)).section.at.z;
            const Vec2 aim = pointer.atHeight(height);
            // Along the road the grid still counts, so that side streets come out square.
            const Vec2 onGrid =
                editor.snapsToGrid ? glm::round(aim / pointer.gridStep) * pointer.gridStep : aim;
            offer(entry, nearestSpot(shape, onGrid).section.at, SnappedTo::Road,
                  std::max(pointer.reach, kOnLanes));
        }
    }
    return best;
}

std::optional<Vec2> snapToAngle(const Editor& editor, const Pointer& pointer, Vec2 from, Vec2 to) {
    const double heading = headingOf(to - from);
    const double nearest = std::round(heading / kAngleStep) * kAngleStep;
    const double length = glm::distance(from, to);
    const double off = std::abs(heading - nearest);
    if (!pointer.shift &&
        !(editor.snapsToAngles && off < kAngleMagnet && toRadians(off) * length < pointer.reach / 2)) {
        return std::nullopt;
    }
    return from +
           directionOf(nearest) *
               (editor.snapsToGrid ? std::round(length / pointer.gridStep) * pointer.gridStep : length);
}

}  // namespace

Vec3 surfaceUnder(const Editor& editor, const Pointer& pointer) {
    double z = 0;
    for (int round = 0; editor.assets() && round < kRounds; ++round) {
        const Map& map = editor.assets()->map;
        const Vec2 at = pointer.atHeight(z);
        z = terrainAt(map.meshes, at).value_or(0);
        z = map.ground.contains(at) ? std::max(z, 0.0) : z;
    }
    return {pointer.atHeight(z), z};
}

Vec3 floorUnder(const Editor& editor, const Pointer& pointer) {
    Vec3 floor = surfaceUnder(editor, pointer);
    const SceneIndex& index = editor.index();
    for (const SceneIndex::Entry entry : index.near(alongRay(pointer, 0))) {
        if (entry.kind == ItemKind::Road && gapTo(index.figureOf(entry), pointer) <= 0) {
            // A slanted ray meets a ramp elsewhere than above the point where it meets the ground.
            double z = floor.z;
            for (int round = 0; round < kRounds; ++round) {
                z = nearestSpot(index.shapeOf(entry.index), pointer.atHeight(z)).section.at.z;
            }
            floor = z > floor.z ? Vec3(pointer.atHeight(z), z) : floor;
        }
    }
    return floor;
}

std::optional<ItemRef> pick(const Editor& editor, const Pointer& pointer) {
    const SceneIndex& index = editor.index();
    std::optional<std::pair<std::tuple<int, bool, double, double>, SceneIndex::Entry>> best;
    for (const SceneIndex::Entry entry : index.near(alongRay(pointer, pointer.reach))) {
        if (!editor.canPick(entry.kind)) {
            continue;
        }
        const Figure figure = index.figureOf(entry);
        const double gap = entry.kind == ItemKind::Building
                               ? gapToBuilding(figure, index.map().buildings[entry.index].height, pointer)
                               : gapTo(figure, pointer);
        if (gap > (entry.kind == ItemKind::Node ? pointer.reach : pointer.reach / 2)) {
            continue;
        }
        const double top = std::ranges::max(figure.points, {}, &Vec3::z).z;
        const std::tuple order(rankOf(entry.kind, gap, pointer.reach), gap > 0, -std::round(top),
                               std::abs(gap));
        if (!best || order < best->first) {
            best = {order, entry};
        }
    }
    return best ? std::optional(index.refOf(best->second)) : std::nullopt;
}

Selection itemsIn(const Editor& editor, const Bounds& box) {
    Selection found;
    for (const SceneIndex::Entry entry : editor.index().near(box)) {
        if (editor.canPick(entry.kind) &&
            std::ranges::all_of(editor.index().figureOf(entry).points,
                                [&](Vec3 point) { return box.contains(Vec2(point)); })) {
            found.insert(editor.index().refOf(entry));
        }
    }
    return found;
}

Snap snap(const Editor& editor, const Pointer& pointer, const SnapRules& rules) {
    const Vec3 surface =
        rules.height ? Vec3(pointer.atHeight(*rules.height), *rules.height) : surfaceUnder(editor, pointer);
    const double z = surface.z + rules.lift;
    const Vec2 at = pointer.atHeight(z);
    if (pointer.control) {
        return {tidied(Vec3(at, z))};
    }
    if (const auto onRoad = rules.toRoads ? snapToRoads(editor, pointer, rules, z) : std::nullopt) {
        return *onRoad;
    }
    if (const auto angled =
            rules.previous ? snapToAngle(editor, pointer, Vec2(*rules.previous), at) : std::nullopt) {
        return {tidied(Vec3(*angled, z)), SnappedTo::Angle};
    }
    if (editor.snapsToGrid) {
        return {tidied(Vec3(glm::round(at / pointer.gridStep) * pointer.gridStep, z)), SnappedTo::Grid};
    }
    return {tidied(Vec3(at, z))};
}

void drawSnap(const Snap& snap, const std::optional<Vec3>& previous, Sketch& sketch) {
    const bool joins = snap.to >= SnappedTo::Road;
    sketch.marks.push_back({snap.at, joins ? Marker::Ring : Marker::Cross, joins ? Ink::Good : Ink::Guide});
    std::string text;
    if (previous && *previous != snap.at) {
        text = fmt::format("{}  ·  {:.0f}°", metresText(glm::distance(Vec2(*previous), Vec2(snap.at))),
                           std::fmod(std::round(headingOf(Vec2(snap.at - *previous))), 360));
    }
    if (joins) {
        text += std::string(text.empty() ? "" : "  ·  ") +
                (snap.to == SnappedTo::Node ? "joins the node" : "joins the road");
    }
    if (!text.empty()) {
        sketch.labels.push_back({snap.at, text, snap.to >= SnappedTo::Angle ? Ink::Good : Ink::Guide});
    }
}

}  // namespace backlot::edit
