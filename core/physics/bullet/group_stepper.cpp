#include "core/physics/bullet/group_stepper.h"

#include "core/physics/bullet/bullet_physics.h"
#include "core/physics/bullet/rest.h"

namespace backlot {
namespace {

constexpr float kDeepestStep = 0.1F;  // m by which things may close in one substep
constexpr int kMostSubSteps = 24;
constexpr float kUpward = 0.5F;  // The least z of a normal on which a hull lies.

}  // namespace

GroupStepper::Vehicle::Vehicle(const Rig& rig, Vec3 origin, Solver& solver) : rig(rig) {
    const Pedals pedals(*rig.lead);
    const auto [own, towed] = weightsOf(*rig.lead, rig.trailer);
    parts[0].emplace(*rig.lead, pedals, own, origin, solver);
    if (rig.trailer != nullptr) {
        parts[1].emplace(*rig.trailer, pedals, towed, origin, solver);
        hitch.emplace(parts[0]->chassis, rig.lead->hull, parts[1]->chassis, rig.trailer->hull);
    }
}

void GroupStepper::Vehicle::writeBack() {
    // What lies on another vehicle never rests, since nothing would wake it if that one were taken away.
    const Body lead = parts[0]->movedFrom(*rig.lead);
    bool still = !parts[0]->onAnother && stayedStill(*rig.lead, lead, lead);
    if (hitch) {
        const Body trailer = parts[1]->movedFrom(*rig.trailer);
        still = still && !parts[1]->onAnother && stayedStill(*rig.trailer, trailer, lead);
        advanceOrRest(*rig.trailer, trailer, still);
    }
    advanceOrRest(*rig.lead, lead, still);
}

void GroupStepper::step(const Group& group, std::vector<Contact>& contacts) {
    origin_ = group.rigs.front().lead->position;
    for (const Rig& rig : group.rigs) {
        vehicles_.emplace_back(rig, origin_, solver_);
    }
    for (const KinematicBox* box : group.boxes) {
        boxes_.emplace_back(bodyOf(*box), 0, origin_);
    }

    const int count = countSubSteps(group);
    const float seconds = kFrame / static_cast<float>(count);
    for (int left = count; left > 0; --left) {
        subStep(seconds, seconds * static_cast<float>(left));
    }

    for (Vehicle& vehicle : vehicles_) {
        if (!vehicle.rig.resting) {
            vehicle.writeBack();
        }
    }
    for (const auto& [pair, tally] : tallies_) {
        contacts.push_back(tally.contact);
    }
    vehicles_.clear();
    boxes_.clear();
    tallies_.clear();
}

int GroupStepper::countSubSteps(const Group& group) {
    float closing = group.closingSpeed;
    for (Vehicle& vehicle : vehicles_) {
        for (auto& car : vehicle.movingCars()) {
            car->chassis.lookAround(tiles_, kFrame);
            closing = std::max(closing, car->chassis.closingSpeed(kFrame));
        }
    }
    return std::clamp(static_cast<int>(std::ceil(closing * kFrame / kDeepestStep)), kSubSteps, kMostSubSteps);
}

void GroupStepper::subStep(float seconds, float secondsLeft) {
    solver_.begin(seconds);
    watched_.clear();
    // First, since a touch wakes a vehicle that rests.
    for (auto vehicle = vehicles_.begin(); vehicle != vehicles_.end(); ++vehicle) {
        collideWithBoxes(*vehicle);
        std::for_each(vehicle + 1, vehicles_.end(), [&](Vehicle& other) { collide(*vehicle, other); });
    }
    for (Vehicle& vehicle : vehicles_) {
        if (vehicle.hitch && !vehicle.rig.resting) {
            vehicle.hitch->addTo(solver_, vehicle.parts[0]->riding() && vehicle.parts[1]->riding(), seconds);
        }
        for (auto& car : vehicle.movingCars()) {
            Chassis& chassis = car->chassis;
            chassis.lookAround(tiles_, secondsLeft);
            car->addTo(solver_, seconds);
            for (const Touch& touch : touchLevel(chassis.box(), chassis.facets(), car->riding())) {
                addTouch(chassis, nullptr, touch);
            }
        }
    }
    for (Chassis& box : boxes_) {
        solver_.add(box.rigid);
    }

    solver_.solve();
    tallyContacts();
    for (Vehicle& vehicle : vehicles_) {
        for (auto& car : vehicle.movingCars()) {
            car->move(seconds);
        }
        if (vehicle.hitch && !vehicle.rig.resting) {
            vehicle.hitch->closeGap(seconds);
        }
    }
    for (Chassis& box : boxes_) {
        box.move(seconds);
    }
}

void GroupStepper::collide(Vehicle& a, Vehicle& b) {
    if (a.rig.resting && b.rig.resting) {
        return;
    }
    for (auto& car : a.cars()) {
        for (auto& other : b.cars()) {
            const bool bothRiding = car->riding() && other->riding();
            if (const auto touch = touchHulls(car->chassis.box(), other->chassis.box(), bothRiding)) {
                addTouch(car->chassis, &other->chassis, *touch);
                a.rig.resting = b.rig.resting = false;
                car->onAnother |= touch->normal.z() > kUpward;
                other->onAnother |= touch->normal.z() < -kUpward;
            }
        }
    }
}

void GroupStepper::collideWithBoxes(Vehicle& vehicle) {
    for (const Chassis& box : boxes_) {
        for (auto& car : vehicle.cars()) {
            if (const auto touch = touchHulls(car->chassis.box(), box.box(), car->riding())) {
                addTouch(car->chassis, &box, *touch);
                vehicle.rig.resting = false;
                car->onAnother |= touch->normal.z() > kUpward;
            }
        }
    }
}

/// `other` is null for the level.
void GroupStepper::addTouch(const Chassis& chassis, const Chassis* other, const Touch& touch) {
    if (other == nullptr) {
        watched_.push_back({chassis.id, {}, solver_.add(chassis.rigid, solver_.ground(), touch)});
    } else if (chassis.id <= other->id || other->rigid.isKinematicObject()) {
        watched_.push_back({chassis.id, other->id, solver_.add(chassis.rigid, other->rigid, touch)});
    } else {
        Touch reversed = touch;
        reversed.normal = -touch.normal;
        addTouch(*other, &chassis, reversed);
    }
}

void GroupStepper::tallyContacts() {
    for (const auto& [first, second, touch] : watched_) {
        const btPersistentManifold& manifold = solver_.solved(touch);
        float impulse = 0;
        btVector3 moment(0, 0, 0);
        for (int i = 0; i < manifold.getNumContacts(); ++i) {
            const btManifoldPoint& point = manifold.getContactPoint(i);
            impulse += point.getAppliedImpulse();
            moment += point.m_localPointA * point.getAppliedImpulse();
        }
        constexpr float kLeastPush = 1e-3F;  // N·s
        if (impulse < kLeastPush) {
            continue;
        }
        Tally& tally = tallies_[{first, second}];
        if (impulse > tally.hardest) {
            tally = {{first, second, origin_ + Vec3(fromBullet(moment / impulse)),
                      fromBullet(manifold.getContactPoint(0).m_normalWorldOnB), tally.contact.impulse},
                     impulse};
        }
        tally.contact.impulse += impulse;
    }
}

}  // namespace backlot
