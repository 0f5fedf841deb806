#include "core/physics/preview.h"
#include "tests/physics/bullet_trials.h"

#include <gtest/gtest.h>

namespace backlot::test {
namespace {

class BulletType : public testing::TestWithParam<std::string> {
protected:
    static const VehicleType& type() { return typeNamed(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Bullet, BulletType, testing::ValuesIn(drivenTypeNames()),
                         [](const auto& info) { return info.param; });

void expectSeamless(const Departure& departure) {
    EXPECT_LT(departure.distance, 0.02);
    EXPECT_LT(departure.speed, 0.1);
    EXPECT_LT(departure.angle, 0.3);
}

TEST_P(BulletType, KeepsPaceWithThePreview) {
    Track track;
    Body& car = track.add(GetParam(), moving({0, 0}, 30, 0));
    Preview preview;
    for (const Controls& controls : {Controls{.throttle = 1},
                                     {.throttle = 0.3F},
                                     {},
                                     {.brake = 0.1F},
                                     {.throttle = 1, .brake = 0.2F},
                                     {.brake = 1},
                                     {.brake = 1},
                                     {.throttle = 0.5F, .reverse = true}}) {
        car.controls = controls;
        track.run(2, [&] {
            advancePreview(preview, controls, car.handling, kFrameSeconds);
            ASSERT_NEAR(car.speed(), controls.reverse ? -preview.speed : preview.speed, 0.02);
            ASSERT_NEAR(stanceOf(car).slope, 0, 0.002);
        });
    }
    EXPECT_TRUE(track.contacts.empty());
}

TEST_P(BulletType, StopsUnderFullThrottleAndFullBrake) {
    Track track;
    const Body& car = track.add(GetParam(), moving({0, 0}, 0, 10), {.throttle = 1, .brake = 1});
    track.run(6);
    EXPECT_EQ(car.velocity, Vec3f(0));
}

TEST_P(BulletType, FollowsBicycleGeometry) {
    for (const float speed : {7.0F, 12.0F, 25.0F}) {
        EXPECT_LT(turningError(GetParam(), speed), 0.05) << speed;
    }
}

TEST_P(BulletType, NeitherRollsOverNorSpinsAtFullLock) {
    Track track;
    Body& car = track.add(GetParam(), moving({0, 0}, 0, 25));
    for (const float steer : {1.0F, -1.0F, 1.0F}) {
        car.controls.steer = steer;
        track.run(1, [&] {
            ASSERT_GT(car.speed(), 0.8 * glm::length(car.velocity));
            for (const Body& body : track.bodies) {
                ASSERT_GT(body.axes[2].z, std::cos(toRadians(3)));
            }
        });
        EXPECT_LT(car.wheels[0].grip, 0.9);
    }
}

TEST_P(BulletType, GoesOnFromAFreshBodyWithNoJolt) {
    for (const float speed : {7.0F, 12.0F, 25.0F}) {
        SCOPED_TRACE(speed);
        expectSeamless(departureInTurn(GetParam(), speed));
    }
    for (const float speed : {0.0F, 20.0F}) {
        Track flat;
        flat.add(GetParam(), moving({0, 0}, 77, speed));
        expectSeamless(departureOf(flat));

        Track hill(hillside());
        Stance stance = moving({0, 0}, 0, speed);
        stance.slope = 0.1F;
        const float climb = 9.81F * std::sin(std::atan(stance.slope));
        hill.add(GetParam(), stance, {.throttle = climb / (kFullThrottle * type().handling.traction)});
        expectSeamless(departureOf(hill));
    }
}

TEST_P(BulletType, GivesBackTheStanceThatItWasMadeFrom) {
    const Stance given{{49'000.25, -31'000.5, 12}, {0.6F, -0.8F}, -0.15F, {7, -9}, 0.3F};
    const Stance got = stanceOf(bodyOf(idOf(0), type(), given));
    EXPECT_LT(glm::distance(got.position, given.position), 1e-6);
    EXPECT_LT(glm::distance(got.forward, given.forward), 1e-6);
    EXPECT_NEAR(got.slope, given.slope, 1e-6);
    EXPECT_EQ(got.velocity, given.velocity);
    EXPECT_EQ(got.yawRate, given.yawRate);
}

TEST_P(BulletType, ComesExactlyToRestAndDrivesOffAgain) {
    for (const Controls& controls : {Controls{.brake = 0.5F}, {.throttle = 1, .handbrake = true}}) {
        Track track;
        Body& car = track.add(GetParam(), moving({0, 0}, 20, 8), controls);
        track.run(4);
        const Vec3 stopped = car.position;
        track.run(1, [&] { ASSERT_EQ(car.velocity, Vec3f(0)); });
        EXPECT_EQ(car.position, stopped);

        car.controls = {.throttle = 0.01F};
        track.run(2);
        EXPECT_NEAR(car.speed(), 0.1 * car.handling.traction, 0.005);
    }
}

TEST_P(BulletType, StaysParkedOnASlope) {
    for (const double heading : {0, 45, 90, 180}) {
        EXPECT_LT(slopeDrift(GetParam(), heading, {.handbrake = true}), 0.02) << heading;
        EXPECT_LT(slopeDrift(GetParam(), heading, {.brake = 0.5F}), 0.02) << heading;
    }
}

TEST(BulletDriving, RollsDownASlopeOnceReleased) {
    Track track(hillside());
    Body& car = track.add("sedan", {.slope = 0.1F}, {.handbrake = true});
    track.run(1);
    car.controls = {};
    track.run(2);
    EXPECT_NEAR(car.speed(), -1.95, 0.05);
}

TEST(BulletDriving, ASedanBrakesWithinTheHighwayCodesDistances) {
    EXPECT_LT(brakingDistance(30 * kMilePerHour), 14);
    EXPECT_LT(brakingDistance(50 * kMilePerHour), 38);
    EXPECT_LT(brakingDistance(70 * kMilePerHour), 75);
}

TEST(BulletDriving, TheHandbrakeLocksTheRearWheelsAndSwingsTheTail) {
    Track track;
    Body& car = track.add("sedan", moving({0, 0}, 0, 20), {.steer = 0.05F});
    track.run(0.5);
    EXPECT_EQ(car.wheels[2].grip, 1);
    const std::array<Wheel, 4> before = car.wheels;
    car.controls = {.steer = 0.5F, .handbrake = true};
    track.run(1);
    EXPECT_GT(toDegrees(angleBetween(Vec2(car.velocity), Vec2(car.axes[0]))), 45);
    EXPECT_LT(car.wheels[2].grip, 0.5);
    EXPECT_EQ(car.wheels[2].angle, before[2].angle);
    EXPECT_NE(car.wheels[0].angle, before[0].angle);
}

TEST(BulletDriving, NoLaunchExceedsTheGrip) {
    Track track(yard());
    for (int pose = 0; pose < 100; ++pose) {
        track.bodies.clear();
        Stance stance = moving({-128 + pose / 4, -128}, 37.0 * pose, 0);
        if (pose % 2 == 0) {
            stance.forward = std::array{Vec2f(1, 0), Vec2f(0, 1), Vec2f(-1, 0), Vec2f(0, -1)}[pose / 2 % 4];
        }
        Body& car = track.add("sedan", stance, {.steer = static_cast<float>(pose % 3 - 1), .throttle = 1});
        car.handling.traction = 10;
        Vec3f before(0);
        track.run(1, [&] {
            ASSERT_LE(glm::distance(car.velocity, before) / kFrameSeconds, kTyreGrip) << pose;
            before = car.velocity;
        });
        EXPECT_GT(glm::length(car.velocity), 7);
        EXPECT_LT(car.wheels[3].grip, 1);
    }
}

TEST(BulletTrailer, StaysOnItsHitchAndOffItsFrontWheels) {
    Track track;
    const Body& tractor = track.add("semi", moving({0, 0}, 0, 6), {.steer = 0.3F});
    const Body& trailer = track.bodies[1];
    track.run(60, [&] { ASSERT_LT(hitchGap(tractor, trailer), 0.01); });
    EXPECT_TRUE(track.contacts.empty());
    EXPECT_FALSE(trailer.wheels[0].onGround || trailer.wheels[1].onGround);
    EXPECT_TRUE(trailer.wheels[2].onGround && trailer.wheels[3].onGround);
    EXPECT_NEAR(trailer.spin.z, tractor.spin.z, 0.005);
    EXPECT_NEAR(tractor.speed(), 6, 0.4);
}

TEST(BulletTrailer, FoldsNoFurtherThanARightAngle) {
    for (const float steer : {-1.0F, 1.0F}) {
        Track track;
        const Body& tractor =
            track.add("semi", moving({0, 0}, 0, 0), {.steer = steer, .throttle = 0.5F, .reverse = true});
        double most = 0;
        track.run(12, [&] {
            const double fold = angleBetween(Vec2(tractor.axes[0]), Vec2(track.bodies[1].axes[0]));
            most = std::max(most, std::abs(toDegrees(fold)));
        });
        EXPECT_NEAR(most, 90, 2);
        EXPECT_LT(hitchGap(tractor, track.bodies[1]), 0.02);
    }
}

TEST(BulletTrailer, StandsAloneWithoutItsTractor) {
    Track track;
    track.add("semi", {});
    track.bodies.erase(track.bodies.begin());
    track.run(2);
    EXPECT_NEAR(stanceOf(track.bodies[0]).slope, 0, 0.001);
}

}  // namespace
}  // namespace backlot::test
