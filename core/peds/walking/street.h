#pragma once

#include "core/map/level/level_navmesh.h"
#include "core/peds/people.h"
#include "core/spatial/sorted_by_x.h"

namespace backlot {

inline constexpr double kStandsBelow = 0.3;  // m/s

/// A vehicle or a trailer, as a ped sees it.
struct Bodywork {
    EntityId id;
    Footprint footprint;
    double speed = 0;  ///< m/s, negative in reverse

    bool stands() const { return std::abs(speed) < kStandsBelow; }
    /// With the ground that it is about to cover.
    Footprint sweep(double seconds) const;
};

/// What a ped has to walk round, on one floor.
struct Clutter {
    std::vector<Bodywork> vehicles;
    std::vector<WallSegment> walls;

    /// Whether a ped can walk the line. Vehicles that move do not count.
    bool isClear(Vec2 from, Vec2 to) const;
    /// The nearest place to `point` where a ped touches nothing. If there is no room, walls win.
    Vec2 pushedOut(Vec2 point) const;
    /// Where a ped ends up that tries to move along the line: it slides along what it meets.
    Vec2 slide(Vec2 from, Vec2 to) const;
};

/// What peds see around them in one frame. Vehicles must not move while it is in use.
class Street {
public:
    Street(const LevelNavMesh& level, const Workers& workers, const People& people)
        : level_(level), workers_(workers), people_(people) {}

    /// All that may come within `reach` metres of a point.
    Clutter clutterNear(Vec3 point, double reach);
    std::vector<Bodywork> vehiclesNear(Vec3 point, double reach);

    /// Visits the others whose bodies were outside any vehicle, and near the point, when the frame began.
    template <class Visit>
    void forOthersNear(const Ped& ped, Vec2 point, double reach, Visit visit) {
        walkers().forEachIn(Bounds{point, point}.grown(reach), [&](std::uint32_t index) {
            Ped& other = people_.state.peds[index];
            if (other.id != ped.id && std::abs(other.position.z - ped.position.z) < kOtherFloor) {
                visit(other);
            }
        });
    }

    /// The nearest point within `reach` metres where a ped can stand.
    std::optional<Vec3> groundNear(const Place& place, double reach);
    /// It prefers pavements and crossings.
    nav::Path pathBetween(Vec3 from, const Place& to);

private:
    const SortedByX<std::uint32_t>& walkers();
    const nav::NavMesh& navMesh();

    const LevelNavMesh& level_;
    const Workers& workers_;
    const People& people_;
    // Made when they are first needed.
    std::optional<SortedByX<Bodywork>> vehicles_;
    double longestVehicle_ = 0;  ///< m from a centre to a corner
    std::optional<SortedByX<std::uint32_t>> walkers_;
    const nav::NavMesh* navMesh_ = nullptr;
};

/// Whether its body can be met from outside: it walks, or is climbing through a door.
bool isInTheOpen(const Ped& ped);

}  // namespace backlot
