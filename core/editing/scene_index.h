#pragma once

#include "core/editing/items.h"
#include "core/map/road_shape.h"
#include "navmesh/box_grid.h"

#include <functional>
#include <unordered_map>

namespace backlot::edit {

/// An item as it is picked and outlined.
struct Figure {
    std::vector<Vec3> points;  ///< None for an item with no place of its own.
    bool closed = false;
    double width = 0;  ///< m, of an open line
};

struct RoadSpot {
    std::size_t road = 0;
    Section section;
    double away = 0;  ///< m from the road's line
};

/// Finds the items of one scene by id and by place, so that a gesture costs the same on any size of map. The
/// scene must outlive it, and must not change.
class SceneIndex {
public:
    enum class Scope : std::uint8_t { Everything, Roads };

    struct Entry {
        ItemKind kind = ItemKind::Node;
        std::size_t index = 0;  ///< In the list of that kind.
    };

    /// The height of the terrain at a point, for the figures of items that have no height of their own.
    using Ground = std::function<double(Vec2)>;

    explicit SceneIndex(const Scene& scene, Scope scope = Scope::Everything, Ground ground = {});

    const Ground& ground() const { return ground_; }

    const Scene& scene() const { return scene_; }
    const AuthoredMap& map() const { return scene_.setup.map; }

    std::optional<Entry> find(const ItemRef& ref) const;
    ItemRef refOf(Entry entry) const;
    /// Those whose bounds may touch these, in the order of their kinds.
    std::vector<Entry> near(const Bounds& bounds) const;
    Figure figureOf(Entry entry) const;
    Bounds boundsOf(const Selection& selection) const;

    /// The node must exist.
    const Node& node(std::string_view id) const;
    /// Indices of the roads that meet a node; a loop is there twice.
    std::span<const std::size_t> roadsAt(std::string_view node) const;
    const RoadShape& shapeOf(std::size_t road) const;
    /// The nearest point of each road whose line comes within `reach` metres, nearest first.
    std::vector<RoadSpot> roadsNear(Vec2 point, double reach) const;

private:
    Bounds roughBoundsOf(const Road& road) const;

    const Scene& scene_;
    Ground ground_;
    std::map<ItemKind, std::unordered_map<std::string_view, std::size_t>> byId_;
    std::unordered_map<std::string_view, std::vector<std::size_t>> roadsAt_;
    std::vector<Entry> entries_;
    nav::BoxGrid grid_;
    mutable std::unordered_map<std::size_t, RoadShape> shapes_;  ///< Each is made when it is first needed.
};

/// Of the carriageway, in metres.
inline double widthOf(const Road& road) {
    return (road.forward + road.backward) * road.laneWidth;
}

RoadSpot nearestSpot(const RoadShape& shape, Vec2 point);

}  // namespace backlot::edit
