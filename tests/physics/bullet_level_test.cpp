#include "tests/physics/bullet_track.h"

#include <gtest/gtest.h>

namespace backlot::test {
namespace {

constexpr std::array kLongAndShort{"sedan", "bus", "semi"};

/// Drives east at a speed as far as `x`, and fails if any hull touches anything.
void cruiseTo(Track& track, float speed, double x) {
    Body& car = track.bodies.front();
    track.run((x - car.position.x) / speed, [&] {
        const float wanted = 6 * (speed - car.speed()) + 9.81F * car.axes[0].z;
        car.controls = {.throttle = wanted / (5 * car.handling.traction), .brake = -wanted / 6};
        ASSERT_GT(car.speed(), 0.85 * speed);
    });
    EXPECT_TRUE(track.contacts.empty());
    EXPECT_NEAR(car.position.x, x, 8);
}

TEST(BulletLevel, NoHullSnagsOnTheFootOrCrestOfARamp) {
    for (const char* type : kLongAndShort) {
        for (const float speed : {3.0F, 14.0F}) {
            SCOPED_TRACE(std::string(type) + " at " + std::to_string(speed));
            Track track(profile({{-50, 0}, {20, 0}, {60, 6}, {90, 6}, {130, 0}, {250, 0}}));
            const Body& car = track.add(type, moving({0, 0}, 0, speed));
            cruiseTo(track, speed, 180);
            EXPECT_NEAR(stanceOf(car).position.z, 0, 0.01);
        }
    }
}

TEST(BulletLevel, VehiclesCrossABridgeAndPassThroughATunnel) {
    for (const double height : {6, -6}) {
        AuthoredMap map;
        map.nodes = {{"a", {-60, 0, 0}},      {"b", {20, 0, 0}},  {"c", {80, 0, height}},
                     {"d", {140, 0, height}}, {"e", {200, 0, 0}}, {"f", {300, 0, 0}}};
        map.roads = {
            {"ab", "a", "b"}, {"bc", "b", "c"}, {"cd", "c", "d"}, {"de", "d", "e"}, {"ef", "e", "f"}};
        const Triangles level = levelOf(map);
        for (const char* type : kLongAndShort) {
            SCOPED_TRACE(std::string(type) + " at " + std::to_string(height));
            Track track(level);
            const Body& car = track.add(type, moving({0, -1.75}, 0, 12));
            cruiseTo(track, 12, 115);
            EXPECT_NEAR(stanceOf(car).position.z, height, 0.02);
            cruiseTo(track, 12, 250);
            EXPECT_NEAR(car.position.y, -1.75, 0.3);
        }
    }
}

TEST(BulletLevel, WheelsStepOverKerbs) {
    const Triangles level = yard();
    for (const char* type : kLongAndShort) {
        for (const double heading : {20, 90}) {
            for (const float speed : {2.0F, 20.0F}) {
                SCOPED_TRACE(std::string(type) + " at " + std::to_string(speed));
                Track track(level);
                const Body& car = track.add(type, moving({-40, 18}, heading, speed), {.throttle = 0.02F});
                double highest = 0;
                track.run(80 / speed, [&] { highest = std::max(highest, stanceOf(car).position.z); });
                EXPECT_TRUE(track.contacts.empty());
                EXPECT_NEAR(highest, 0.1, 0.06);
                EXPECT_GT(car.speed(), 0.95 * speed);
                EXPECT_NEAR(headingOf(Vec2(car.axes[0])), heading, 3);
            }
        }
    }
}

TEST(BulletLevel, AThinWallStopsEverythingAtSixtyMetresASecond) {
    AuthoredMap map{.ground = Bounds{Vec2(-300), Vec2(300)}};
    map.buildings = {{"wall", {{20, -280}, {20.2, -280}, {20.2, 280}, {20, 280}}}};
    const Triangles level = levelOf(map);
    for (const char* type : kLongAndShort) {
        for (const double heading : {0, 30, 60}) {
            SCOPED_TRACE(std::string(type) + " at " + std::to_string(heading));
            Track track(level);
            track.add(type, moving({0, 0}, heading, 60));
            track.run(2, [&] {
                for (const Body& body : track.bodies) {
                    ASSERT_LT(body.position.x, 20 - 0.7);
                    ASSERT_LT(body.position.z, 5);
                }
            });
            ASSERT_FALSE(track.contacts.empty());
            EXPECT_EQ(track.contacts[0].second, EntityId());
            EXPECT_NEAR(track.contacts[0].point.x, 20, 0.01);
            EXPECT_NEAR(track.contacts[0].normal.x, -1, 0.01);
        }
    }
}

TEST(BulletLevel, TheSeamsOfATerraceDoNotSlowACarThatScrapesAlongIt) {
    const auto speedAfterScraping = [](int frontage) {
        AuthoredMap map{.ground = Bounds{Vec2(-300), Vec2(300)}};
        for (int x = 0; x < 200; x += frontage) {
            map.buildings.push_back(
                {std::to_string(x), {{x, 2}, {x + frontage, 2}, {x + frontage, 9}, {x, 9}}});
        }
        Track track(levelOf(map));
        const Body& car = track.add("sedan", moving({5, 0}, 4, 20), {.steer = 0.005F});
        track.run(6);
        EXPECT_GT(track.contacts.size(), 30);
        EXPECT_GT(car.position.x, 90);
        return car.speed();
    };
    EXPECT_NEAR(speedAfterScraping(5), speedAfterScraping(200), 0.3);
}

TEST(BulletLevel, ABusDoesNotVaultAParapet) {
    AuthoredMap map{.ground = Bounds{Vec2(-300), Vec2(300)}};
    map.buildings = {{"parapet", {{20, -50}, {20.25, -50}, {20.25, 50}, {20, 50}}, 0, 1}};
    Track track(levelOf(map));
    const Body& bus = track.add("bus", moving({0, 0}, 0, 30));
    track.run(2);
    EXPECT_NEAR(bus.position.x, 20 - 6, 0.2);
}

TEST(BulletLevel, ThePlaneGoesOnBeyondTheGround) {
    Track track(yard());
    const Body& car = track.add("sedan", moving({280, 270}, 45, 30));
    track.run(4, [&] { ASSERT_NEAR(car.position.z, 0.85, 0.001); });
    EXPECT_GT(car.position.y, 350);
}

TEST(BulletLevel, AnEndlessFallStaysFinite) {
    Track track(yard());
    const Body& car = track.add("sedan", {.position = {0, 0, -20}});
    track.run(30);
    EXPECT_LT(glm::length(car.velocity), 200);
}

TEST(BulletLevel, FarFromTheOriginIsTheSameAsNearIt) {
    const auto drive = [](Vec2 offset) {
        Track track(yard(offset));
        const Body& car = track.add("sedan", moving(offset, 40, 0), {.steer = 0.02F, .throttle = 0.5F});
        track.run(7);
        return car.position - Vec3(offset, 0);
    };
    EXPECT_LT(glm::distance(drive({0, 0}), drive({50'000, -50'000})), 0.001);
}

TEST(BulletLevel, TilesThatWereDroppedComeBackTheSame) {
    Track track(yard());
    const auto crossKerb = [&] {
        track.bodies.clear();
        const Body& car = track.add("sedan", moving({0, 18}, 60, 10));
        track.run(1);
        return car.position;
    };
    const Vec3 first = crossKerb();
    for (int i = 0; i < 1500; ++i) {
        track.bodies = {bodyOf(idOf(0), typeNamed("sedan"), moving({1000 + 64 * i, 0}, 0, 1))};
        track.step();
    }
    EXPECT_EQ(crossKerb(), first);
}

TEST(BulletLevel, TheStanceIsOnTheSurfaceWhileTheSpringsWork) {
    Track track;
    const Body& car = track.add("sedan", {.position = {0, 0, 0.5}});
    track.step();
    EXPECT_NEAR(stanceOf(car).position.z, 0.5, 0.01);
    EXPECT_FALSE(car.wheels[0].onGround);
    track.run(0.4);
    double lowest = kInfinity;
    track.run(2, [&] {
        lowest = std::min(lowest, car.position.z);
        ASSERT_NEAR(stanceOf(car).position.z, 0, 0.01);
    });
    EXPECT_LT(lowest, 0.85 - 0.03);
}

}  // namespace
}  // namespace backlot::test
