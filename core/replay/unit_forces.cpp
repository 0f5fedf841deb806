#include "core/replay/unit_forces.h"

namespace backlot {
namespace {

/// Stride and side-step are chosen when a unit looks around, and kept until it next does.
void switchOff(UnitTerm term, CrowdState& crowd) {
    CrowdTuning& tuning = crowd.tuning;
    switch (term) {
    case UnitTerm::Goal:
        break;
    case UnitTerm::UnitsAhead:
        tuning.pushFromAhead = 0;
        break;
    case UnitTerm::UnitsBehind:
        tuning.pushFromBehind = 0;
        break;
    case UnitTerm::Walls:
        tuning.pushFromWalls = 0;
        break;
    case UnitTerm::Pressure:
        tuning.pressurePush = 0;
        break;
    case UnitTerm::Congestion:
        tuning.congestedSpeed = 1;
        break;
    case UnitTerm::Stride:
        tuning.strideRoom = 0;
        std::ranges::fill(crowd.stride, 1.0F);
        break;
    case UnitTerm::SideStep:
        tuning.sideStep = tuning.sideStepDraw = tuning.keepRight = 0;
        std::ranges::fill(crowd.sideStep, 0.0F);
        break;
    case UnitTerm::Cohesion:
        tuning.cohesion = 0;
        break;
    }
}

}  // namespace

std::vector<UnitForce> forcesOn(Simulation& simulation, const World& world, EntityId unit) {
    std::vector<UnitForce> forces;
    World scratch;
    EventSink events;
    Vec2 before(0);
    const std::size_t terms = keysOf<UnitTerm>().size();
    for (std::size_t on = 0; on < terms; ++on) {
        scratch = world;
        scratch.crowd.tuning.response = 0;  // Or most of each term would show only in later frames.
        for (std::size_t off = on + 1; off < terms; ++off) {
            switchOff(static_cast<UnitTerm>(off), scratch.crowd);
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
