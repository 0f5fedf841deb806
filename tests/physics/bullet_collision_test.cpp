#include "tests/physics/bullet_track.h"

#include <gtest/gtest.h>

namespace backlot::test {
namespace {

constexpr Vec3f kSedanSize(4.5, 1.8, 1.45);

/// Fails on a NaN too.
void runWithin(Track& track, double seconds, float speed, double height) {
    track.run(seconds, [&] {
        for (const Body& body : track.bodies) {
            ASSERT_LT(glm::length(body.velocity), speed);
            ASSERT_LT(std::abs(stanceOf(body).position.z), height);
        }
    });
}

TEST(BulletCollision, ARestingCarIsShovedAndTheContactTellsHow) {
    Track track;
    const Body& parked = track.add("sedan", moving({0, 0}, 0, 0), {.handbrake = true});
    track.add("sedan", moving({-20, 0}, 0, 10));
    track.run(1.5);
    EXPECT_EQ(parked.velocity, Vec3f(0));
    EXPECT_TRUE(track.contacts.empty());
    track.run(0.1);
    EXPECT_NEAR(parked.speed(), 5, 0.3);
    ASSERT_FALSE(track.contacts.empty());
    const Contact& contact = track.contacts[0];
    EXPECT_EQ(std::pair(contact.first, contact.second), std::pair(idOf(0), idOf(1)));
    EXPECT_LT(glm::distance(contact.point, Vec3(-2.25, 0, 0.85)), 0.2);
    EXPECT_NEAR(contact.normal.x, 1, 0.01);
    EXPECT_NEAR(contact.impulse, 1400 * 5, 300);
}

TEST(BulletCollision, CarsMeetHeadOnAtSixtyMetresASecond) {
    Track track;
    const Body& east = track.add("sedan", moving({-20.3, 0}, 0, 60));
    const Body& west = track.add("sedan", moving({20, 0}, 180, 60));
    track.run(1, [&] { ASSERT_GT(west.position.x - east.position.x, 4.2); });
    EXPECT_LT(glm::length(east.velocity), 1);
}

TEST(BulletCollision, AKinematicBoxStopsACarAndShovesOneThatRests) {
    Track track;
    const Body& striker = track.add("sedan", moving({-10, 0}, 0, 20));
    const Body& parked = track.add("sedan", moving({0, 20}, 0, 0), {.handbrake = true});
    track.boxes = {{idOf(8), moving({0, 0}, 90, 0), kSedanSize},
                   {idOf(9), moving({-10, 20}, 0, 5), kSedanSize}};
    track.run(3);
    EXPECT_NEAR(striker.position.x, -0.9 - 2.25, 0.2);
    EXPECT_NEAR(parked.speed(), 5, 0.1);
    EXPECT_NEAR(parked.position.x, 5 + 4.5, 0.1);
    ASSERT_FALSE(track.contacts.empty());
    EXPECT_EQ(track.contacts.front().second, idOf(8));
    EXPECT_EQ(track.contacts.back().second, idOf(9));
}

TEST(BulletCollision, BoxesThatPassCloseOrOverheadTouchNothing) {
    Track track;
    const Body& car = track.add("sedan", moving({0, 0}, 0, 30));
    track.boxes = {{idOf(8), moving({30, 1.9}, 180, 30), kSedanSize}, {idOf(9), {{40, 0, 5}}, kSedanSize}};
    track.run(2);
    EXPECT_TRUE(track.contacts.empty());
    EXPECT_NEAR(car.speed(), 30, 0.001);
}

TEST(BulletCollision, ACarOnItsRoofOrSideComesToRest) {
    for (const double roll : {95, 150, 180}) {
        SCOPED_TRACE(roll);
        Track track(yard());
        Body& car = track.add("sedan", {.position = {0, 0, 1}, .velocity = {6, 0}}, {.throttle = 1});
        const Vec2f left(directionOf(roll));
        car.axes = {Vec3f(1, 0, 0), Vec3f(0, left), Vec3f(0, leftOf(left))};
        track.run(5);
        EXPECT_LT(car.axes[2].z, 0.1);
        EXPECT_EQ(car.velocity, Vec3f(0));
        EXPECT_EQ(car.spin, Vec3f(0));
        EXPECT_NEAR(stanceOf(car).position.z, 0, 0.03);
    }
}

TEST(BulletCollision, AnOverturnedCarComesToRestAcrossAKerb) {
    const Triangles level = yard();
    for (const double y : {23.5, 24.2, 24.8, 26.0, 27.0}) {
        Track track(level);
        Body& car = track.add("sedan", moving({0, y}, 60, 0));
        car.axes = {car.axes[0], -car.axes[1], -car.axes[2]};
        track.run(3);
        EXPECT_EQ(car.velocity, Vec3f(0)) << y;
    }
}

TEST(BulletCollision, CarsThatStartOverlappingPartGently) {
    for (const Stance& stance : {moving({0, 0}, 0, 0), moving({1, 0.3}, 10, 0), moving({0.2, 0}, 90, 0)}) {
        for (const char* type : {"sedan", "bus", "semi"}) {
            SCOPED_TRACE(std::string(type) + " at " + std::to_string(stance.position.x));
            Track track;
            const Body& car = track.add("sedan", {}, {.handbrake = true});
            const Body& other = track.add(type, stance, {.handbrake = true});
            runWithin(track, 6, 1, 0.1);
            EXPECT_GT(glm::distance(Vec2(car.position), Vec2(other.position)), 1.75);
            EXPECT_EQ(car.velocity, Vec3f(0));
        }
    }
}

TEST(BulletCollision, ACarThatStartsInAWallComesOutGently) {
    const Triangles level = yard();
    for (const double x : {79.5, 80.5}) {
        for (const double heading : {0, 40, 90}) {
            SCOPED_TRACE(std::to_string(x) + " at " + std::to_string(heading));
            Track track(level);
            const Body& car = track.add("sedan", moving({x, 0}, heading, 0), {.handbrake = true});
            runWithin(track, 5, 1, 0.1);
            const double reach = std::abs(car.axes[0].x) * 2.25 + std::abs(car.axes[1].x) * 0.9;
            EXPECT_NEAR(car.position.x + reach, 80, 0.05);
        }
    }
}

TEST(BulletCollision, ABusThatStartsDeepInAWallComesStraightOut) {
    Track track(yard());
    const Body& bus = track.add("bus", moving({78, 0}, 20, 0), {.handbrake = true});
    runWithin(track, 5, 1, 0.1);
    EXPECT_LT(bus.position.x, 74.5);
    EXPECT_NEAR(bus.position.y, 0, 0.5);
}

std::vector<Handling> extremeHandlings() {
    std::vector<Handling> all;
    for (const float mass : {1e-6F, 1e9F}) {
        for (const float traction : {0, 10}) {
            for (const float brakeForce : {0, 10}) {
                all.push_back({mass, traction, brakeForce, 0});
                all.push_back({mass, traction, brakeForce, 90});
            }
        }
    }
    return all;
}

TEST(BulletCollision, NoValidHandlingGivesANaNOrALaunch) {
    Track track(yard());
    for (const Handling& handling : extremeHandlings()) {
        for (const char* type : {"sedan", "semi"}) {
            for (const double carAt : {0, 74, 77}) {  // Out of the way, loose, and against the wall.
                SCOPED_TRACE(testing::Message()
                             << type << " of " << handling.mass << " kg, " << handling.traction << ", "
                             << handling.lock << ", car at " << carAt);
                track.bodies.clear();
                track.add("sedan", moving({carAt, 0.3}, 0, 0));
                Body& car =
                    track.add(type, moving({64, 0}, 0, 20), {.steer = 0.1F, .throttle = 1, .brake = 0.1F});
                car.handling = handling;
                runWithin(track, 2, 32, 1.5);
                EXPECT_LT(track.bodies[0].position.x, 80);
                EXPECT_LT(car.position.x, 80);
            }
        }
    }
}

}  // namespace
}  // namespace backlot::test
