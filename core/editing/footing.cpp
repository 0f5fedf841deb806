#include "core/editing/footing.h"

#include "core/editing/shapes.h"
#include "core/map/solids.h"
#include "core/peds/ped.h"
#include "core/scene/suggest.h"

namespace backlot::edit {
namespace {

constexpr double kTouch = 0.02;  // m

std::vector<Solid> solidsAt(const SceneIndex& index, SceneIndex::Entry entry) {
    const AuthoredMap& map = index.map();
    switch (entry.kind) {
    case ItemKind::Building: {
        const Building& building = map.buildings[entry.index];
        return {{building.outline, building.floor, building.floor + building.height}};
    }
    case ItemKind::Wall:
        return solidsOf(map.walls[entry.index]);
    case ItemKind::Prop:
        return solidsOf(map.props[entry.index]);
    case ItemKind::Vehicle: {
        const VehicleSetup& vehicle = index.scene().setup.vehicles[entry.index];
        const double z = vehicle.at.z.value_or(0);
        return {{outlineOf(index.scene(), vehicle), z, z + kOtherFloor}};
    }
    default:
        return {};
    }
}

bool edgesCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto straddles = [](Vec2 from, Vec2 to, Vec2 p, Vec2 q) {
        const double left = cross(unitOr(to - from), p - from);
        const double right = cross(unitOr(to - from), q - from);
        return std::min(left, right) < -kTouch && std::max(left, right) > kTouch;
    };
    return straddles(a, b, c, d) && straddles(c, d, a, b);
}

}  // namespace

Outline outlineOf(const Scene& scene, const VehicleSetup& vehicle) {
    const VehicleType* type = scene.setup.typeOf(vehicle);
    const Vec2 size = type == nullptr ? Vec2(1) : Vec2(type->length, type->width);
    return rectangleAt(vehicle.at.at, directionOf(vehicle.heading), size.x, size.y);
}

Outline outlineOfPedAt(Vec2 at) {
    return circleAt(at, kPedRadius, 12);
}

bool overlaps(std::span<const Vec2> a, std::span<const Vec2> b) {
    const auto reachesInto = [](std::span<const Vec2> corners, std::span<const Vec2> outline) {
        return std::ranges::any_of(corners,
                                   [&](Vec2 corner) { return distanceOutside(outline, corner) < -kTouch; });
    };
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t k = 0; k < b.size(); ++k) {
            if (edgesCross(a[i], a[(i + 1) % a.size()], b[k], b[(k + 1) % b.size()])) {
                return true;
            }
        }
    }
    // Two alike outlines in one place have no corner inside each other.
    const Vec2 middle = boundsOf(a).centre();
    return reachesInto(a, b) || reachesInto(b, a) || (contains(a, middle) && reachesInto({&middle, 1}, b));
}

std::optional<ItemRef> obstacleAt(const SceneIndex& index, const Outline& outline, double z,
                                  const ItemRef& self) {
    constexpr double kStep = 0.2;  // m
    for (const SceneIndex::Entry entry : index.near(boundsOf(outline))) {
        for (const Solid& solid : solidsAt(index, entry)) {
            if (solid.bottom < z + kOtherFloor && solid.top > z + kStep && overlaps(outline, solid.outline) &&
                index.refOf(entry) != self) {
                return index.refOf(entry);
            }
        }
    }
    return std::nullopt;
}

std::string describe(const ItemRef& ref) {
    return nounOf(ref.kind) + " " + inQuotes(ref.id);
}

}  // namespace backlot::edit
