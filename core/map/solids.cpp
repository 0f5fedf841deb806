#include "core/map/solids.h"

namespace backlot {

Vec3 sizeOf(const Prop& prop) {
    // In the order of PropKind.
    constexpr Vec3 kSizes[] = {{2, 2, 2}, {0.4, 0.4, 0.75}, {4, 0.15, 1.5}, {5.5, 2.6, 0.01}};
    return prop.size.value_or(kSizes[static_cast<std::size_t>(prop.kind)]);
}

Outline rectangleAt(Vec2 centre, Vec2 forward, double length, double width) {
    const Vec2 along = forward * (length / 2);
    const Vec2 across = leftOf(forward) * (width / 2);
    return {centre - along - across, centre + along - across, centre + along + across,
            centre - along + across};
}

std::vector<Solid> solidsOf(const WallLine& wall) {
    std::vector<Solid> solids;
    const bool closed = wall.line.size() > 2 && wall.line.front() == wall.line.back();
    for (std::size_t i = 0; i + 1 < wall.line.size(); ++i) {
        if (wall.line[i] == wall.line[i + 1]) {
            continue;
        }
        const Vec2 along = unitOr(wall.line[i + 1] - wall.line[i]);
        const Vec2 overlap = along * (wall.thickness / 2);
        const Vec2 from = wall.line[i] - (i > 0 || closed ? overlap : Vec2(0));
        const Vec2 to = wall.line[i + 1] + (i + 2 < wall.line.size() || closed ? overlap : Vec2(0));
        solids.push_back({rectangleAt((from + to) / 2.0, along, glm::distance(from, to), wall.thickness),
                          wall.floor, wall.floor + wall.height});
    }
    return solids;
}

std::vector<Solid> solidsOf(const Prop& prop) {
    const Vec3 size = sizeOf(prop);
    const Vec2 centre(prop.at);
    const Vec2 forward = directionOf(prop.heading);
    Solid solid{rectangleAt(centre, forward, size.x, size.y), prop.at.z, prop.at.z + size.z};
    if (prop.kind == PropKind::ParkingBay) {
        return {};
    }
    if (prop.kind == PropKind::Cone) {
        solid.outline.clear();
        for (int corner = 0; corner < 8; ++corner) {
            const Vec2 offset = directionOf(45.0 * corner) * Vec2(size) / 2.0;
            solid.outline.push_back(centre + forward * offset.x + leftOf(forward) * offset.y);
        }
    }
    if (prop.kind != PropKind::Gate) {
        return {solid};
    }
    // A leaf between two posts, hinged on the rear one.
    constexpr double kPost = 0.3;  // m
    const Vec2 hinge = centre - forward * (size.x / 2);
    if (prop.open) {
        solid.outline = rectangleAt(hinge + leftOf(forward) * (size.x / 2), leftOf(forward), size.x, size.y);
    }
    const auto postAt = [&](double side) {
        return Solid{rectangleAt(centre + forward * (side * (size.x + kPost) / 2), forward, kPost, kPost),
                     solid.bottom, solid.top + kPost};
    };
    return {solid, postAt(-1), postAt(1)};
}

}  // namespace backlot
