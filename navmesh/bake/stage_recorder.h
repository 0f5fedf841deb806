#pragma once

#include "navmesh/bake/tile_input.h"
#include "navmesh/stages.h"

struct rcCompactHeightfield;
struct rcContourSet;
struct rcHeightfield;

namespace backlot::nav {

/// Watches Recast's stages, and notes at which one each voxel stops being walkable.
class StageRecorder {
public:
    explicit StageRecorder(const TileInput& input) : input_(input), grid_(input.settings) {}

    /// After a stage that works on solid spans. What is no longer walkable gets that fate.
    void note(const rcHeightfield& field, Fate fate);
    /// The same for open spans. Fate::SmallRegion looks at their regions.
    void note(const rcCompactHeightfield& open, Fate fate);
    void note(const rcContourSet& contours);

    Stages stages;

private:
    const TileInput& input_;
    TileGrid grid_;
    std::vector<std::size_t> firsts_;  ///< Where each column's voxels begin, and then where the last ends.
    std::vector<int> tops_;            ///< Of each voxel, in cells.
};

}  // namespace backlot::nav
