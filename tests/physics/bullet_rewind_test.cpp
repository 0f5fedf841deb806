#include "core/base/random.h"
#include "core/schema/tables.h"
#include "tests/physics/bullet_track.h"

#include <gtest/gtest.h>

#include <numeric>
#include <thread>

namespace backlot::test {
namespace {

using Bodies = std::vector<Body>;

/// A semi and 20 cars in a ring, which all drive at its middle across the kerbs.
Bodies pileUp() {
    Bodies bodies;
    for (int i = 0; i < 21; ++i) {
        const double bearing = 15 + 360.0 / 21 * i;
        const Stance stance = moving(Vec2(0, 30) + directionOf(bearing) * 25.0, bearing + 180, 0);
        bodies[addVehicle(bodies, typeNamed(i == 0 ? "semi" : "sedan"), stance)].controls.throttle = 1;
    }
    return bodies;
}

Hash hashOf(Bodies bodies) {
    Tables tables;
    tables.add("bodies", bodies);
    return hashTables(tables);
}

/// Steers at random, drives a box through it all, and brings in one more car halfway.
std::vector<Contact> play(BulletPhysics& physics, Bodies& bodies, Frame frame, const Workers& workers) {
    if (frame == 110) {
        bodies[addVehicle(bodies, typeNamed("van"), moving({0, 0}, 90, 0))].controls.throttle = 1;
    }
    for (Body& body : bodies) {
        body.controls.steer = static_cast<float>(Random(1, body.id, frame / 10, "steer").between(-0.1, 0.1));
    }
    const KinematicBox box{idOf(99), moving({-45 + 5 * secondsOf(frame), 28}, 0, 5), {4.5, 1.8, 1.45}};
    return physics.step(bodies, {&box, 1}, workers);
}

TEST(BulletRewind, IsExactFromAnyFrameInTwoWorldsAtOnce) {
    constexpr Frame kFrames = 240;
    constexpr Frame kReplayed = 3;
    const Triangles level = yard();
    std::vector<Bodies> states{pileUp()};
    std::vector<std::vector<Contact>> contacts;
    BulletPhysics first(level);
    const Workers one(1);
    for (Frame frame = 0; frame < kFrames; ++frame) {
        Bodies bodies = states.back();
        contacts.push_back(play(first, bodies, frame, one));
        states.push_back(bodies);
    }
    EXPECT_GT(std::ranges::count_if(contacts, [](const auto& list) { return list.size() >= 10; }), 100);
    EXPECT_GT(glm::distance(states.front()[1].position, states.back()[1].position), 10);
    EXPECT_LT(hitchGap(states.back()[0], states.back()[1]), 0.05);
    for (const std::vector<Contact>& list : contacts) {
        const auto pair = [](const Contact& contact) { return std::pair(contact.first, contact.second); };
        EXPECT_EQ(std::ranges::adjacent_find(list, std::greater_equal(), pair), list.end());
    }

    // Every frame is a start, in scrambled order; and one replay runs from the first frame to the last.
    const auto rewind = [&](BulletPhysics& physics, Frame stride) {
        ASSERT_EQ(std::gcd(stride, kFrames), 1);
        const Workers workers(1);
        for (Frame i = 0; i < kFrames; ++i) {
            const Frame start = i * stride % kFrames;
            const Frame end = start == 0 ? kFrames : std::min(kFrames, start + kReplayed);
            Bodies bodies = states[start];
            for (Frame frame = start; frame < end; ++frame) {
                ASSERT_TRUE(play(physics, bodies, frame, workers) == contacts[frame])
                    << start << " to " << frame;
                ASSERT_EQ(hashOf(bodies), hashOf(states[frame + 1])) << start << " to " << frame;
            }
        }
    };
    const std::jthread other([&] {
        BulletPhysics second(level);
        rewind(second, 77);
    });
    rewind(first, kFrames - 1);
}

// Outside the Bullet suites, since ThreadSanitizer cannot see the locks inside an uninstrumented TBB.
TEST(ParallelBullet, GivesTheSameOnAnyNumberOfThreads) {
    const Triangles level = yard();
    const auto outcome = [&](int threads) {
        Bodies bodies;
        for (int row = 0; row < 10; ++row) {
            for (int column = 0; column < 10; ++column) {
                const Stance stance =
                    moving({-60 + 14 * column, -30 + 14 * row}, 77.0 * (row * 10 + column), 12);
                addVehicle(bodies, typeNamed("sedan"), stance);
            }
        }
        BulletPhysics physics(level);
        const Workers workers(threads);
        std::vector<Contact> contacts;
        for (Frame frame = 0; frame < 60; ++frame) {
            std::ranges::copy(play(physics, bodies, frame, workers), std::back_inserter(contacts));
        }
        EXPECT_GT(contacts.size(), 50);
        return std::pair(hashOf(bodies), contacts);
    };
    EXPECT_TRUE(outcome(1) == outcome(4));
}

}  // namespace
}  // namespace backlot::test
