#include "tests/bench/physics/plain_bullet.h"

#include "core/base/frame.h"
#include "core/physics/bullet/bullet_maths.h"
#include "core/physics/bullet/bullet_physics.h"

#include <btBulletDynamicsCommon.h>

#include <deque>

namespace backlot::bench {
namespace {

btVector3 inertiaOf(const btBoxShape& shape, float mass) {
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    return inertia;
}

struct StockCar {
    StockCar(const Body& body, btVehicleRaycaster& rays)
        : lock(btRadians(body.handling.lock)), shape(toBullet(body.hull.size / 2.0F)),
          rigid(body.handling.mass, nullptr, &shape, inertiaOf(shape, body.handling.mass)),
          vehicle({}, &rigid, &rays) {
        const btMatrix3x3 rows(toBullet(body.axes[0]), toBullet(body.axes[1]), toBullet(body.axes[2]));
        rigid.setCenterOfMassTransform(btTransform(rows.transpose(), toBullet(body.position)));
        rigid.setLinearVelocity(toBullet(body.velocity));
        rigid.setActivationState(DISABLE_DEACTIVATION);
        vehicle.setCoordinateSystem(1, 2, 0);

        constexpr float kRadius = 0.33F;  // m
        constexpr float kSpring = 0.3F;   // m
        btRaycastVehicle::btVehicleTuning tuning;
        tuning.m_suspensionStiffness = 35;
        tuning.m_suspensionCompression = 2.4F;
        tuning.m_suspensionDamping = 3;
        tuning.m_frictionSlip = 1.1F;
        const float sag = kGravity / (4 * tuning.m_suspensionStiffness);
        const float mount = kRadius + kSpring - sag - kGroundClearance - body.hull.size.z / 2;
        for (const bool front : {true, false}) {
            for (const float left : {0.45F, -0.45F}) {
                vehicle.addWheel(
                    {front ? body.hull.frontAxle : body.hull.rearAxle, left * body.hull.size.y, mount},
                    {0, 0, -1}, {0, -1, 0}, kSpring, kRadius, tuning, front);
            }
        }
    }

    float lock;  // radians
    btBoxShape shape;
    btRigidBody rigid;
    btRaycastVehicle vehicle;
};

class StockWorld {
public:
    StockWorld(std::span<const LevelTriangle> level, std::span<const Body> cars) {
        for (const LevelTriangle& triangle : level) {
            const auto& [a, b, c] = triangle.corners;
            mesh_.addTriangle(toBullet(a), toBullet(b), toBullet(c));
        }
        shape_ = std::make_unique<btBvhTriangleMeshShape>(&mesh_, true);
        level_.setCollisionShape(shape_.get());
        world_.setGravity({0, 0, -kGravity});
        world_.addRigidBody(&level_);
        for (const Body& body : cars) {
            StockCar& car = cars_.emplace_back(body, rays_);
            world_.addRigidBody(&car.rigid);
            world_.addAction(&car.vehicle);
        }
    }

    float step(float steer) {
        float speeds = 0;
        for (StockCar& car : cars_) {
            car.vehicle.setSteeringValue(steer * car.lock, 0);
            car.vehicle.setSteeringValue(steer * car.lock, 1);
            speeds += car.rigid.getLinearVelocity().length();
        }
        for (int i = 0; i < kSubSteps; ++i) {
            world_.stepSimulation(static_cast<btScalar>(kFrameSeconds / kSubSteps), 0);
        }
        return speeds / static_cast<float>(cars_.size());
    }

private:
    // The world is destroyed before all that it points to.
    btTriangleMesh mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
    btRigidBody level_{0, nullptr, nullptr};
    std::deque<StockCar> cars_;
    btDefaultCollisionConfiguration algorithms_;
    btCollisionDispatcher dispatcher_{&algorithms_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &algorithms_};
    btDefaultVehicleRaycaster rays_{&world_};
};

}  // namespace

std::function<float(float)> plainBullet(std::span<const LevelTriangle> level, std::span<const Body> cars) {
    return [world = std::make_shared<StockWorld>(level, cars)](float steer) { return world->step(steer); };
}

}  // namespace backlot::bench
