#pragma once

#include "tests/bench/crowd/converge.h"

// Backlot's runs. Each has `side` squared units, every term on, and a step that is the whole world's.

namespace backlot::bench {

std::unique_ptr<Convergence> converge(int side, int threads);

/// As converge, but its goal is moved by a few metres twice a second.
std::unique_ptr<Convergence> chaseGoal(int side);

/// The lattice walks side by side towards a far wall.
std::unique_ptr<Convergence> march(int side);

/// They start close-packed before a wall with one gate in it, and 10 s have passed.
std::unique_ptr<Convergence> jam(int side);

}  // namespace backlot::bench
