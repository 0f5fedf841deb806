#include "core/base/polygon.h"
#include "core/base/random.h"
#include "tests/navmesh/shapes.h"

#include <gtest/gtest.h>

namespace backlot::nav::test {
namespace {

/// Square rooms, with exactly one way between any two.
class Maze {
public:
    static constexpr int kRooms = 128;
    static constexpr double kPitch = 4;  // m

    Maze() {
        Random random(1, {}, 0, "maze");
        std::vector<int> trail{0};
        depth_[0] = 1;
        while (!trail.empty()) {
            const std::vector<int> fresh = unvisitedBeside(trail.back());
            if (fresh.empty()) {
                trail.pop_back();
                continue;
            }
            const int next = fresh[random.below(fresh.size())];
            cameFrom_[next] = trail.back();
            trail.push_back(next);
            depth_[next] = static_cast<int>(trail.size());
        }
    }

    Geometry geometry() const {
        Geometry geometry;
        addFloor(geometry, {Vec2(0), Vec2(kRooms * kPitch)});
        for (int room = 0; room < kRooms * kRooms; ++room) {
            const Vec2 corner = centreOf(room) + kPitch / 2;
            if (!opens(room, room + 1)) {
                addBlock(geometry, {corner - Vec2(0.4, kPitch), corner + 0.4});
            }
            if (!opens(room, room + kRooms)) {
                addBlock(geometry, {corner - Vec2(kPitch, 0.4), corner + 0.4});
            }
        }
        return geometry;
    }

    static Vec2 centreOf(int room) {
        const std::div_t place = std::div(room, kRooms);
        return (Vec2(place.rem, place.quot) + 0.5) * kPitch;
    }
    int deepestRoom() const { return static_cast<int>(std::ranges::max_element(depth_) - depth_.begin()); }
    double depthOf(int room) const { return (depth_[room] - 1) * kPitch; }

private:
    bool opens(int a, int b) const { return b < kRooms * kRooms && (cameFrom_[a] == b || cameFrom_[b] == a); }

    std::vector<int> unvisitedBeside(int room) const {
        std::vector<int> rooms{room - 1, room + 1, room - kRooms, room + kRooms};
        std::erase_if(rooms, [&](int other) {
            return other < 0 || other >= kRooms * kRooms || depth_[other] != 0 ||
                   glm::distance(centreOf(room), centreOf(other)) > kPitch;
        });
        return rooms;
    }

    std::vector<int> depth_ = std::vector<int>(kRooms * kRooms, 0);
    std::vector<int> cameFrom_ = std::vector<int>(kRooms * kRooms, -1);
};

TEST(LongPath, ThroughAMazeOf512MetresIsComplete) {
    const Maze maze;
    const int goal = maze.deepestRoom();
    const Path path = meshOf(maze.geometry()).path({Maze::centreOf(0)}, {Maze::centreOf(goal)});
    ASSERT_EQ(path.status, PathStatus::Complete);
    EXPECT_EQ(Vec2(path.points.back()), Maze::centreOf(goal));
    EXPECT_GT(maze.depthOf(goal), 15000);
    EXPECT_LT(path.length, maze.depthOf(goal));
    EXPECT_GT(path.length, 0.65 * maze.depthOf(goal));
}

/// Turned blocks on a lattice, with streets of several metres between them.
Geometry blocks(Vec2 centre) {
    Geometry geometry;
    addFloor(geometry, {centre - 130.0, centre + 130.0});
    Random random(2, {}, 0, "blocks");
    for (int y = -3; y <= 3; ++y) {
        for (int x = -3; x <= 3; ++x) {
            const Vec2 middle = centre + Vec2(x, y) * 30.0;
            const Vec2 along = directionOf(random.between(0, 180));
            const Vec2 a = along * random.between(5, 10);
            const Vec2 b = leftOf(along) * random.between(4, 8);
            if (x * x + y * y <= 13) {
                geometry.volumes.push_back(
                    {{middle - a - b, middle + a - b, middle + a + b, middle - a + b}, 0, 5});
            }
        }
    }
    return geometry;
}

double clearanceOf(const Geometry& geometry, Vec2 from, Vec2 to) {
    double least = kInfinity;
    for (const Volume& volume : geometry.volumes) {
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec2 a = volume.outline[i];
            const Vec2 b = volume.outline[(i + 1) % 4];
            const bool crosses = cross(to - from, a - from) * cross(to - from, b - from) < 0 &&
                                 cross(b - a, from - a) * cross(b - a, to - a) < 0;
            least =
                std::min({least, crosses ? 0 : distanceToSegment(from, to, a), distanceToSegment(a, b, to)});
        }
    }
    return least;
}

/// Dijkstra over the lines of sight between the blocks' corners, half a metre out.
double shortestByCorners(const Geometry& geometry, Vec2 from, Vec2 to) {
    std::vector<std::pair<double, Vec2>> open{{0, from}, {kInfinity, to}};
    for (const Volume& volume : geometry.volumes) {
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec2 corner = volume.outline[i];
            const Vec2 out =
                unitOr(corner - volume.outline[(i + 1) % 4]) + unitOr(corner - volume.outline[(i + 3) % 4]);
            open.emplace_back(kInfinity, corner + out * 0.5);
        }
    }
    for (;;) {
        const auto best = std::ranges::min_element(open, {}, &std::pair<double, Vec2>::first);
        const auto [length, at] = *best;
        if (at == to) {
            return length;
        }
        open.erase(best);
        for (auto& [known, next] : open) {
            if (length + glm::distance(at, next) < known && clearanceOf(geometry, at, next) > 0.49) {
                known = length + glm::distance(at, next);
            }
        }
    }
}

std::pair<Vec2, Vec2> endsOf(int trip) {
    Random random(3, {}, trip, "trip");
    const double heading = random.between(0, 360);
    return {directionOf(heading) * 125.0, directionOf(heading + random.between(120, 240)) * 125.0};
}

TEST(LongPath, IsNearTheShortestAndKeepsClearOfWalls) {
    const Geometry geometry = blocks({0, 0});
    const NavMesh mesh = meshOf(geometry);
    for (int trip = 0; trip < 20; ++trip) {
        const auto [from, to] = endsOf(trip);
        const Path path = mesh.path({from}, {to});
        ASSERT_EQ(path.status, PathStatus::Complete);
        EXPECT_NEAR(path.length / shortestByCorners(geometry, from, to), 1, 0.015) << trip;
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            EXPECT_GT(clearanceOf(geometry, path.points[i - 1], path.points[i]), 0.25) << trip;
        }
    }
}

TEST(LongPath, IsTheSameWhateverWasBakedBeforeAndFarFromTheOrigin) {
    const Vec2 far(5120, -5120);
    const NavMesh lazy = meshOf(blocks({0, 0}));
    const NavMesh eager = meshOf(blocks({0, 0}));
    const NavMesh distant = meshOf(blocks(far));
    eager.bake(eager.tilesIn({Vec2(-200), Vec2(200)}), onTwoThreads);
    for (int trip = 0; trip < 6; ++trip) {
        const auto [from, to] = endsOf(trip);
        const Path path = lazy.path({from}, {to});
        EXPECT_GT(path.length, 200);
        EXPECT_EQ(path, eager.path({from}, {to}));
        EXPECT_NEAR(path.length, distant.path({from + far}, {to + far}, {.parallel = onTwoThreads}).length,
                    1e-6);
    }
}

}  // namespace
}  // namespace backlot::nav::test
