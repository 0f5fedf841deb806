#include "widgets/geometry/level_mesh.h"

#include "core/base/random.h"
#include "core/map/solids.h"
#include "widgets/geometry/markings.h"

namespace backlot::ui {
namespace {

constexpr double kStoreyHeight = 3.2;
constexpr double kBayWidth = 3;

/// Taller buildings are lighter, which gives the top-down view its relief; a tint tells neighbours apart.
Colour buildingColour(const Map& map, std::int32_t building) {
    // A base is darker than its team's units, which stand against it.
    if (const int team = map.authored.buildings[building].team; team != 0) {
        return mixed(shaded(colours::kLowBuilding, 0.6), colours::ofTeam(team), 140);
    }
    constexpr Colour kTints[] = {0xFFB89F8A, 0xFF8FA3BF, 0xFF9AA0A8, 0xFFB0A99A, 0xFF6F7886};
    const double tallness = std::clamp(std::sqrt(map.authored.buildings[building].height / 50), 0.0, 1.0);
    const Colour plain =
        mixed(colours::kLowBuilding, colours::kTallBuilding, static_cast<std::uint32_t>(tallness * 256));
    return mixed(plain, kTints[Random(building, {}, 0, "tint").below(std::size(kTints))], 80);
}

/// Fits whole bays and storeys to the wall. Both of its triangles span its full width.
void addWall(Mesh& mesh, const Building& building, const LevelTriangle& wall, Vec3 normal, Colour colour) {
    const Vec2 along = leftOf(unitOr(Vec2(normal)));
    const auto station = [&](Vec3 corner) { return glm::dot(Vec2(corner), along); };
    const auto [first, last] =
        std::minmax({station(wall.corners[0]), station(wall.corners[1]), station(wall.corners[2])});
    const double baysPerMetre = std::floor((last - first) / kBayWidth) / std::max(last - first, 1e-3);
    // What is as low or as thin as a wall has no windows.
    constexpr double kThinnest = 2.2;  // m
    const Vec2 size = boundsOf(building.outline).size();
    const bool isWall = building.height < kStoreyHeight * 0.75 ||
                        std::abs(signedArea(building.outline)) < kThinnest * glm::length(size);
    const double storeysPerMetre =
        isWall ? 0 : std::max(std::floor(building.height / kStoreyHeight), 1.0) / building.height;
    const std::span<Vertex> vertices = mesh.add(Layer::Walls, wall.corners, colour);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const double height = wall.corners[i].z - building.floor;
        vertices[i].facade = {(station(wall.corners[i]) - first) * baysPerMetre, height * storeysPerMetre};
        vertices[i].colour = shaded(colour, height < 1 ? 0.74 : 0.95);
    }
}

void addTriangle(Mesh& mesh, const Map& map, const LevelTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 area = glm::cross(b - a, c - a);
    if (glm::length(area) < 1e-9) {
        return;
    }
    const Vec3 normal = glm::normalize(area);
    const auto add = [&](Layer layer, Colour colour) {
        mesh.add(layer, triangle.corners, shaded(colour, lightOn(normal)));
    };
    switch (triangle.surface) {
    case Surface::Ground:
        return add(Layer::Ground, colours::kGround);
    case Surface::Road:
        return add(Layer::Paving, colours::kRoad);
    case Surface::Pavement:
        return add(Layer::Paving, colours::kPavement);
    case Surface::Kerb:
    case Surface::Structure:
        return add(Layer::Paving, colours::kKerb);
    case Surface::FreeWall:
        return add(Layer::Props, colours::kFreeWall);
    case Surface::Prop:
        return add(Layer::Props, colours::kProp);
    case Surface::Mesh:
        return;  // The map's own list has their areas.
    case Surface::Roof:
        return add(Layer::Roofs, buildingColour(map, triangle.building));
    case Surface::Wall:
        return addWall(mesh, map.authored.buildings[triangle.building], triangle, normal,
                       shaded(buildingColour(map, triangle.building), lightOn(normal)));
    }
}

/// Slopes are shaded harder than the town's, and higher ground is lighter, so that relief reads from above.
void addMeshes(Mesh& mesh, const Map& map) {
    // In the order of nav::Area.
    constexpr Colour kAreas[] = {colours::kMesh, 0xFF3A3F48, 0xFF8E949C, 0xFFB9BEC6, 0xFF4A6A8A};
    double low = kInfinity;
    double high = -kInfinity;
    for (const nav::Triangle& triangle : map.meshes.triangles()) {
        low = std::min(low, triangle.corners[0].z);
        high = std::max(high, triangle.corners[0].z);
    }
    for (const auto& [corners, area] : map.meshes.triangles()) {
        const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (glm::length(normal) > 1e-9) {
            const double light = 0.55 + 0.5 * glm::dot(glm::normalize(normal), kSun);
            const std::span<Vertex> vertices = mesh.add(Layer::Meshes, corners, 0);
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                const double height = (corners[i].z - low) / std::max(high - low, 3.0);
                vertices[i].colour =
                    shaded(kAreas[static_cast<std::size_t>(area)], light * (0.7 + 0.35 * height));
            }
        }
    }
}

