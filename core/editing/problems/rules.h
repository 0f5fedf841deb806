#pragma once

#include "core/editing/problems/problems.h"
#include "core/editing/scene_index.h"

// One validator for each rule. To add one, list it in problems.cpp.

namespace backlot::edit {

struct Survey {
    const SceneIndex& index;
    const Assets& assets;
    const Progress& progress;
};

using Problems = std::vector<Problem>;

// Of the roads as they are drawn.
Problems findNearMisses(const Survey& survey);
Problems findUnjoinedCrossings(const Survey& survey);
Problems findStubs(const Survey& survey);
Problems findSteepRoads(const Survey& survey);
Problems findDoubledRoads(const Survey& survey);

// Of the lanes and junctions that they compile to.
Problems findDeadLanes(const Survey& survey);
Problems findOverlaps(const Survey& survey);
Problems findTightTurns(const Survey& survey);
Problems findConflictingGreens(const Survey& survey);

// Of what stands on the map.
Problems findBuildingsOnRoads(const Survey& survey);
Problems findWallsOnRoads(const Survey& survey);
Problems findBuriedSpawns(const Survey& survey);

// Of the navmesh.
Problems findIslands(const Survey& survey);
Problems findUnreachableGoals(const Survey& survey);

// Of a rehearsal of the script.
Problems findUnreachableDrives(const Survey& survey);

}  // namespace backlot::edit
