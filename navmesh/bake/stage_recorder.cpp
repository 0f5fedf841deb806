#include "navmesh/bake/stage_recorder.h"

#include "navmesh/plane.h"

#include <Recast.h>

namespace backlot::nav {

void StageRecorder::note(const rcHeightfield& field, Fate fate) {
    const bool first = firsts_.empty();
    stages.cellSize = grid_.cellSize;
    std::size_t index = 0;
    for (int column = 0; column < grid_.cells * grid_.cells; ++column) {
        const glm::ivec2 cell(column % grid_.cells, column / grid_.cells);
        if (first) {
            firsts_.push_back(index);
        }
        const rcSpan* span = field.spans[cell.x + grid_.border + (cell.y + grid_.border) * field.width];
        for (; span != nullptr; span = span->next, ++index) {
            if (first) {
                const Vec3 at(input_.origin + (Vec2(cell) + 0.5) * grid_.cellSize,
                              field.bmin[1] + span->smax * field.ch);
                const double headroom = span->next ? (span->next->smin - span->smax) * field.ch : kNever;
                stages.voxels.push_back({at, Fate::Kept, 0, static_cast<float>(headroom)});
                tops_.push_back(span->smax);
            }
            if (stages.voxels[index].fate == Fate::Kept && span->area == RC_NULL_AREA) {
                stages.voxels[index].fate = fate;
            }
        }
    }
    if (first) {
        firsts_.push_back(index);
    }
}

void StageRecorder::note(const rcCompactHeightfield& open, Fate fate) {
    for (int column = 0; column < grid_.cells * grid_.cells; ++column) {
        const rcCompactCell& cell = open.cells[column % grid_.cells + grid_.border +
                                               (column / grid_.cells + grid_.border) * open.width];
        std::size_t index = firsts_[column];
        for (int i = cell.index; i < cell.index + cell.count; ++i) {
            while (index + 1 < firsts_[column + 1] && tops_[index] != open.spans[i].y) {
                ++index;
            }
            Voxel& voxel = stages.voxels[index];
            voxel.region = open.spans[i].reg;
            const bool dropped =
                fate == Fate::SmallRegion ? voxel.region == 0 : open.areas[i] == RC_NULL_AREA;
            voxel.fate = voxel.fate == Fate::Kept && dropped ? fate : voxel.fate;
        }
    }
}

void StageRecorder::note(const rcContourSet& contours) {
    for (const rcContour& contour : std::span(contours.conts, contours.nconts)) {
        Contour& kept = stages.contours.emplace_back(Contour{contour.reg});
        for (int i = 0; i < contour.nverts; ++i) {
            const int* cell = contour.verts + 4 * i;
            kept.corners.emplace_back(input_.origin + Vec2(cell[0], cell[2]) * grid_.cellSize,
                                      contours.bmin[1] + cell[1] * contours.ch);
        }
    }
}

}  // namespace backlot::nav
