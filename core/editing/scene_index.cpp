#include "core/editing/scene_index.h"

#include "core/editing/footing.h"
#include "core/editing/seating.h"
#include "core/editing/shapes.h"
#include "core/map/solids.h"

namespace backlot::edit {
namespace {

Figure flat(std::span<const Vec2> points, double z, bool closed, double width = 0) {
    Figure figure{{}, closed, width};
    for (const Vec2 point : points) {
        figure.points.emplace_back(point, z);
    }
    return figure;
}

Figure figureOfItem(const Scene& /*scene*/, const Node& node) {
    return {{node.at}};
}

Figure figureOfItem(const Scene& /*scene*/, const Building& building) {
    return flat(building.outline, building.floor, true);
}

Figure figureOfItem(const Scene& /*scene*/, const WallLine& wall) {
    return flat(wall.line, wall.floor, false, wall.thickness);
}

Figure figureOfItem(const Scene& /*scene*/, const Prop& prop) {
    const Vec3 size = sizeOf(prop);
    return flat(rectangleAt(Vec2(prop.at), directionOf(prop.heading), size.x, size.y), prop.at.z, true);
}

Figure figureOfItem(const Scene& /*scene*/, const PlacedMesh& mesh) {
    if (!mesh.geometry) {
        return {{mesh.at}};
    }
    const std::array<Vec3, 8> box = placedBox(mesh);
    return {{box.begin(), box.begin() + 4}, true};
}

Figure figureOfItem(const Scene& /*scene*/, const SpeedZone& zone) {
    return flat(zone.outline, 0, true);
}

Figure figureOfItem(const Scene& /*scene*/, const NavArea& area) {
    return flat(area.outline, area.floor, true);
}

Figure figureOfItem(const Scene& /*scene*/, const NavLink& link) {
    return {{link.from, link.to}};
}

Figure figureOfItem(const Scene& /*scene*/, const TrafficArea& area) {
    return flat(area.outline, 0, true);
}

Figure figureOfItem(const Scene& scene, const VehicleSetup& vehicle) {
    return flat(outlineOf(scene, vehicle), vehicle.at.z.value_or(0), true);
}

Figure figureOfItem(const Scene& scene, const PedSetup& ped) {
    return ped.at && !vehicleSeating(scene, ped.id)
               ? flat(outlineOfPedAt(ped.at->at), ped.at->z.value_or(0), true)
               : Figure();
}

Figure figureOfItem(const Scene& /*scene*/, const CrowdSetup& crowd) {
    return flat(crowd.area, crowd.floor.value_or(0), true);
}

Bounds boundsOfFigure(const Figure& figure) {
    Bounds bounds;
    for (const Vec3 point : figure.points) {
        bounds.add(Vec2(point));
    }
    return bounds.grown(figure.width / 2);
}

}  // namespace

SceneIndex::SceneIndex(const Scene& scene, Scope scope, Ground ground)
    : scene_(scene), ground_(std::move(ground)) {
    std::vector<nav::Box> boxes;
    forEachList(
        [&](ItemKind kind, const auto& list) {
            auto& ids = byId_[kind];
            for (std::size_t i = 0; i < list.size() && (scope == Scope::Everything || kind <= ItemKind::Road);
                 ++i) {
                ids.emplace(list[i].id, i);
                Bounds bounds;
                if constexpr (requires { list[i].via; }) {
                    bounds = roughBoundsOf(list[i]);
                    roadsAt_[list[i].from].push_back(i);
                    roadsAt_[list[i].to].push_back(i);
                } else {
                    bounds = boundsOfFigure(figureOfItem(scene, list[i]));
                }
                entries_.push_back({kind, i});
                boxes.push_back({bounds.min, bounds.max});
            }
        },
        scene);
    grid_ = nav::BoxGrid(std::move(boxes));
}

Bounds SceneIndex::roughBoundsOf(const Road& road) const {
    constexpr double kBulge = 0.3;  // of its longest leg, by which a curve may stray from its points
    constexpr double kEasing = 12;  // m by which a tight bend may be eased outwards
    Vec2 last(node(road.from).at);
    Bounds bounds{last, last};
    double longest = 0;
    for (std::size_t i = 0; i <= road.via.size(); ++i) {
        const Vec2 next = i < road.via.size() ? road.via[i].at : Vec2(node(road.to).at);
        longest = std::max(longest, glm::distance(std::exchange(last, next), next));
        bounds.add(next);
    }
    return bounds.grown(widthOf(road) + (road.via.empty() ? 0 : kBulge * longest + kEasing));
}

std::optional<SceneIndex::Entry> SceneIndex::find(const ItemRef& ref) const {
    const auto& ids = byId_.at(ref.kind);
    const auto found = ids.find(ref.id);
    return found == ids.end() ? std::nullopt : std::optional(Entry{ref.kind, found->second});
}

ItemRef SceneIndex::refOf(Entry entry) const {
    ItemRef ref{entry.kind};
    forEachList(
        [&](ItemKind kind, const auto& list) {
            if (kind == entry.kind) {
                ref.id = list[entry.index].id;
            }
        },
        scene_);
    return ref;
}

std::vector<SceneIndex::Entry> SceneIndex::near(const Bounds& bounds) const {
    std::vector<Entry> found;
    for (const std::uint32_t index : grid_.touching({bounds.min, bounds.max})) {
        found.push_back(entries_[index]);
    }
    return found;
}

Figure SceneIndex::figureOf(Entry entry) const {
    Figure figure;
    forEachList(
        [&](ItemKind kind, const auto& list) {
            if (kind != entry.kind) {
                return;
            }
            if constexpr (requires { list[0].via; }) {
                const RoadShape& shape = shapeOf(entry.index);
                for (const Section& section : shape.sections) {
                    figure.points.push_back(section.beside((shape.leftEdge + shape.rightEdge) / 2));
                }
                figure.width = widthOf(list[entry.index]);
            } else {
                figure = figureOfItem(scene_, list[entry.index]);
            }
        },
        scene_);
    const bool liesOnGround = entry.kind == ItemKind::SpeedZone || entry.kind >= ItemKind::TrafficArea;
    if (ground_ && liesOnGround) {
        for (Vec3& point : figure.points) {
            point.z = point.z == 0 ? ground_(Vec2(point)) : point.z;
        }
    }
    return figure;
}

Bounds SceneIndex::boundsOf(const Selection& selection) const {
    Bounds bounds;
    for (const ItemRef& ref : selection) {
        if (const std::optional<Entry> entry = find(ref)) {
            bounds.add(boundsOfFigure(figureOf(*entry)));
        }
    }
    return bounds;
}

const Node& SceneIndex::node(std::string_view id) const {
    return map().nodes[byId_.at(ItemKind::Node).at(id)];
}

std::span<const std::size_t> SceneIndex::roadsAt(std::string_view node) const {
    const auto found = roadsAt_.find(node);
    return found == roadsAt_.end() ? std::span<const std::size_t>() : found->second;
}

const RoadShape& SceneIndex::shapeOf(std::size_t road) const {
    const auto [entry, fresh] = shapes_.try_emplace(road);
    if (fresh) {
        const Road& own = map().roads[road];
        entry->second = shapeRoad(own, node(own.from), node(own.to), map().driveOn);
    }
    return entry->second;
}

std::vector<RoadSpot> SceneIndex::roadsNear(Vec2 point, double reach) const {
    std::vector<RoadSpot> spots;
    for (const Entry entry : near(Bounds{point, point}.grown(reach))) {
        if (entry.kind != ItemKind::Road) {
            continue;
        }
        if (RoadSpot spot = nearestSpot(shapeOf(entry.index), point); spot.away <= reach) {
            spot.road = entry.index;
            spots.push_back(spot);
        }
    }
    std::ranges::stable_sort(spots, {}, &RoadSpot::away);
    return spots;
}

RoadSpot nearestSpot(const RoadShape& shape, Vec2 point) {
    double least = kInfinity;
    double along = 0;
    for (std::size_t i = 1; i < shape.sections.size(); ++i) {
        const Section& a = shape.sections[i - 1];
        const Section& b = shape.sections[i];
        if (const double away = distanceToSegment(Vec2(a.at), Vec2(b.at), point); away < least) {
            least = away;
            along = std::lerp(a.distance, b.distance, nearestShare(Vec2(a.at), Vec2(b.at), point));
        }
    }
    return {0, shape.sectionAt(along), least};
}

}  // namespace backlot::edit
