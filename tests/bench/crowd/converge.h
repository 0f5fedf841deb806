#pragma once

#include "tests/crowd/overlaps.h"

#include <memory>

// Units on a square lattice all walk to its centre.

namespace backlot::bench {

inline constexpr double kRadius = 0.5;   // m
inline constexpr double kSpeed = 3;      // m/s
inline constexpr double kSpacing = 1.3;  // m
inline constexpr int kFrames = 300;

/// One engine's run of the scene.
class Convergence {
public:
    virtual ~Convergence() = default;

    virtual void step() = 0;
    virtual std::vector<Disc> units() = 0;
};

/// With obstacle avoidance. It loses neighbours above 16,383 agents, so keep `side` below 128.
std::unique_ptr<Convergence> convergeWithDetourCrowd(int side);

}  // namespace backlot::bench
