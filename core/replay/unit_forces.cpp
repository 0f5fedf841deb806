#include "core/replay/unit_forces.h"

namespace backlot {
namespace {

struct Switch {
    float CrowdTuning::*strength;
    float off;
};

/// In the order of UnitTerm, after Goal.
constexpr std::array<Switch, 5> kSwitches{{{&CrowdTuning::pushFromAhead, 0},
                                           {&CrowdTuning::pushFromBehind, 0},
                                           {&CrowdTuning::pushFromWalls, 0},
                                           {&CrowdTuning::pressurePush, 0},
                                           {&CrowdTuning::congestedSpeed, 1}}};

}  // namespace

std::vector<UnitForce> forcesOn(Simulation& simulation, const World& world, EntityId unit) {
    std::vector<UnitForce> forces;
    World scratch;
    EventSink events;
    Vec2 before(0);
    for (std::size_t on = 0; on <= kSwitches.size(); ++on) {
        scratch = world;
        scratch.crowd.tuning.response = 0;  // Or most of each term would show only in later frames.
        for (const Switch& term : std::span(kSwitches).subspan(on)) {
            scratch.crowd.tuning.*term.strength = term.off;
        }
        simulation.step(scratch, {}, events);
        const std::optional<std::size_t> row = scratch.crowd.rowOf(unit);
        if (!row) {
            return {};
        }
        const Vec2 velocity(scratch.crowd.velocityAt(*row));
        forces.push_back({static_cast<UnitTerm>(on), velocity - std::exchange(before, velocity)});
    }
    return forces;
}

}  // namespace backlot