/// Three sides of paint; a car enters by the fourth.
void addParkingBay(Mesh& mesh, const Prop& bay) {
    constexpr double kPaint = 0.12;  // m
    const Outline corners = rectangleAt(Vec2(bay.at), directionOf(bay.heading), sizeOf(bay).x, sizeOf(bay).y);
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from(corners[i], bay.at.z + 0.02);
        const Vec3 to(corners[i + 1], bay.at.z + 0.02);
        const Vec3 inward(leftOf(unitOr(Vec2(to - from))) * kPaint, 0);
        mesh.addQuad(Layer::Props, {from, to, to + inward, from + inward}, colours::kLanePaint);
    }
}

/// The roof's rim: a line from far, and from near a light coping with a dark gutter inside it.
void addRoofEdges(Mesh& mesh, const Building& building) {
    const Outline& outline = building.outline;
    const double side = signedArea(outline) > 0 ? 1 : -1;
    const auto corner = [&](std::size_t i) { return outline[i % outline.size()]; };
    const auto inset = [&](std::size_t i, double metres) {
        const Vec2 before = leftOf(unitOr(corner(i) - corner(i + outline.size() - 1)));
        const Vec2 after = leftOf(unitOr(corner(i + 1) - corner(i)));
        const Vec2 mitre = (before + after) / std::max(1 + glm::dot(before, after), 0.5);
        return Vec3(corner(i) + mitre * (side * metres), building.floor + building.height);
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const auto band = [&](double from, double to, Colour colour) {
            mesh.addQuad(Layer::Parapets,
                         {inset(i, from), inset(i + 1, from), inset(i + 1, to), inset(i, to)}, colour);
        };
        mesh.addLine(Layer::RoofEdges, inset(i, 0), inset(i + 1, 0), colours::kRoofEdge);
        band(0, 0.4, withAlpha(colours::kRoofEdge, 0x58));
        band(0.4, 0.65, withAlpha(colours::kInk, 0x28));
    }
}

/// A hairline that stands for a road once it is thinner than a pixel.
void addRoadLine(Mesh& mesh, const Road& road, const RoadShape& shape) {
    const Colour colour = withAlpha(colours::kFarRoad, road.roadClass >= RoadClass::Avenue ? 0xFF : 0x90);
    const Section* from = &shape.sections.front();
    for (const Section& to : shape.sections) {
        if (to.distance - from->distance > 12 || &to == &shape.sections.back()) {
            mesh.addLine(Layer::RoadLines, from->at, to.at, colour);
            from = &to;
        }
    }
}

}  // namespace

Mesh meshOf(const Map& map, const Level& level) {
    Mesh mesh(map.ground.empty() ? map.bounds : map.ground);
    addMeshes(mesh, map);
    for (const Prop& prop : map.authored.props) {
        if (prop.kind == PropKind::ParkingBay) {
            addParkingBay(mesh, prop);
        }
    }
    for (const LevelTriangle& triangle : level.triangles) {
        mesh.beginBuilding(triangle.building);
        addTriangle(mesh, map, triangle);
    }
    for (std::int32_t building = 0; building < std::ssize(map.authored.buildings); ++building) {
        mesh.beginBuilding(building);
        addRoofEdges(mesh, map.authored.buildings[building]);
    }
    mesh.beginBuilding(-1);
    for (std::size_t road = 0; road < map.roads.size(); ++road) {
        addRoadLine(mesh, map.authored.roads[road], map.roads[road]);
    }
    addMarkings(mesh, map, level);
    return mesh;
}

double gridSpacing(const Camera& camera) {
    return roundStepBelow(camera.metresPerPixel() * 140);
}

Mesh gridFor(const Camera& camera) {
    const double spacing = gridSpacing(camera);
    const double reach = camera.metresPerPixel() * glm::length(camera.size) * (camera.perspective ? 2 : 0.5);
    const int count = static_cast<int>(reach / spacing) + 1;
    const Vec3 centre(glm::round(Vec2(camera.target) / spacing) * spacing, 0);
    Mesh mesh(Bounds{Vec2(0), Vec2(reach * 24)});
    for (int i = -count; i <= count; ++i) {
        for (const Vec3 axis : {Vec3(spacing, 0, 0), Vec3(0, spacing, 0)}) {
            const Vec3 middle = centre + Vec3(axis.y, axis.x, 0) * static_cast<double>(i);
            const Vec3 half = axis * static_cast<double>(count);
            mesh.addLine(Layer::Grid, middle - half, middle + half, colours::kGrid);
        }
    }
    return mesh;
}

}  // namespace backlot::ui
