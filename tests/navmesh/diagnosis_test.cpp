#include "navmesh/diagnosis.h"
#include "navmesh/stages.h"

#include <gmock/gmock.h>

namespace backlot::nav {
namespace {

void addSlab(Geometry& geometry, Vec2 min, Vec2 max, double west, double east) {
    const Vec3 a(min, west);
    const Vec3 b(max.x, min.y, east);
    const Vec3 c(max, east);
    const Vec3 d(min.x, max.y, west);
    geometry.triangles.insert(geometry.triangles.end(), {{{a, b, c}}, {{a, c, d}}});
}

void addBlock(Geometry& geometry, Vec2 min, Vec2 max) {
    geometry.volumes.push_back({{min, {max.x, min.y}, max, {min.x, max.y}}, 0, 3});
}

/// A floor with one of each kind of trouble on it, or beside it.
std::shared_ptr<const GeometryIndex> obstacleCourse() {
    Geometry geometry;
    addSlab(geometry, {0, 0}, {20, 30}, 0, 0);
    addSlab(geometry, {20, 0}, {24, 4}, 0, 4 * std::sqrt(3.0));
    addSlab(geometry, {2, 2}, {8, 8}, 1.2, 1.2);
    addBlock(geometry, {2, 15}, {8, 15.3});
    addBlock(geometry, {8.5, 15}, {14, 15.3});
    addSlab(geometry, {25, 10}, {27, 12}, 0, 0);
    addSlab(geometry, {24, 20}, {30, 26}, 0, 0);
    addSlab(geometry, {30, 13}, {24, 18}, 0, 0);
    return indexGeometry(geometry);
}

TEST(Diagnosis, NamesTheStageAndTheNumbers) {
    struct Expected {
        Spot spot;
        Verdict verdict;
        double measured = 0;
        double limit = 0;
        double within = 0.01;
    };
    const Expected cases[] = {
        {{{15, 25}}, Verdict::Walkable},
        {{{22, 15}}, Verdict::NoSurface},
        {{{27, 16}}, Verdict::FacesDown},
        {{{22, 2}}, Verdict::TooSteep, 60, 45},
        {{{5, 5}}, Verdict::TooLow, 1.2, 1.8},
        {{{5, 15.15}}, Verdict::Blocked},
        {{{8.25, 15.15}}, Verdict::TooNarrow, 0.5, 0.6},
        {{{5, 15.5}}, Verdict::NearWall, 0.2, 0.45},
        {{{19.75, 25}}, Verdict::NearEdge, 0.25, 0.45, 0.16},
        {{{26, 11}}, Verdict::SmallRegion, 1.2, 2, 0.4},
        {{{27, 23}}, Verdict::CutOff, 26, 0, 3},
    };
    const NavMesh mesh(obstacleCourse(), walkerProfile(0.3));
    for (const Expected& one : cases) {
        const Diagnosis found = mesh.diagnose(one.spot);
        EXPECT_EQ(keyOf(found.verdict), keyOf(one.verdict));
        EXPECT_NEAR(found.measured, one.measured, one.within) << keyOf(one.verdict);
        EXPECT_NEAR(found.limit, one.limit, 0.01) << keyOf(one.verdict);
    }
    EXPECT_THAT(textOf(mesh.diagnose({{8.25, 15.15}})),
                testing::HasSubstr("opening 0.5 m, agent needs 0.6 m"));
}

TEST(Diagnosis, BlamesTheCellsWhereTheAgentWouldFitAndItsAdviceWorks) {
    Settings settings = walkerProfile(0.15);
    EXPECT_EQ(NavMesh(obstacleCourse(), settings).diagnose({{8.25, 15.15}}).verdict, Verdict::TooCoarse);
    settings.cellSize = 0.05;
    EXPECT_EQ(NavMesh(obstacleCourse(), settings).diagnose({{8.25, 15.15}}).verdict, Verdict::Walkable);
}

TEST(Stages, TheVoxelsThatAreKeptAreTheGroundOfThePolygons) {
    const NavMesh mesh(obstacleCourse(), walkerProfile(0.3));
    const Stages stages = mesh.stages({0, 0});
    double area = 0;
    for (const auto& [corners, kind] : mesh.tile({0, 0}).triangles) {
        const Vec3 a = corners[1] - corners[0];
        const Vec3 b = corners[2] - corners[0];
        area += (a.x * b.y - a.y * b.x) / 2;
    }
    const auto kept = static_cast<double>(std::ranges::count(stages.voxels, Fate::Kept, &Voxel::fate));
    EXPECT_NEAR(kept * stages.cellSize * stages.cellSize / area, 1, 0.02);
    for (const Voxel& voxel : stages.voxels) {
        ASSERT_EQ(voxel.fate == Fate::Kept,
                  std::ranges::count(stages.contours, voxel.region, &Contour::region) > 0);
    }
}

}  // namespace
}  // namespace backlot::nav
