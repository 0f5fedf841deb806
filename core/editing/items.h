#pragma once

#include "core/scene/scene.h"

#include <set>

// The things in a scene that have ids, and so can be selected.

namespace backlot::edit {

NAMED_ENUM(ItemKind, Node, Road, Building, Wall, Prop, Mesh, SpeedZone, NavArea, NavLink, TrafficArea,
           Vehicle, Ped, Crowd)

/// What is hidden or locked together.
NAMED_ENUM(ItemLayer, Roads, Buildings, Props, Meshes, Zones, Spawns)

struct ItemRef {
    ItemKind kind = ItemKind::Node;
    std::string id;

    auto operator<=>(const ItemRef&) const = default;
};

using Selection = std::set<ItemRef>;

/// Calls `visit(kind, list...)` for each kind, with that list of each scene.
template <class Visit, class... Scenes>
void forEachList(Visit visit, Scenes&... scenes) {
    visit(ItemKind::Node, scenes.setup.map.nodes...);
    visit(ItemKind::Road, scenes.setup.map.roads...);
    visit(ItemKind::Building, scenes.setup.map.buildings...);
    visit(ItemKind::Wall, scenes.setup.map.walls...);
    visit(ItemKind::Prop, scenes.setup.map.props...);
    visit(ItemKind::Mesh, scenes.setup.map.meshes...);
    visit(ItemKind::SpeedZone, scenes.setup.map.speedZones...);
    visit(ItemKind::NavArea, scenes.setup.map.navAreas...);
    visit(ItemKind::NavLink, scenes.setup.map.navLinks...);
    visit(ItemKind::TrafficArea, scenes.setup.map.trafficAreas...);
    visit(ItemKind::Vehicle, scenes.setup.vehicles...);
    visit(ItemKind::Ped, scenes.setup.peds...);
    visit(ItemKind::Crowd, scenes.setup.crowds...);
}

/// Null if there is none.
template <class List>
auto* findById(List& list, std::string_view id) {
    const auto found = std::ranges::find_if(list, [&](const auto& item) { return item.id == id; });
    return found == list.end() ? nullptr : &*found;
}

/// Calls `visit(item)` if the item exists, and returns whether it does.
template <class AnyScene, class Visit>
bool withItem(AnyScene& scene, const ItemRef& ref, Visit visit) {
    bool found = false;
    forEachList(
        [&](ItemKind kind, auto& list) {
            if (auto* item = kind == ref.kind ? findById(list, ref.id) : nullptr) {
                visit(*item);
                found = true;
            }
        },
        scene);
    return found;
}

bool exists(const Scene& scene, const ItemRef& ref);
bool hasKind(const Selection& selection, ItemKind kind);
std::vector<std::string> idsOf(const Selection& selection, ItemKind kind);

ItemLayer layerOf(ItemKind kind);
/// Whether it takes part in a run, so that orders may name it.
bool isActor(ItemKind kind);
/// The key of its list in the file.
std::string_view listNameOf(ItemKind kind);
/// "speed zone"
std::string nounOf(ItemKind kind);
/// "Road", "3 Buildings" or "5 Items", for the name of an undo step.
std::string titleOf(const Selection& selection);

/// Hands out ids that nothing in a scene has: "road_1", "road_2".
class IdMaker {
public:
    explicit IdMaker(const Scene& scene);
    /// A number at the end of `stem` is dropped.
    std::string next(std::string_view stem);

private:
    std::map<std::string, std::uint64_t, std::less<>> highest_;
};

/// The types that a scene may place: all but trailers.
std::vector<std::string> placeableTypes(const Scene& scene);

/// To the centimetre, so that files stay readable.
inline double tidied(double metres) {
    return std::round(metres * 100) / 100 + 0.0;
}
inline Vec2 tidied(Vec2 point) {
    return {tidied(point.x), tidied(point.y)};
}
inline Vec3 tidied(Vec3 point) {
    return {tidied(Vec2(point)), tidied(point.z)};
}

}  // namespace backlot::edit
