#include "core/formats/osm/runs.h"

namespace backlot::osm {
namespace {

/// The shares of the segment at which it enters and leaves the box; the first is not less if it misses.
std::pair<double, double> sharesInside(Vec2 a, Vec2 b, const Bounds& box) {
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double step = b[axis] - a[axis];
        if (step != 0) {
            const double atMin = (box.min[axis] - a[axis]) / step;
            const double atMax = (box.max[axis] - a[axis]) / step;
            enter = std::max(enter, std::min(atMin, atMax));
            leave = std::min(leave, std::max(atMin, atMax));
        } else if (a[axis] < box.min[axis] || a[axis] > box.max[axis]) {
            return {1, 0};
        }
    }
    return {enter, leave};
}

/// Returns whether all of the way's points are in the extract.
bool addRuns(const Extract& extract, const Way& way, const RoadTags& tags, const std::optional<Bounds>& crop,
             std::vector<Run>& runs) {
    bool complete = true;
    bool open = false;  // The last run ends at the start of the next segment.
    for (std::size_t i = 0; i + 1 < way.points.size(); ++i) {
        const Point* a = findById(extract.points, way.points[i]);
        const Point* b = findById(extract.points, way.points[i + 1]);
        if (a == nullptr || b == nullptr) {
            complete = open = false;
            continue;
        }
        const auto [enter, leave] = crop ? sharesInside(a->degrees, b->degrees, *crop) : std::pair(0.0, 1.0);
        if (enter >= leave) {
            open = false;
            continue;
        }
        const auto cutAt = [&](double share) {
            return RunPoint{std::nullopt, a->degrees + (b->degrees - a->degrees) * share, true};
        };
        if (open) {
            runs.back().points.back().clipped = false;
        } else {
            runs.push_back({way.id, tags, {enter > 0 ? cutAt(enter) : RunPoint{a->id, a->degrees, i > 0}}});
        }
        open = leave == 1;
        runs.back().points.push_back(open ? RunPoint{b->id, b->degrees, i + 2 < way.points.size()}
                                          : cutAt(leave));
    }
    return complete;
}

}  // namespace

std::vector<Run> findRuns(const Extract& extract, const ImportOptions& options, Omissions& omissions) {
    std::vector<Run> runs;
    for (const Way& way : extract.ways) {
        const std::optional<RoadTags> tags = readRoadTags(way, options.serviceRoads, omissions);
        if (tags && !addRuns(extract, way, *tags, options.crop, runs)) {
            omissions.add(kMissingNodes, "way", way.id);
        }
    }
    return runs;
}

}  // namespace backlot::osm
