#pragma once

#include "core/physics/bullet/car.h"
#include "core/physics/bullet/groups.h"
#include "core/physics/bullet/hitch.h"

#include <deque>

namespace backlot {

/// Advances one group at a time by a frame. Only allocated memory passes from one group to the next.
class GroupStepper {
public:
    explicit GroupStepper(LevelTiles& tiles) : tiles_(tiles) {}

    void step(const Group& group, std::vector<Contact>& contacts);

private:
    /// A rig as Bullet's objects.
    struct Vehicle {
        Vehicle(const Rig& rig, Vec3 origin, Solver& solver);

        std::span<std::optional<Car>> cars() { return {parts.data(), hitch ? 2U : 1U}; }
        std::span<std::optional<Car>> movingCars() { return rig.resting ? cars().first(0) : cars(); }
        void writeBack();

        Rig rig;
        std::array<std::optional<Car>, 2> parts;
        std::optional<Hitch> hitch;
    };

    /// A touch that the solver has been given, and that counts as a contact.
    struct Watched {
        EntityId first;
        EntityId second;
        std::size_t touch = 0;
    };

    /// The contact of a pair so far, and the impulse at its point.
    struct Tally {
        Contact contact;
        float hardest = 0;
    };

    int countSubSteps(const Group& group);
    void subStep(float seconds, float secondsLeft);
    void collide(Vehicle& a, Vehicle& b);
    void collideWithBoxes(Vehicle& vehicle);
    void addTouch(const Chassis& chassis, const Chassis* other, const Touch& touch);
    void tallyContacts();

    LevelTiles& tiles_;
    Solver solver_;
    Vec3 origin_{0};
    std::deque<Vehicle> vehicles_;
    std::deque<Chassis> boxes_;
    std::vector<Watched> watched_;
    std::map<std::pair<EntityId, EntityId>, Tally> tallies_;
};

}  // namespace backlot
