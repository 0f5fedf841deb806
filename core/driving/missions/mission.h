#pragma once

#include "core/events/reason.h"

namespace backlot {

/// A state that a task weighed, with the reason for it or against it.
struct Option {
    Because because;
    std::uint8_t task = 0;
    std::uint8_t state = 0;
    bool chosen = false;
    std::array<std::byte, 5> padding{};

    static const RecordType kType;
};

/// What a vehicle does to its quarry, as others who chase the same one need to know it.
NAMED_ENUM(Role, None, Follows, Pursues, Rams, Blocks)

/// What the latest thought of a manoeuvre or a tactic came to.
struct Resolve {
    static constexpr std::size_t kMostOptions = 12;

    Because doing;
    Vec3 goal{0};
    Vec2f facing{0};
    std::array<Option, kMostOptions> options{};
    std::uint8_t optionCount = 0;
    Role role = Role::None;
    bool hasGoal = false;
    bool seesQuarry = false;
    bool siren = false;
    bool touches = false;
    bool unloads = false;
    std::byte padding{};

    static const RecordType kType;

    void aimAt(Vec3 point, Vec2 direction = Vec2(0)) {
        goal = point;
        facing = direction;
        hasGoal = true;
    }
};

/// A vehicle has one for as long as an order for a manoeuvre or a tactic holds one of its slots.
struct Mission {
    EntityId who;
    EntityId target;
    EntityId quarry;
    Resolve resolve;
    std::uint32_t slot = 0;
    std::uint32_t tag = 0;
    std::int32_t passengers = 0;
    bool isTactic = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
};

}  // namespace backlot
