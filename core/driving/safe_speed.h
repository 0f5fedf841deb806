#pragma once

#include "core/driving/driving_state.h"
#include "core/physics/preview.h"

namespace backlot {

/// m/s below which a vehicle counts as standing.
inline constexpr float kStanding = 0.1F;

/// A speed to make for, and what sets it.
struct SpeedCap {
    float speed;
    Because because;

    void lowerTo(float cap, const Because& reason) {
        if (cap < speed) {
            *this = {cap, reason};
        }
    }
};

/// The speed from which a driver who reacts in `headway` seconds can stop within `gap` metres plus the
/// leader's own stopping distance (Krauss's form of Gipps's rule).
inline float safeSpeed(float gap, float leaderSpeed, float headway, const DrivingTuning& tuning) {
    const float reaction = tuning.braking * headway;
    const float speed =
        std::sqrt(std::max(0.0F, square(reaction) + square(leaderSpeed) + 2 * tuning.braking * gap)) -
        reaction;
    return speed < kStanding ? 0 : speed;
}

/// Metres that a driver needs to stop as planned, reaction included.
inline float stoppingDistance(float speed, const DrivingTuning& tuning) {
    return speed * (tuning.headway + speed / (2 * tuning.braking));
}

/// Whether a driver can take up following something `gap` metres ahead, braking no harder than `braking`.
inline bool canFallIn(float gap, float speed, float leaderSpeed, float braking) {
    constexpr float kLeast = 1.5F;     // m
    constexpr float kReaction = 0.3F;  // s; no less than a far vehicle's slice
    return gap >=
           kLeast + speed * kReaction + std::max(0.0F, square(speed) - square(leaderSpeed)) / (2 * braking);
}

/// Seconds to cover a distance when speeding up evenly, but to no more than `top`.
inline float secondsToCover(float distance, float speed, float acceleration, float top) {
    const float reached = std::min(std::sqrt(square(speed) + 2 * acceleration * std::max(distance, 0.0F)),
                                   std::max(top, speed));
    const float speedingUp = (reached - speed) / acceleration;
    return speedingUp +
           std::max(0.0F, distance - speedingUp * (speed + reached) / 2) / std::max(reached, 0.1F);
}

/// The share of the tuned braking that a vehicle's brakes allow, with something in hand.
inline float brakingShareOf(const Handling& handling, const DrivingTuning& tuning) {
    constexpr float kUsed = 0.8F;
    constexpr float kLeast = 0.05F;
    const float most = kUsed * kFullBrake * handling.brakeForce;
    return most >= tuning.hardBraking || most <= 0 ? 1 : std::max(most / tuning.hardBraking, kLeast);
}

inline DrivingTuning withBrakingShare(DrivingTuning tuning, float share) {
    tuning.braking *= share;
    tuning.hardBraking *= share;
    return tuning;
}

/// A driver who must settle on a speed for the next `slice` seconds.
struct Driver {
    const DrivingTuning& tuning;
    float speed;
    float slice;
    float brakingShare = 1;  ///< Already in its tuning. A leader may brake with the whole.

    /// No lower than it can reach by braking firmly, or so many times as hard.
    float gently(float wanted, float times = 1) const {
        return std::max(wanted, speed - tuning.hardBraking * times * slice);
    }

    /// Behind something `gap` metres ahead. A driver who finds itself above the safe speed sheds the surplus
    /// firmly, and brakes harder only if it must to stop `slack` metres later.
    float behind(float gap, float leaderSpeed, float headway, float slack) const {
        const float closing = (speed - leaderSpeed) * (slice - static_cast<float>(kFrameSeconds));
        leaderSpeed *= brakingShare < 1 ? std::sqrt(brakingShare) : 1;
        const float safe = safeSpeed(gap - closing, leaderSpeed, headway, tuning);
        if (safe >= speed) {
            return safe;
        }
        const float room = gap + slack + square(leaderSpeed) / (2 * tuning.hardBraking);
        const float braking = std::max(tuning.hardBraking, square(speed) / (2 * std::max(room, 0.01F)));
        return std::max(safe, speed - braking * slice);
    }

    float toStopIn(float gap) const {
        constexpr float kEasing = 0.3F;  // s, so that the stop has no jolt
        constexpr float kSlack = 0.2F;   // m
        return behind(gap, 0, kEasing, kSlack);
    }
};

}  // namespace backlot
