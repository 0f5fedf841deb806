#include "navmesh/bake/geometry_index.h"

#include "navmesh/plane.h"

namespace backlot::nav {
namespace {

bool isFinite(Vec3 point) {
    return std::isfinite(point.x + point.y + point.z);
}

Box boxOf(const Triangle& triangle) {
    return std::ranges::all_of(triangle.corners, isFinite) ? boxAround(triangle.corners) : kNoBox;
}

Box boxOf(const Volume& volume) {
    const bool finite = std::ranges::all_of(
        volume.outline, [&](Vec2 corner) { return isFinite(Vec3(corner, volume.top - volume.bottom)); });
    return finite ? boxAround(volume.outline) : kNoBox;
}

template <class Item>
BoxGrid gridOver(const std::vector<Item>& items) {
    std::vector<Box> boxes;
    boxes.reserve(items.size());
    for (const Item& item : items) {
        boxes.push_back(boxOf(item));
    }
    return BoxGrid(std::move(boxes));
}

BoxGrid gridOverEnds(const std::vector<Link>& links) {
    std::vector<Box> boxes;
    for (const Link& link : links) {
        for (const Vec2 end : {Vec2(link.from), Vec2(link.to)}) {
            boxes.push_back(isFinite(link.from + link.to) ? grown({end, end}, link.reach) : kNoBox);
        }
    }
    return BoxGrid(std::move(boxes));
}

bool startsInOrCrosses(std::span<const Vec2> outline, Vec2 from, Vec2 to) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if (segmentsTouch(a, b, from, to, 0)) {
            return true;
        }
        if ((a.y > from.y) != (b.y > from.y) && (side(a, b, from) > 0) == (b.y > a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

}  // namespace

GeometryIndex::GeometryIndex(Geometry source)
    : geometry(std::move(source)), triangles(gridOver(geometry.triangles)),
      volumes(gridOver(geometry.volumes)), linkEnds(gridOverEnds(geometry.links)) {}

bool GeometryIndex::solidOnWay(Vec3 from, Vec2 to) const {
    constexpr double kKnee = 0.3;  // m
    // A hair along the way, so that a point on a wall does not count as inside it.
    const Vec2 start = glm::mix(Vec2(from), to, 1e-4);
    return std::ranges::any_of(volumes.touching(boxAround(std::array{start, to})), [&](std::uint32_t i) {
        const Volume& volume = geometry.volumes[i];
        return volume.area == Area::Blocked && volume.bottom <= from.z + kKnee && from.z < volume.top &&
               startsInOrCrosses(volume.outline, start, to);
    });
}

}  // namespace backlot::nav
