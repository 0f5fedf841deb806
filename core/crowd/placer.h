#pragma once

#include "core/base/footprint.h"
#include "core/crowd/flow/goal_shape.h"
#include "core/crowd/ground/terrain.h"
#include "core/crowd/unit_finder.h"

namespace backlot::crowd {

/// Finds spots for units of one radius: on walkable ground, clear of walls and vehicles. Where there is less
/// ground than the units need, the spots lie closer than a diameter, and may be fewer than asked for.
class Placer {
public:
    /// All must outlive it.
    Placer(Terrain& terrain, std::span<const Footprint> vehicles, double radius, Progress* progress);

    /// An even lattice over an area, on the floor nearest a height or else on the lowest.
    Result<std::vector<Vec3>> fill(const Outline& area, std::optional<double> floor, std::size_t count);

    /// The free ground nearest a goal that is all of one piece and large enough, nearest first.
    Result<std::vector<Vec3>> fillAround(const GoalShape& goal, std::size_t count, const UnitFinder& others);

private:
    struct Pick {
        std::vector<Vec3> spots;
        bool final = false;  ///< Looking further would find nothing better.
    };

    Result<> requireAround(std::span<const Vec2> points);
    bool isFree(Vec3 point) const;
    std::vector<Vec3> freeOnFloor(std::span<const Vec2> points, std::optional<double> floor) const;
    Pick pickIsland(std::span<const Vec2> points, const GoalShape& goal, std::size_t count,
                    const UnitFinder& others);

    Terrain* terrain_;
    std::span<const Footprint> vehicles_;
    BoxTree vehicleBoxes_;
    double radius_;
    Progress* progress_;
    std::vector<TileKey> tiles_;  ///< Those of the last requireAround.
};

}  // namespace backlot::crowd
