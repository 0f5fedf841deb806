#pragma once

#include "core/actors/vehicle.h"

namespace backlot {

/// Where a vehicle's rear axle is, and the way that it faces. That axle moves on arcs, in either gear.
struct AxlePose {
    Vec2 at{0};
    double heading = 0;  ///< Radians.

    static AxlePose of(Vec2 centre, Vec2 forward, const VehicleType& type) {
        return {centre + forward * (type.axleAhead() - type.wheelbase), std::atan2(forward.y, forward.x)};
    }

    Vec2 forward() const { return {std::cos(heading), std::sin(heading)}; }

    /// Curvature is positive with the wheel to the left, and a length is negative in reverse.
    AxlePose after(double curvature, double length) const {
        const double turn = curvature * length;
        const double chord = std::abs(turn) < 1e-6 ? length : 2 * std::sin(turn / 2) / curvature;
        return {at + AxlePose{{}, heading + turn / 2}.forward() * chord, heading + turn};
    }

    Footprint body(const VehicleType& type, double height) const {
        const Vec2 ahead = forward();
        return {Vec3(at + ahead * (type.wheelbase - type.axleAhead()), height), ahead, type.length / 2,
                type.width / 2};
    }
};

/// A way at walking pace, as arcs of one radius and straights. A *leg* is a run of them in one gear.
struct Course {
    static constexpr std::size_t kMostPieces = 12;
    static constexpr double kStep = 0.004;  ///< m in which lengths are counted

    Vec2f start{0};
    float heading = 0;
    float curvature = 0;
    std::array<std::int16_t, kMostPieces> lengths{};
    std::array<std::int8_t, kMostPieces> sides{};
    std::uint8_t count = 0;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;

    /// From the origin itself.
    static Course straight(double heading, double metres);

    double lengthOf(std::size_t piece) const { return lengths[piece] * kStep; }
    double curvatureOf(std::size_t piece) const { return static_cast<double>(sides[piece]) * curvature; }
    bool reverses() const { return lengths[0] < 0; }

    /// Metres in either gear.
    double length() const;
    /// The piece that so many metres lead to, and the metres that are then left of it.
    std::pair<std::size_t, double> pieceAt(double driven) const;
    /// From the course's origin. Beyond its ends it keeps to the nearest piece.
    AxlePose poseAt(double driven) const;

    Course backwards() const;
    Course firstLeg() const;
    Course afterFirstLeg() const;
};

}  // namespace backlot
