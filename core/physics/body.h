#pragma once

#include "core/actors/vehicle_type.h"

// All that rigid-body physics knows of a vehicle. A body's own axes are x ahead, y left and z up.

namespace backlot {

/// A box on two axles. Places along it are in metres ahead of its centre.
struct Hull {
    Vec3f size{0};
    float frontAxle = 0;
    float rearAxle = 0;
    float towPoint = 0;
    float coupling = 0;

    static const RecordType kType;
};

struct Wheel {
    float angle = 0;
    float suspension = 0;
    float grip = 0;
    bool onGround = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
};

struct Body {
    EntityId id;
    EntityId towedBy;
    Vec3 position{0};
    /// All nine numbers, since a round trip through a quaternion would change their last bits.
    std::array<Vec3f, 3> axes{Vec3f(1, 0, 0), Vec3f(0, 1, 0), Vec3f(0, 0, 1)};
    Vec3f velocity{0};
    Vec3f spin{0};
    Hull hull;
    Handling handling;
    Controls controls;
    std::array<Wheel, 4> wheels{};
    std::int32_t stillFrames = 0;

    static const RecordType kType;

    /// m/s; negative in reverse.
    float speed() const { return glm::dot(velocity, axes[0]); }
};

// Metres, of every vehicle at rest.
inline constexpr float kGroundClearance = 0.25F;
inline constexpr float kHitchHeight = 0.5F;
inline constexpr float kSpringAtRest = 0.3F;

inline constexpr float kGravity = 9.81F;  // m/s²

/// m/s² on the flat: no tyre gives more, in any direction.
inline constexpr float kTyreGrip = 12;

/// How a vehicle stands and moves on the surface: what a change of tier carries over.
struct Stance {
    Vec3 position{0};     ///< Centre of the footprint, on the surface beneath it.
    Vec2f forward{1, 0};  ///< Unit vector, in plan.
    float slope = 0;      ///< Rise of the nose for each metre of length.
    Vec2f velocity{0};    ///< m/s of that centre, in plan
    float yawRate = 0;    ///< Radians a second, anticlockwise.
};

/// A body that is settled on its springs, with its type's handling.
Body bodyOf(EntityId id, const VehicleType& type, const Stance& stance);

/// The reverse of bodyOf. In the air, the position is where the surface would be if the body stood on it.
/// Overturned, it is under the centre and as low as the lowest corner.
Stance stanceOf(const Body& body);

/// A vehicle that is not simulated, as a box that bodies can strike and cannot move.
struct KinematicBox {
    EntityId id;
    Stance stance;
    Vec3f size{0};  ///< Length, width, and height above the surface.
};

/// The hull and motion of a box, as a body with no wheels or mass.
Body bodyOf(const KinematicBox& box);

/// Two things that pushed on each other during a step.
struct Contact {
    EntityId first;
    EntityId second;  ///< None for the level.
    Vec3 point{0};
    Vec3f normal{0};
    float impulse = 0;

    static const RecordType kType;

    bool operator==(const Contact&) const = default;
};

}  // namespace backlot
