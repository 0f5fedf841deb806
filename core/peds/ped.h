#pragma once

#include "core/peds/boarding/step_result.h"

namespace backlot {

inline constexpr double kPedRadius = 0.3;  // m

/// The source of the ids of the scene's own peds, whose serial is their index there.
inline constexpr std::uint32_t kNamedPeds = 0;

/// A ped that the run makes for a vehicle: a driver, or a stranger that a fault puts in a seat.
struct MadePed {
    EntityId vehicle;
    bool stranger = false;
    std::uint32_t number = 0;  ///< How many of its kind were made for the vehicle before.

    static MadePed of(EntityId ped) {
        const std::uint32_t bits = ped.source() - 1;
        return {{EntityKind::Vehicle, bits & 1U, ped.serial()}, (bits & 2U) != 0, bits >> 2};
    }
    EntityId id() const {
        return {EntityKind::Ped, 1 + (number << 2 | (stranger ? 2U : 0U) | vehicle.source()),
                vehicle.serial()};
    }
};

/// Where a body is while a vehicle carries it: in a seat, or on the passage from one place to another.
/// `from` is where it still belongs, and goes back to if its climb is broken off.
struct Posture {
    EntityId vehicle;
    float along = 0;
    std::int8_t from = kNoSeat;
    std::int8_t to = kNoSeat;
    DoorPlace door = DoorPlace::None;
    bool returning = false;

    static const RecordType kType;

    static Posture between(EntityId vehicle, int from, int to, DoorPlace door = DoorPlace::None) {
        return {vehicle, 0, static_cast<std::int8_t>(from), static_cast<std::int8_t>(to), door};
    }
    bool isClimbing() const { return from != to; }
};

NAMED_ENUM(WayKind, None, Direct, PointRoute, NavMesh)

/// The next corners of a walk.
struct Footpath {
    std::array<Vec2, 12> points{};
    Vec3 goal{0};
    Vec3 takeOff{0};
    Vec3 landing{0};
    Vec2 headwayFrom{0};
    float beyond = 0;
    Frame headwayAt = 0;
    std::uint8_t count = 0;
    WayKind kind = WayKind::None;
    bool reaches = false;
    bool hasLink = false;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;

    /// Metres that are left of it.
    double lengthFrom(Vec2 position) const;
};

/// What a ped made of one door when it last chose among them.
struct DoorVerdict {
    Because because;
    float clearance = 0;
    float walk = 0;

    static const RecordType kType;

    bool isChosen() const;
    /// Whether it could not be used at all, and was not merely passed over.
    bool isRejected() const { return because && !isChosen() && because.reason != Why::DoorIsFurther; }
};

struct Ped {
    EntityId id;
    Vec3 position{0};
    Vec3 landing{0};
    Vec2f forward{1, 0};
    float speed = 0;
    std::int32_t tasks = -1;
    Posture posture;
    EntityId vehicle;
    std::int8_t seat = kNoSeat;
    bool fake = false;
    bool givesWay = false;
    bool lateResult = false;
    std::int32_t wanted = 0;
    bool onLink = false;
    std::array<std::byte, 3> padding{};
    Frame restsUntil = 0;
    Frame staleUntil = 0;
    Frame struckAt = 0;
    Because doing;
    Footpath path;
    EntityId doorsOf;
    std::array<DoorVerdict, kDoorPlaces> doors{};
    BoardingIntent intent;
    StepResult step;
    StepResult lastEnded;

    static const RecordType kType;

    /// Where its next walk starts.
    Vec3 footing() const { return onLink ? landing : position; }
    bool isNamed() const { return id.source() == kNamedPeds; }
    /// By its body, which no stale record can mislead.
    bool isSeated() const { return posture.from != kNoSeat; }
    bool sitsIn(EntityId carrier, int number) const {
        return posture.vehicle == carrier && posture.from == number;
    }
    bool isOnFoot() const { return !posture.vehicle; }
};

}  // namespace backlot
