#include "core/editing/roads/crossings.h"

namespace backlot::edit {
namespace {

Bounds boundsOfPiece(const Section& a, const Section& b) {
    return boundsOf(std::array{Vec2(a.at), Vec2(b.at)});
}

/// Adds where the piece from `a` to `b` crosses another road.
void crossPiece(const Section& a, const Section& b, const RoadShape& shape, std::size_t other,
                std::vector<Crossing>& found) {
    constexpr double kTouch = 1e-9;  // so that a line through the very end of a piece is not missed
    const Vec2 way(b.at - a.at);
    const Bounds box = boundsOfPiece(a, b).grown(1e-6);
    for (std::size_t i = 1; i < shape.sections.size(); ++i) {
        const Section& c = shape.sections[i - 1];
        const Section& d = shape.sections[i];
        const Vec2 otherWay(d.at - c.at);
        const double sine = cross(way, otherWay);
        if (std::abs(sine) < 1e-9 || !box.overlaps(boundsOfPiece(c, d))) {
            continue;
        }
        const double own = cross(Vec2(c.at - a.at), otherWay) / sine;
        const double theirs = cross(Vec2(c.at - a.at), way) / sine;
        if (std::min(own, theirs) >= -kTouch && std::max(own, theirs) <= 1 + kTouch) {
            const Vec3 at = glm::mix(a.at, b.at, own);
            found.push_back({other, std::lerp(a.distance, b.distance, own),
                             std::lerp(c.distance, d.distance, theirs), at,
                             at.z - std::lerp(c.at.z, d.at.z, theirs)});
        }
    }
}

}  // namespace

std::vector<Crossing> crossingsOf(const SceneIndex& index, const RoadShape& shape) {
    std::vector<Crossing> found;
    for (std::size_t i = 1; i < shape.sections.size(); ++i) {
        const Section& a = shape.sections[i - 1];
        const Section& b = shape.sections[i];
        for (const SceneIndex::Entry entry : index.near(boundsOfPiece(a, b))) {
            if (entry.kind == ItemKind::Road) {
                crossPiece(a, b, index.shapeOf(entry.index), entry.index, found);
            }
        }
    }
    std::ranges::stable_sort(found, {}, &Crossing::along);
    const auto repeats = std::ranges::unique(found, [](const Crossing& a, const Crossing& b) {
        return a.other == b.other &&
               std::abs(a.along - b.along) + std::abs(a.alongOther - b.alongOther) < 0.01;
    });
    found.erase(repeats.begin(), repeats.end());
    return found;
}

std::vector<Crossing> crossingsOf(const SceneIndex& index, std::size_t road) {
    std::vector<Crossing> found = crossingsOf(index, index.shapeOf(road));
    std::erase_if(found, [&](const Crossing& crossing) {
        // A road touches itself where its pieces meet, and a true loop is found from both sides.
        if (crossing.other == road && crossing.alongOther < crossing.along + kNodeReach) {
            return true;
        }
        const std::string node = nodeNear(index, road, crossing.along);
        return !node.empty() && node == nodeNear(index, crossing.other, crossing.alongOther);
    });
    return found;
}

std::string nodeNear(const SceneIndex& index, std::size_t road, double along) {
    const double left = index.shapeOf(road).length() - along;
    const Road& own = index.map().roads[road];
    if (std::min(along, left) > kNodeReach) {
        return {};
    }
    return along <= left ? own.from : own.to;
}

}  // namespace backlot::edit
