#include "core/editing/problems/rules.h"

namespace backlot::edit {

std::vector<Problem> findProblems(const Scene& scene, const Assets& assets, const Progress& progress) {
    constexpr Problems (*kRules[])(const Survey&) = {
        findNearMisses,       findUnjoinedCrossings, findStubs,
        findSteepRoads,       findDoubledRoads,      findDeadLanes,
        findOverlaps,         findTightTurns,        findConflictingGreens,
        findBuildingsOnRoads, findWallsOnRoads,      findBuriedSpawns,
        findIslands,          findUnreachableGoals,  findUnreachableDrives};
    const SceneIndex index(scene);
    Problems problems;
    for (const auto rule : kRules) {
        try {
            std::ranges::move(progress.cancelled() ? Problems() : rule({index, assets, progress}),
                              std::back_inserter(problems));
        } catch (const std::runtime_error& tooIntricate) {
            problems.push_back(
                {"bake_failed", Severity::Error, {assets.map.bounds.centre(), 0}, tooIntricate.what()});
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

}  // namespace backlot::edit
