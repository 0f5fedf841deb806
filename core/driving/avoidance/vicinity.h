#pragma once

#include "core/driving/surroundings.h"

namespace backlot {

/// How far a vehicle would get on one course.
struct Probe {
    double clear = 0;   ///< m that its front axle would travel
    double onRoad = 0;  ///< Of those, m before a wheel would be over a kerb.
    bool blocked = false;
    bool blockerMoves = false;
    EntityId blocker;  ///< None for a wall, a prop or the edge of the ground.
    Vec2 axle{0};      ///< Where it would end.
    Vec2 forward{1, 0};
};

/// What stands near a vehicle that is not following a lane. A moving vehicle counts with the road that it
/// needs to stop.
class Vicinity {
public:
    Vicinity(const RoadRules& rules, const DrivingState& state, std::span<const Vehicle> vehicles,
             const Vehicle& own, double reach, const Workers& workers);

    /// Turning as hard as it can until it runs in a direction.
    Probe towards(Vec2 direction, double length) const;

    /// At full lock to the left (1) or the right (-1), or straight (0); in reverse if the length is negative.
    Probe onArc(float steer, double length) const;

    const Vehicle& vehicle() const { return own_; }
    const VehicleType& type() const { return type_; }
    bool isOnRoad(Vec3 point) const;

private:
    struct Thing {
        Footprint footprint;
        EntityId id;
        bool moves = false;
        double allowed = 0;  ///< m of overlap with the vehicle's margin that there is already
        double allowedTrailer = 0;
    };

    void add(const Footprint& footprint, EntityId id, bool moves);
    Footprint bodyAt(Vec2 axle, Vec2 forward) const;
    /// Of its trailer, when it is at that pose and the trailer faces `trailing`.
    Footprint trailerAt(Vec2 axle, Vec2 forward, Vec2 trailing) const;
    Vec2 hitchAt(Vec2 axle, Vec2 forward) const;
    bool hasWheelsOnRoad(Vec2 axle, Vec2 forward) const;
    Probe drive(double length, const std::function<Vec2(Vec2 forward)>& wheels) const;

    const Map& map_;
    const Vehicle& own_;
    const VehicleType& type_;
    const VehicleType* towed_;  ///< Null without a trailer.
    Vec2 trailing_;
    std::vector<Thing> things_;
};

/// Whether a wall, a building or a prop stands in a corridor.
bool isWallBetween(const LevelNavMesh& level, const Workers& workers, Vec3 from, Vec2 to, double width);

}  // namespace backlot
