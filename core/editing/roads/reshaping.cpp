#include "core/editing/roads/reshaping.h"

#include "core/editing/references.h"
#include "core/editing/scene_index.h"
#include "core/editing/shapes.h"

namespace backlot::edit {
namespace {

/// By how far along the road each lies.
using Vias = std::map<double, Place>;

Vias viasAlong(const Road& road, const RoadShape& shape) {
    Vias vias;
    auto from = shape.sections.begin();
    for (const Place& place : road.via) {
        // Searching onwards keeps them in order on a road that passes one place twice.
        from = std::ranges::min_element(from, shape.sections.end(), {}, [&](const Section& section) {
            return glm::distance(Vec2(section.at), place.at);
        });
        vias[from->distance + 1e-6 * static_cast<double>(vias.size())] = place;
    }
    return vias;
}

/// The points that make `part` follow a stretch of the road that it was cut from: the road's own, and as few
/// others as keep the curve where it was.
void fitTo(Road& part, const RoadShape& whole, Vias vias, double from, double to, DrivingSide side) {
    constexpr double kTolerance = 0.25;  // m
    constexpr double kLeastLeg = 1.5;    // m
    constexpr int kMostAdded = 8;
    const bool curved = !vias.empty();
    std::erase_if(
        vias, [&](const auto& via) { return via.first < from + kLeastLeg || via.first > to - kLeastLeg; });
    const std::vector<Section> wanted = whole.between(from, to);
    for (int added = 0;; ++added) {
        part.via.clear();
        std::ranges::transform(vias, std::back_inserter(part.via), &Vias::value_type::second);
        if (!curved || added == kMostAdded) {
            return;
        }
        const RoadShape made = shapeRoad(part, wanted.front().at, wanted.back().at, side);
        const auto miss = [&](const Section& section) {
            return glm::distance(nearestSpot(made, Vec2(section.at)).section.at, section.at);
        };
        const Section& worst = *std::ranges::max_element(wanted, {}, miss);
        if (miss(worst) <= kTolerance) {
            return;
        }
        const Vec3 at = tidied(worst.at);
        vias[worst.distance] = {Vec2(at), at.z == 0 ? std::nullopt : std::optional(at.z)};
    }
}

/// Where one road takes another's place at a node.
void handOver(AuthoredMap& map, const std::string& node, const std::string& from, const std::string& to) {
    for (TurnBan& ban : map.bans) {
        ban.from = ban.node == node && ban.from == from ? to : ban.from;
        ban.to = ban.node == node && ban.to == from ? to : ban.to;
    }
    forEachRoadName(*findById(map.nodes, node), [&](std::string& road) { road = road == from ? to : road; });
}

/// The same road, described from its other end.
Road flipped(Road road) {
    std::swap(road.from, road.to);
    std::swap(road.forward, road.backward);
    std::swap(road.forwardArrows, road.backwardArrows);
    std::ranges::reverse(road.via);
    return road;
}

/// The two roads at a node, the first towards it and the second away; or nothing.
std::optional<std::pair<Road, Road>> pairAt(const AuthoredMap& map, const std::string& node) {
    std::vector<Road> meeting;
    std::ranges::copy_if(map.roads, std::back_inserter(meeting),
                         [&](const Road& road) { return road.from == node || road.to == node; });
    if (meeting.size() != 2 || meeting[0].from == meeting[0].to || meeting[1].from == meeting[1].to) {
        return std::nullopt;
    }
    const Road in = meeting[0].to == node ? meeting[0] : flipped(meeting[0]);
    const Road out = meeting[1].from == node ? meeting[1] : flipped(meeting[1]);
    return in.forward == out.forward && in.backward == out.backward ? std::optional(std::pair(in, out))
                                                                    : std::nullopt;
}

}  // namespace

std::string splitRoad(Scene& scene, const std::string& road, double along) {
    AuthoredMap& map = scene.setup.map;
    Road* first = findById(map.roads, road);
    if (!first) {
        return {};
    }
    const RoadShape shape = shapeIn(map, *first);
    const Vias vias = viasAlong(*first, shape);
    IdMaker ids(scene);
    const Node node{ids.next("node"), tidied(shape.sectionAt(along).at)};
    Road second = *first;
    second.id = ids.next(road);
    first->to = second.from = node.id;
    // Arrows stand at the end of their lanes.
    first->forwardArrows.clear();
    second.backwardArrows.clear();
    fitTo(*first, shape, vias, 0, along, map.driveOn);
    fitTo(second, shape, vias, along, shape.length(), map.driveOn);
    if (shape.stopsShort[0]) {
        first->via.insert(first->via.begin(), vias.begin()->second);
    }
    if (shape.stopsShort[1]) {
        second.via.push_back(vias.rbegin()->second);
    }
    handOver(map, second.to, road, second.id);
    map.nodes.push_back(node);
    map.roads.push_back(std::move(second));
    return node.id;
}

bool canJoinAt(const AuthoredMap& map, const std::string& node) {
    return pairAt(map, node).has_value();
}

void joinRoadsAt(Scene& scene, const std::string& node) {
    constexpr double kInLine = 0.05;  // m
    AuthoredMap& map = scene.setup.map;
    auto pair = pairAt(map, node);
    if (!pair) {
        return;
    }
    auto& [in, out] = *pair;
    const Vec3 at = findById(map.nodes, node)->at;
    const Vec3 ends[] = {findById(map.nodes, in.from)->at, at, findById(map.nodes, out.to)->at};
    if (!in.via.empty() || !out.via.empty() || simplified(ends, kInLine).size() > 2) {
        in.curve = in.via.empty() && out.via.empty() ? Curve::Rounded : (in.via.empty() ? out : in).curve;
        const bool level = at.z == 0 && ends[0].z == 0 && ends[2].z == 0;
        in.via.push_back({Vec2(at), level ? std::nullopt : std::optional(at.z)});
        std::ranges::copy(out.via, std::back_inserter(in.via));
    }
    in.to = out.to;
    in.forwardArrows = out.forwardArrows;
    handOver(map, out.to, out.id, in.id);
    *findById(map.roads, in.id) = in;
    eraseItems(scene, {{ItemKind::Node, node}});
}

void reverseRoad(Scene& scene, const std::string& road) {
    if (Road* found = findById(scene.setup.map.roads, road)) {
        std::swap(found->from, found->to);
        std::ranges::reverse(found->via);
        found->forwardArrows.clear();
        found->backwardArrows.clear();
    }
}

void mergeNodes(Scene& scene, const std::string& node, const std::string& into) {
    AuthoredMap& map = scene.setup.map;
    const Node* gone = findById(map.nodes, node);
    Node* staying = findById(map.nodes, into);
    if (!gone || !staying || gone == staying) {
        return;
    }
    staying->control = staying->control == Control::Auto ? gone->control : staying->control;
    staying->edge = false;
    Selection doomed{{ItemKind::Node, node}};
    for (Road& road : map.roads) {
        const bool touched = road.from == node || road.to == node;
        road.from = road.from == node ? into : road.from;
        road.to = road.to == node ? into : road.to;
        if (touched && road.from == road.to && road.via.size() < 2) {
            doomed.insert({ItemKind::Road, road.id});
        }
    }
    for (TurnBan& ban : map.bans) {
        ban.node = ban.node == node ? into : ban.node;
    }
    eraseItems(scene, doomed);
}

RoadShape shapeIn(const AuthoredMap& map, const Road& road) {
    return shapeRoad(road, *findById(map.nodes, road.from), *findById(map.nodes, road.to), map.driveOn);
}

}  // namespace backlot::edit
