#include "core/editing/roads/laying.h"

#include "core/editing/references.h"
#include "core/editing/roads/crossings.h"
#include "core/editing/roads/draping.h"
#include "core/editing/roads/reshaping.h"

namespace backlot::edit {
namespace {

struct Preset {
    int forward;
    int backward;
    RoadClass roadClass;
    double speed;     ///< m/s
    double pavement;  ///< m
};

/// In the order of RoadPreset.
constexpr Preset kPresets[] = {{1, 1, RoadClass::Street, 13.9, 2},
                               {2, 2, RoadClass::Avenue, 16.7, 3},
                               {1, 0, RoadClass::Street, 13.9, 2},
                               {3, 3, RoadClass::Motorway, 30.6, 0}};

/// A place on a road, noted so that it outlasts the index.
struct Cut {
    std::string road;
    double along = 0;
    std::string node;  ///< One that is already there, or empty.
};

Cut cutAt(const SceneIndex& index, std::size_t road, double along) {
    return {index.map().roads[road].id, along, nodeNear(index, road, along)};
}

std::string nodeFor(Scene& scene, const Cut& cut) {
    return cut.node.empty() ? splitRoad(scene, cut.road, cut.along) : cut.node;
}

/// The first level crossing of any of these roads, as the cut in that road and the cut in the other.
std::optional<std::pair<Cut, Cut>> firstCrossing(const Scene& scene, const Selection& roads) {
    const SceneIndex index(scene, SceneIndex::Scope::Roads);
    for (const ItemRef& ref : roads) {
        const std::optional<SceneIndex::Entry> entry = index.find(ref);
        for (const Crossing& crossing : entry ? crossingsOf(index, entry->index) : std::vector<Crossing>()) {
            if (crossing.isLevel()) {
                return std::pair(cutAt(index, entry->index, crossing.along),
                                 cutAt(index, crossing.other, crossing.alongOther));
            }
        }
    }
    return std::nullopt;
}

/// Where a node can join something else: on another road, or on its own far from this end.
std::optional<Cut> nearestJoin(const Scene& scene, const std::string& node, double reach) {
    const SceneIndex index(scene, SceneIndex::Scope::Roads);
    const Vec3 at = index.node(node).at;
    const std::span<const std::size_t> own = index.roadsAt(node);
    for (const SceneIndex::Entry entry : index.near(Bounds{Vec2(at), Vec2(at)}.grown(reach))) {
        const Node* other = entry.kind == ItemKind::Node ? &index.map().nodes[entry.index] : nullptr;
        if (other && other->id != node && glm::distance(Vec2(other->at), Vec2(at)) <= reach &&
            std::abs(other->at.z - at.z) < kOtherFloor) {
            return Cut{.node = other->id};
        }
    }
    for (const RoadSpot& spot : index.roadsNear(Vec2(at), reach)) {
        if (std::ranges::count(own, spot.road) == 0 && std::abs(spot.section.at.z - at.z) < kOtherFloor) {
            return cutAt(index, spot.road, spot.section.distance);
        }
    }
    return std::nullopt;
}

std::set<std::string> junctionsOn(const Scene& scene, const Selection& roads) {
    const SceneIndex index(scene, SceneIndex::Scope::Roads);
    std::set<std::string> nodes;
    for (const ItemRef& ref : roads) {
        const Road* road = findById(scene.setup.map.roads, ref.id);
        for (const std::string& node : {road->from, road->to}) {
            if (index.roadsAt(node).size() > 2) {
                nodes.insert(node);
            }
        }
    }
    return nodes;
}

}  // namespace

void applyPreset(Road& road, RoadPreset preset) {
    const Preset& values = kPresets[static_cast<std::size_t>(preset)];
    road.forward = values.forward;
    road.backward = values.backward;
    road.roadClass = values.roadClass;
    road.speed = values.speed;
    road.pavement = values.pavement;
    road.forwardArrows.clear();
    road.backwardArrows.clear();
}

std::optional<RoadPreset> presetOf(const Road& road) {
    const auto* found = std::ranges::find_if(kPresets, [&](const Preset& values) {
        return road.forward == values.forward && road.backward == values.backward &&
               road.roadClass == values.roadClass && road.speed == values.speed &&
               road.pavement == values.pavement;
    });
    return found == std::end(kPresets) ? std::nullopt
                                       : std::optional(static_cast<RoadPreset>(found - kPresets));
}

Road roadThrough(std::span<const Vec3> points, Road style) {
    const bool level = std::ranges::all_of(points, [&](Vec3 point) { return point.z == points[0].z; });
    style.via.clear();
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        style.via.push_back(
            {tidied(Vec2(points[i])), level ? std::nullopt : std::optional(tidied(points[i].z))});
    }
    return style;
}

Selection addRoad(Scene& scene, std::span<const Vec3> points, const Road& style, const Draping& draping) {
    constexpr double kOnIt = 0.1;  // m
    const auto isApart = [&](Vec3 point) {
        return glm::distance(Vec2(point), Vec2(points[0])) >= kShortestRoad;
    };
    if (std::ranges::none_of(points, isApart)) {
        return {};
    }
    AuthoredMap& map = scene.setup.map;
    IdMaker ids(scene);
    Road road = roadThrough(points, style);
    road.id = ids.next("road");
    road.from = ids.next("node");
    road.to = ids.next("node");
    map.nodes.push_back({road.from, tidied(points.front())});
    map.nodes.push_back({road.to, tidied(points.back())});
    map.roads.push_back(road);
    if (draping.terrain) {
        drapeRoad(scene, road.id, *draping.terrain, draping.lift);
    }
    connectNode(scene, road.to, kOnIt);
    connectNode(scene, road.from, kOnIt);
    Selection parts = connectCrossings(scene, {road.id});
    if (draping.terrain && draping.lift == 0) {
        drapeRoundNodes(scene, junctionsOn(scene, parts), *draping.terrain);
    }
    return parts;
}

Selection connectCrossings(Scene& scene, const std::vector<std::string>& roads) {
    // Each junction bends its roads a little, so roads that lie along each other could cross anew for ever.
    constexpr int kMostJunctions = 100;
    Selection parts;
    for (const std::string& road : roads) {
        parts.insert({ItemKind::Road, road});
    }
    const auto nodeAt = [&](const Cut& cut) {
        const std::string node = nodeFor(scene, cut);
        if (cut.node.empty() && parts.contains({ItemKind::Road, cut.road})) {
            parts.insert({ItemKind::Road, scene.setup.map.roads.back().id});
        }
        return node;
    };
    for (int made = 0; made < kMostJunctions; ++made) {
        const auto cuts = firstCrossing(scene, parts);
        if (!cuts) {
            break;
        }
        // In a road that crosses itself the other cut is the later, and so must be made first.
        const std::string theirs = nodeAt(cuts->second);
        const std::string own = nodeAt(cuts->first);
        mergeNodes(scene, own, theirs);
    }
    std::erase_if(parts, [&](const ItemRef& part) { return !exists(scene, part); });
    return parts;
}

void connectNode(Scene& scene, const std::string& node, double reach) {
    if (findById(scene.setup.map.nodes, node)) {
        if (const std::optional<Cut> cut = nearestJoin(scene, node, reach)) {
            mergeNodes(scene, node, nodeFor(scene, *cut));
        }
    }
}

}  // namespace backlot::edit
