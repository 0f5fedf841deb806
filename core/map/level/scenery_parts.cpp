#include "core/map/level/level_parts.h"
#include "core/map/solids.h"

namespace backlot {
namespace {

/// Its top is its outline, shrunk about the middle to `taper` of the size.
void addSolid(Level& level, const Solid& solid, Surface surface, double taper = 1) {
    const Outline& outline = solid.outline;
    const Vec2 middle = boundsOf(outline).centre();
    const auto top = [&](Vec2 corner) { return Vec3(glm::mix(middle, corner, taper), solid.top); };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[(i + 1) % outline.size()];
        addQuad(level, surface, {Vec3(from, solid.bottom), Vec3(to, solid.bottom), top(to), top(from)});
        level.walls.push_back({from, to, solid.bottom, solid.top});
        if (i > 0 && i + 1 < outline.size()) {
            level.triangles.push_back({{top(outline[0]), top(from), top(to)}, -1, surface});
        }
    }
}

}  // namespace

void addScenery(Level& level, const Map& map) {
    constexpr double kConeTaper = 0.15;
    for (const WallLine& wall : map.authored.walls) {
        for (const Solid& solid : solidsOf(wall)) {
            addSolid(level, solid, Surface::FreeWall);
        }
    }
    for (const Prop& prop : map.authored.props) {
        for (const Solid& solid : solidsOf(prop)) {
            addSolid(level, solid, Surface::Prop, prop.kind == PropKind::Cone ? kConeTaper : 1);
        }
    }
    for (const nav::Triangle& triangle : map.meshes.triangles()) {
        level.triangles.push_back({triangle.corners, -1, Surface::Mesh});
    }
}

}  // namespace backlot
