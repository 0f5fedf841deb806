#include "core/physics/bullet/car.h"

namespace backlot {
namespace {

// Mass decides only who shoves whom, and an iterative solver in floats fails at wider ratios than these.
constexpr float kLightest = 200;      // kg
constexpr float kHeaviest = 100'000;  // kg
constexpr float kWidestTowingRatio = 4;

/// Adds to the axles' loads a mass at a place along the hull.
void bear(Weights& weights, const Hull& hull, float mass, float along) {
    const float frontShare = (along - hull.rearAxle) / std::max(hull.frontAxle - hull.rearAxle, 0.1F);
    const float onFront = mass * std::clamp(frontShare, 0.02F, 0.98F);
    weights.front = weights.front.value_or(0) + onFront;
    weights.rear += mass - onFront;
}

Weights weightsOf(const Hull& hull, float mass) {
    Weights weights{mass};
    bear(weights, hull, mass, 0);
    return weights;
}

}  // namespace

std::pair<Weights, Weights> weightsOf(const Body& lead, const Body* trailer) {
    Weights own = weightsOf(lead.hull, std::clamp(lead.handling.mass, kLightest, kHeaviest));
    if (trailer == nullptr) {
        return {own, {}};
    }
    Weights towed = weightsOf(trailer->hull, std::clamp(trailer->handling.mass, own.mass / kWidestTowingRatio,
                                                        own.mass * kWidestTowingRatio));
    bear(own, lead.hull, *towed.front, lead.hull.towPoint);
    towed.front.reset();
    return {own, towed};
}

Car::Car(const Body& body, const Pedals& pedals, const Weights& weights, Vec3 origin, Solver& solver)
    : chassis(body, weights.mass, origin), pedals_(pedals), rear_(body, Axle::End::Rear, weights.rear),
      tyres_(chassis.rigid, solver.ground()) {
    if (weights.front) {
        front_.emplace(body, Axle::End::Front, *weights.front);
    }
}

void Car::addTo(Solver& solver, float seconds) {
    const auto forAxles = [&](auto visit) {
        if (front_) {
            visit(*front_);
        }
        visit(rear_);
    };
    tyres_.clear();
    forAxles([&](Axle& axle) {
        axle.feelGround(chassis, solver, seconds);
        axle.addTyres(chassis, pedals_, tyres_, seconds);
    });
    // Only now, so that every wheel has felt the same motion.
    forAxles([&](Axle& axle) { axle.applySprings(chassis); });
    chassis.rigid.setLinearVelocity(chassis.rigid.getLinearVelocity() - btVector3(0, 0, kGravity * seconds));
    solver.add(chassis.rigid);
    solver.add(tyres_);
}

void Car::move(float seconds) {
    if (front_) {
        front_->roll(chassis, seconds);
    }
    rear_.roll(chassis, seconds);
    chassis.move(seconds);
}

Body Car::movedFrom(Body body) const {
    chassis.writeTo(body);
    if (front_) {
        front_->writeTo(body);
    } else {
        body.wheels[0] = body.wheels[1] = {};
    }
    rear_.writeTo(body);
    return body;
}

}  // namespace backlot
