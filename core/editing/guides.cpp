#include "core/editing/guides.h"

#include "core/base/polygon.h"
#include "core/editing/roads/junctions.h"

#include <fmt/core.h>

namespace backlot::edit {
namespace {

constexpr double kFurthestForDetail = 1.5;  // m a pixel
constexpr double kFurthestForTurns = 0.3;   // m a pixel
constexpr std::size_t kMostOutlined = 3000;

/// The middle of the southernmost edge, under which a label covers nothing of the outline. A large one has
/// room for it inside, where it cannot be taken for a neighbour's.
Vec3 footOf(std::span<const Vec3> outline) {
    constexpr double kRoomy = 40;  // m
    const std::vector<Vec2> plan(outline.begin(), outline.end());
    if (const Bounds bounds = boundsOf(plan); bounds.size().y > kRoomy && contains(plan, bounds.centre())) {
        return {bounds.centre(), outline.front().z};
    }
    Vec3 foot = (outline.front() + outline.back()) / 2.0;
    for (std::size_t i = 1; i < outline.size(); ++i) {
        const Vec3 middle = (outline[i - 1] + outline[i]) / 2.0;
        foot = middle.y < foot.y ? middle : foot;
    }
    return foot;
}

/// "red: 200 archer", or for a spawner "red: 5 waves of 200, every 10 s from 4 s".
std::string captionOf(const CrowdSetup& crowd) {
    const auto seconds = [](Frame frames) { return fmt::format("{:.4g} s", secondsOf(frames)); };
    const std::string units = std::to_string(crowd.count) + (crowd.type.empty() ? "" : " " + crowd.type);
    if (crowd.waves == 0) {
        return fmt::format("{}: waves of {}, when ordered", crowd.id, units);
    }
    if (crowd.waves == 1) {
        return fmt::format("{}: {}{}", crowd.id, units, crowd.start > 0 ? " at " + seconds(crowd.start) : "");
    }
    return fmt::format("{}: {} waves of {}, every {}{}", crowd.id, crowd.waves, units, seconds(crowd.every),
                       crowd.start > 0 ? " from " + seconds(crowd.start) : "");
}

/// A crowd with no area comes out round its base, and has no figure of its own to label.
void labelSpawnersAt(const SceneIndex& index, SceneIndex::Entry building, Sketch& sketch) {
    std::string text;
    for (const CrowdSetup& crowd : index.scene().setup.crowds) {
        if (crowd.area.empty() && !crowd.base.empty() &&
            crowd.base == index.map().buildings[building.index].id) {
            text += (text.empty() ? "" : "  ·  ") + captionOf(crowd);
        }
    }
    if (!text.empty()) {
        sketch.labels.push_back({footOf(index.figureOf(building).points), text, Ink::Crowd});
    }
}

void drawGuide(const SceneIndex& index, SceneIndex::Entry entry, bool labelled, Sketch& sketch) {
    const AuthoredMap& map = index.map();
    const auto area = [&](Ink ink, const std::string& text) {
        const Figure figure = index.figureOf(entry);
        sketch.addFigure(figure, ink);
        if (labelled && !figure.points.empty()) {
            sketch.labels.push_back({footOf(figure.points), text, ink});
        }
    };
    switch (entry.kind) {
    case ItemKind::SpeedZone:
        return area(Ink::SpeedZone, fmt::format("Limit {} m/s", map.speedZones[entry.index].speed));
    case ItemKind::NavArea:
        return area(Ink::Navigation, toLabel(keyOf(map.navAreas[entry.index].area)));
    case ItemKind::TrafficArea:
        return area(Ink::Traffic, fmt::format("Traffic: {}", map.trafficAreas[entry.index].count));
    case ItemKind::Crowd:
        return area(Ink::Crowd, captionOf(index.scene().setup.crowds[entry.index]));
    case ItemKind::Building:
        return labelled ? labelSpawnersAt(index, entry, sketch) : void();
    case ItemKind::NavLink: {
        const NavLink& link = map.navLinks[entry.index];
        sketch.lines.push_back({{link.from, link.to}, Ink::Navigation, false, true, true});
        if (link.bothWays) {
            sketch.lines.push_back(
                {{glm::mix(link.from, link.to, 0.1), link.from}, Ink::Navigation, false, true, true});
        }
        return;
    }
    case ItemKind::Vehicle:
        // Where it starts, which it may have left by the frame on show.
        sketch.lines.push_back({index.figureOf(entry).points, Ink::Traffic, true});
        return;
    case ItemKind::Ped:
        if (const std::optional<Place>& start = index.scene().setup.peds[entry.index].at) {
            sketch.marks.push_back({{start->at, start->z.value_or(0)}, Marker::Ring, Ink::Crowd});
        }
        return;
    default:
        return;
    }
}

std::optional<Vec3> placeOf(const SceneIndex& index, const Target& target) {
    if (const auto* place = std::get_if<Place>(&target)) {
        return Vec3(place->at, place->z.value_or(0));
    }
    const auto* id = std::get_if<std::string>(&target);
    Selection named;
    for (const ItemKind kind :
         {ItemKind::Node, ItemKind::Building, ItemKind::Vehicle, ItemKind::Ped, ItemKind::Crowd}) {
        named.insert({kind, id ? *id : ""});
    }
    const Bounds bounds = index.boundsOf(named);
    return bounds.empty() ? std::nullopt : std::optional(Vec3(bounds.centre(), 0));
}

/// An arrow to a crowd's goal, and one for each order that sends an actor somewhere.
void drawErrands(const SceneIndex& index, SceneIndex::Entry entry, const std::string& id, Sketch& sketch) {
    const Setup& setup = index.scene().setup;
    std::optional<Vec3> from = placeOf(index, id);
    const auto leadTo = [&](const Target& target) {
        const std::optional<Vec3> to = placeOf(index, target);
        if (from && to) {
            sketch.lines.push_back({{*from, *to}, Ink::Crowd, false, true, true});
        }
        from = to ? to : from;
    };
    if (entry.kind == ItemKind::Crowd) {
        const CrowdSetup& crowd = setup.crowds[entry.index];
        const std::optional<Vec3> base = placeOf(index, crowd.base);
        if (from && base) {
            sketch.lines.push_back({{*base, *from}, Ink::Guide, false, true});
        }
        from = from ? from : base;
        leadTo(crowd.goal);
    }
    for (const Command& order : setup.script) {
        if (order.actor == id) {
            leadTo(order.action == Action::Enter ? Target(order.vehicle) : order.target);
        }
    }
}

/// The turns that are allowed, as they were last compiled.
void drawTurns(const Editor& editor, const std::string& node, Sketch& sketch) {
    const Junction* junction = editor.assets() ? junctionAt(editor.assets()->map, node) : nullptr;
    if (junction) {
        Sketch turns;
        turns.addJunction(editor.assets()->map, *junction);
        turns.fills.clear();
        sketch.add(turns);
    }
}

/// Of a selection that is too large to paint on each frame, some of what is in view.
Selection outlinedOf(const Editor& editor, const Bounds& view) {
    if (editor.selection().size() <= kMostOutlined) {
        return editor.selection();
    }
    Selection shown;
    for (const SceneIndex::Entry entry : editor.index().near(view)) {
        if (ItemRef ref = editor.index().refOf(entry);
            shown.size() < kMostOutlined && editor.selection().contains(ref)) {
            shown.insert(std::move(ref));
        }
    }
    return shown;
}

}  // namespace

void drawGuides(const Editor& editor, const Bounds& view, double metresPerPixel, Sketch& sketch) {
    const SceneIndex& index = editor.index();
    const bool near = metresPerPixel < kFurthestForDetail;
    const bool showsNodes = near && editor.toolKind() <= ToolKind::Roundabout;
    for (const SceneIndex::Entry entry : index.near(view)) {
        if (editor.stateOf(layerOf(entry.kind)).hidden) {
            continue;
        }
        if (entry.kind == ItemKind::Node && showsNodes) {
            sketch.marks.push_back({index.map().nodes[entry.index].at, Marker::Dot, Ink::Guide});
        }
        drawGuide(index, entry, near, sketch);
    }
    for (const ItemRef& ref : outlinedOf(editor, view)) {
        const SceneIndex::Entry entry = *index.find(ref);
        sketch.addFigure(index.figureOf(entry), Ink::Selected);
        if (isActor(ref.kind)) {
            drawErrands(index, entry, ref.id, sketch);
        } else if (ref.kind == ItemKind::Node && editor.selection().size() == 1 &&
                   metresPerPixel < kFurthestForTurns) {
            drawTurns(editor, ref.id, sketch);
        }
    }
}

}  // namespace backlot::edit
