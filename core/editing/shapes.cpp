#include "core/editing/shapes.h"

namespace backlot::edit {
namespace {

template <class Point>
void setPlan(Point& point, Vec2 to) {
    point.x = to.x;
    point.y = to.y;
}

template <class Item>
void moveItem(Item& item, const Motion& motion) {
    forEachPoint(item, [&](auto& point) { setPlan(point, motion(Vec2(point))); });
    if constexpr (requires { item.heading; }) {
        if (motion.degrees != 0) {
            item.heading = tidied(std::fmod(std::fmod(item.heading + motion.degrees, 360) + 360, 360));
        }
    }
}

/// Calls `visit(list, fewest)` with the list that holds an item's handles, if it can grow and shrink.
template <class Visit>
void withHandleList(Scene& scene, const ItemRef& ref, Visit visit) {
    withItem(scene, ref, [&](auto& item) {
        if constexpr (requires { item.via; }) {
            visit(item.via, 0U);
        } else if constexpr (requires { item.outline; }) {
            visit(item.outline, 3U);
        } else if constexpr (requires { item.line; }) {
            visit(item.line, 2U);
        } else if constexpr (requires { item.goal; }) {
            visit(item.area, 3U);
        }
    });
}

double gapToSegment(Vec3 a, Vec3 b, Vec3 point) {
    return glm::distance(point, glm::mix(a, b, nearestShare(Vec2(a), Vec2(b), Vec2(point))));
}

}  // namespace

Vec2 Motion::operator()(Vec2 point) const {
    const Vec2 forward = directionOf(degrees);
    const Vec2 arm = point - pivot;
    return tidied(pivot + forward * arm.x + leftOf(forward) * arm.y + shift);
}

void moveItems(Scene& scene, const Selection& selection, const Motion& motion) {
    Selection moving = selection;
    for (const Road& road : scene.setup.map.roads) {
        if (selection.contains({ItemKind::Road, road.id})) {
            moving.insert({{ItemKind::Node, road.from}, {ItemKind::Node, road.to}});
        }
    }
    for (const Road& road : scene.setup.map.roads) {
        if (moving.contains({ItemKind::Node, road.from}) && moving.contains({ItemKind::Node, road.to})) {
            moving.insert({ItemKind::Road, road.id});
        }
    }
    forEachList(
        [&](ItemKind kind, auto& list) {
            for (std::size_t i = 0; hasKind(moving, kind) && i < list.size(); ++i) {
                if (moving.contains({kind, list[i].id})) {
                    moveItem(list[i], motion);
                }
            }
        },
        scene);
}

std::vector<Vec2> handlesOf(const Scene& scene, const ItemRef& ref) {
    std::vector<Vec2> handles;
    withItem(scene, ref, [&](const auto& item) {
        if constexpr (!requires { item.at; }) {
            forEachPoint(item, [&](const auto& point) { handles.emplace_back(point); });
        }
    });
    return handles;
}

void moveHandle(Scene& scene, const ItemRef& ref, std::size_t index, Vec2 to) {
    withItem(scene, ref, [&](auto& item) {
        std::size_t count = 0;
        forEachPoint(item, [&](auto& point) { setPlan(point, count++ == index ? tidied(to) : Vec2(point)); });
    });
}

void insertHandle(Scene& scene, const ItemRef& ref, std::size_t index, Vec2 at) {
    withHandleList(scene, ref, [&](auto& list, std::size_t) {
        list.insert(list.begin() + std::min(index, list.size()), {tidied(at)});
    });
}

void removeHandle(Scene& scene, const ItemRef& ref, std::size_t index) {
    withHandleList(scene, ref, [&](auto& list, std::size_t fewest) {
        if (list.size() > fewest && index < list.size()) {
            list.erase(list.begin() + index);
        }
    });
}

std::vector<Vec3> simplified(std::span<const Vec3> line, double tolerance) {
    if (line.size() < 3) {
        return {line.begin(), line.end()};
    }
    const auto gap = [&](Vec3 point) { return gapToSegment(line.front(), line.back(), point); };
    const auto furthest = std::ranges::max_element(line.begin() + 1, line.end() - 1, {}, gap);
    if (gap(*furthest) <= tolerance) {
        return {line.front(), line.back()};
    }
    std::vector<Vec3> kept = simplified({line.begin(), furthest + 1}, tolerance);
    kept.pop_back();
    std::ranges::copy(simplified({furthest, line.end()}, tolerance), std::back_inserter(kept));
    return kept;
}

Outline circleAt(Vec2 centre, double radius, int corners) {
    Outline circle;
    for (int i = 0; i < corners; ++i) {
        circle.push_back(centre + directionOf(360.0 * i / corners) * radius);
    }
    return circle;
}

}  // namespace backlot::edit
