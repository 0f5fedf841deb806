#include "tests/navmesh/shapes.h"

#include <gtest/gtest.h>

namespace backlot::nav::test {
namespace {

void addYardWalls(Geometry& geometry, double half) {
    addBlock(geometry, {{-half, -half}, {half, 1 - half}});
    addBlock(geometry, {{-half, half - 1}, {half, half}});
    addBlock(geometry, {{-half, -half}, {1 - half, half}});
    addBlock(geometry, {{half - 1, -half}, {half, half}});
}

TEST(Path, IsOneStraightLineAcrossOpenGround) {
    const NavMesh mesh = meshOf(field(1000));
    for (const Vec2 goal : {Vec2(640, 0), Vec2(640, 640), Vec2(-777, 313), Vec2(5, -901), Vec2(1, 1)}) {
        const Path path = mesh.path({{0, 0}}, {goal});
        EXPECT_EQ(path.status, PathStatus::Complete);
        EXPECT_EQ(path.points, (std::vector{Vec3(0), Vec3(goal, 0)}));
        EXPECT_DOUBLE_EQ(path.length, glm::length(goal));
    }
    EXPECT_EQ(mesh.path({{3, 3}}, {{3, 3}}).status, PathStatus::Complete);
}

TEST(Path, CrossesMoreTilesThanADetourReferenceCanName) {
    const Path path = meshOf(field(40000)).path({{-39000, -38000}}, {{39000, 38500}});
    EXPECT_EQ(path.status, PathStatus::Complete);
    EXPECT_NEAR(path.length, glm::length(Vec2(78000, 76500)), 1);
}

TEST(Path, AGapAdmitsOnlyThoseWhoFit) {
    Geometry geometry = field(30);
    addBlock(geometry, {{0, -30}, {0.1, -1}});
    addBlock(geometry, {{0, 1}, {0.1, 20}});
    const auto lengthFor = [&](double radius) { return meshOf(geometry, radius).path({{-9, 0}}, {{9, 0}}); };
    EXPECT_NEAR(lengthFor(0.5).length, 18, 0.01);
    EXPECT_NEAR(lengthFor(1.5).length, 48, 2);
    EXPECT_EQ(lengthFor(1.5).status, PathStatus::Complete);
    EXPECT_EQ(lengthFor(6).status, PathStatus::Partial);
}

TEST(Path, ToAClosedYardEndsOutsideItWithoutBakingTheMap) {
    Geometry geometry = field(5000);
    addYardWalls(geometry, 10);
    const NavMesh mesh = meshOf(geometry);
    const Path in = mesh.path({{-100, 0}}, {{5, 0}});
    EXPECT_EQ(in.status, PathStatus::Partial);
    EXPECT_LT(glm::distance(in.points.back(), Vec3(10.5, 0, 0)), 0.4);
    const Path out = mesh.path({{5, 0}}, {{-100, 0}});
    EXPECT_EQ(out.status, PathStatus::Partial);
    EXPECT_LT(glm::distance(out.points.back(), Vec3(-8.5, 0, 0)), 0.4);
    EXPECT_LT(mesh.counts().baked, 200U);
}

TEST(Path, IsCompleteBesideAWallButNotInsideIt) {
    Geometry geometry = field(30);
    addBlock(geometry, {{0, 0}, {10, 10}});
    const NavMesh mesh = meshOf(geometry);
    EXPECT_EQ(mesh.path({{-9, 5}}, {{-0.1, 5}}).status, PathStatus::Complete);
    EXPECT_EQ(mesh.path({{-9, 5}}, {{0.1, 5}}).status, PathStatus::Partial);
    EXPECT_EQ(mesh.path({{-9, 5}}, {{5, 5}}).status, PathStatus::Partial);
    EXPECT_EQ(mesh.path({{-9, 5}}, {{-9, 1e6}}).status, PathStatus::Partial);
    EXPECT_EQ(mesh.path({{-9, 5}}, {{-20, 5}, 6}).status, PathStatus::Partial);
    EXPECT_EQ(mesh.path({{5, 5}}, {{-9, 5}}), Path{});
    EXPECT_EQ(mesh.path({{-90, 5}}, {{-9, 5}}), Path{});
}

TEST(Path, TakesTheLowestFloorUnlessGivenAHeight) {
    Geometry geometry = field(100);
    addRamp(geometry, {{-50, -3}, {-10, 3}}, 0, 5);
    addFloor(geometry, {{-10, -3}, {50, 3}}, 5);
    const NavMesh mesh = meshOf(geometry);
    EXPECT_EQ(mesh.path({{40, 20}}, {{40, 0}}).length, 20);
    const Path up = mesh.path({{-60, 0}}, {{40, 0}, 5});
    EXPECT_EQ(up.status, PathStatus::Complete);
    EXPECT_NEAR(up.points.back().z, 5, 1e-3);
    EXPECT_NEAR(up.length, 60 + std::hypot(40, 5), 0.1);
    EXPECT_GT(mesh.path({{40, 0}, 0}, {{40, 0}, 5}).length, 170);
}

TEST(Path, GoesRoundWhatCostsMore) {
    Geometry geometry = field(30);
    addFloor(geometry, {{-30, -4}, {30, 4}}, 0, Area::Road);
    addBlock(geometry, {{10, -4.5}, {13, 4.5}}, Area::Crossing);
    const NavMesh mesh = meshOf(geometry);
    const auto lengthAt = [&](double roadCost) {
        return mesh.path({{0, -10}}, {{0, 10}}, {.costs = {1, roadCost, 1, 1}}).length;
    };
    EXPECT_NEAR(lengthAt(1), 20, 0.01);
    EXPECT_NEAR(lengthAt(1.5), 20, 0.1);
    EXPECT_NEAR(lengthAt(10), 31.5, 1);
    EXPECT_NEAR(lengthAt(INFINITY), 31.5, 1);
}

TEST(Path, FollowsALinkOnlyTheWayThatItGoes) {
    Geometry geometry = field(50);
    addFloor(geometry, {{35, 0}, {45, 10}}, 4);
    geometry.links.push_back({{36, 5, 4}, {30, 5, 0}, false});
    const Spot roof{{40, 5}, 4};
    const Spot street{{20, 5}};
    const Path down = meshOf(geometry).path(roof, street);
    EXPECT_EQ(down.status, PathStatus::Complete);
    EXPECT_NEAR(down.length, 14 + std::hypot(6, 4), 0.01);
    EXPECT_EQ(meshOf(geometry).path(street, roof).status, PathStatus::Partial);
    geometry.links.front().bothWays = true;
    EXPECT_NEAR(meshOf(geometry).path(street, roof).length, down.length, 0.01);
}

}  // namespace
}  // namespace backlot::nav::test
