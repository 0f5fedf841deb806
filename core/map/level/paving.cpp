#include "core/map/level/paving.h"

#include "core/map/level/level_memo.h"
#include "core/map/level/pave.h"

namespace backlot {

namespace {

Vec3 nearestOn(const std::vector<Vec3>& spine, Vec2 point) {
    Vec3 nearest = spine.front();
    for (std::size_t i = 1; i < spine.size(); ++i) {
        const Vec3 at =
            spine[i - 1] + (spine[i] - spine[i - 1]) * nearestShare(spine[i - 1], spine[i], point);
        if (glm::distance(Vec2(at), point) < glm::distance(Vec2(nearest), point)) {
            nearest = at;
        }
    }
    return nearest;
}

Hash keyOfRoad(const Map& map, std::size_t road) {
    const RoadShape& shape = map.roads[road];
    return MemoKey("road")
        .addAll(shape.sections)
        .add(shape.leftEdge, shape.rightEdge, shape.start, shape.end, map.authored.roads[road].pavement)
        .hash();
}

/// It must cover all that paveJunction reads.
Hash keyOfJunction(const Map& map, const Junction& junction) {
    MemoKey key("junction");
    key.add(junction.kind, junction.arms.size(), junction.innerRoads.size());
    for (const Arm& arm : junction.arms) {
        key.add(keyOfRoad(map, arm.road), arm.atRoadEnd);
    }
    for (const std::int32_t road : junction.innerRoads) {
        key.add(keyOfRoad(map, road));
    }
    for (const Lane& turn : std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount)) {
        key.add(turn.origin, turn.width, turn.points.size());
        for (const LanePoint& point : turn.points) {
            key.add(point.offset);
        }
    }
    return key.hash();
}

}  // namespace

double Paving::heightAt(Vec2 point) const {
    if (isLevel()) {
        return lowest;
    }
    // Turns that cross need not agree on a height, so the nearest ones are blended.
    double sum = 0;
    double weights = 0;
    for (const std::vector<Vec3>& spine : spines) {
        const Vec3 at = nearestOn(spine, point);
        const double weight = 1 / square(square(1 + square(at.x - point.x) + square(at.y - point.y)));
        sum += weight * at.z;
        weights += weight;
    }
    return sum / weights;
}

std::vector<Paving> pavingOf(const Map& map, const Workers& workers, LevelMemo* memo) {
    std::vector<std::vector<Paving>> parts(map.roads.size() + map.junctions.size());
    workers.forEach(parts.size(), [&](std::size_t i) {
        const Junction* junction = i < map.roads.size() ? nullptr : &map.junctions[i - map.roads.size()];
        const auto pave = [&] {
            return junction ? std::vector{paveJunction(map, *junction)}
                            : paveRoad(map.roads[i], map.authored.roads[i].pavement);
        };
        if (!memo) {
            parts[i] = pave();
            return;
        }
        const Hash key = junction ? keyOfJunction(map, *junction) : keyOfRoad(map, i);
        parts[i] = *memo->pavings.find(key, pave);
        for (std::size_t piece = 0; piece < parts[i].size(); ++piece) {
            parts[i][piece].key = MemoKey("piece").add(key, piece).hash();
        }
    });
    std::vector<Paving> all;
    for (std::vector<Paving>& part : parts) {
        for (Paving& paving : part) {
            if (!paving.carriageway.empty()) {
                all.push_back(std::move(paving));
            }
        }
    }
    return all;
}

}  // namespace backlot
