#pragma once

#include "core/crowd/crowd_system.h"
#include "tests/crowd/overlaps.h"

namespace backlot {

Outline rectangle(Vec2 low, Vec2 high);
Building block(Vec2 low, Vec2 high, std::string id = {});

/// Flat ground from -half to half, with buildings on it.
AuthoredMap groundWith(double half, std::vector<Building> buildings = {});

/// The worst that was seen in the frames of a run.
struct Conduct {
    Overlaps overlaps;
    double inBuilding = 0;    ///< m
    double offGround = 0;     ///< m
    double inVehicle = 0;     ///< m
    double fastest = 0;       ///< Share of a unit's own speed.
    double sharpestTurn = 0;  ///< Degrees a second.
    double turnAtRest = 0;    ///< Degrees a second.
    std::size_t steps = 0;
    std::size_t reversals = 0;
};

/// Crowds on a map, without the rest of a world. Goals are points, or ids of buildings and crowds.
class Arena {
public:
    Arena(AuthoredMap authored, std::vector<CrowdSetup> crowds, CrowdScenery vehicles = {}, int threads = 1,
          std::string_view simd = "best");

    void step();
    /// Steps, and judges every frame.
    Conduct run(double seconds);

    /// Steps, with no judging, and looks ten times a second. Infinite if it takes longer than `limit`.
    double secondsUntil(const std::function<bool()>& done, double limit);

    std::size_t countIn(UnitState wanted) const;
    std::size_t countWhere(const std::function<bool(Vec3 position, std::size_t crowd)>& test) const;
    /// The share of units that move less than a centimetre in the next second.
    double restingShare();
    bool reported(Why reason) const;
    Hash hash();

    EventSink& events() { return events_; }
    const Map& map() const { return map_; }
    CrowdSystem& system() { return system_; }

    CrowdState state;
    CrowdScenery scenery;
    Frame frame = 0;
    Result<> spawned;

private:
    std::optional<CrowdGoal> goalOf(const CrowdSetup& setup);
    void judgePlaces(Conduct& conduct) const;

    std::vector<CrowdSetup> crowds_;
    Workers workers_;
    Map map_;
    LevelNavMesh level_;
    CrowdSystem system_;
    EventSink events_;
};

}  // namespace backlot
