#pragma once

#include "core/crowd/box_finder.h"
#include "core/crowd/group_views.h"
#include "core/crowd/obstacles.h"
#include "core/crowd/unit_state.h"

namespace backlot::crowd {

/// The second pass of a step. Each thread has its own, and moves one group after another.
class GroupMover {
public:
    /// All must outlive it. The terrain must hold each tile within a cell of any unit's reach.
    GroupMover(CrowdState& state, Frame frame, const GroupViews& views, const Terrain& terrain,
               const Obstacles& obstacles, const Kernels& kernels, Standoffs& standoffs);

    /// Writes only the rows of this group.
    void move(std::size_t group);

private:
    /// In a tall stack a group heeds an even sample of this many others, so that a step stays linear in cost.
    static constexpr std::size_t kMostNeighbourGroups = 96;

    /// The groups within reach of one.
    struct Company {
        std::span<const std::uint32_t> others;
        bool anySettled = false;  ///< These count the group itself too.
        bool calm = false;
        bool alike = false;
        bool anyPressure = false;
        bool ranksDiffer = false;
        bool oneCrowd = false;
    };

    Company findCompany(std::size_t group, const TickBox& box);
    Limit* roomForLimits(std::size_t count);
    const Raster& rasterOf(TileKey tile);
    bool findWalls(const TickBox& box);
    void findObstacles(const TickBox& box);
    bool findFooting(std::size_t row, Ticks x, Ticks y);
    void followFloors(std::size_t group);
    bool lookAtBlocker(std::size_t group, std::size_t lane, std::size_t row, const Company& company,
                       Situation& unit) const;
    void updateState(std::size_t group, std::size_t lane, std::size_t row, const Company& company);

    Encounters met_{};
    CrowdState& state_;
    const GroupViews& views_;
    const Terrain& terrain_;
    const Obstacles& obstacles_;
    const Kernels& kernels_;
    Standoffs& standoffs_;
    float turn_;
    Frame frame_;
    bool crowdIsGoal_;
    StripFinder groupFinder_;
    StripFinder obstacleFinder_;
    BoxFinder wallFinder_;
    TickBox openGround_;  ///< Tiles met lately that are one flat floor with no wall.
    std::array<const Raster*, 16> recentRasters_{};
    std::array<std::uint32_t, kMostNeighbourGroups> otherGroups_;
    std::array<std::uint32_t, (kMostNeighbourGroups + 2) * kBatch> candidates_;
    std::array<BodyMotion, (kMostNeighbourGroups + 2) * kBatch> candidateMotions_;
    std::vector<Wall> nearWalls_;
    std::vector<Obstacle> nearObstacles_;
    std::unique_ptr<Limit[]> limits_;
    std::size_t limitCount_ = 0;
};

}  // namespace backlot::crowd
