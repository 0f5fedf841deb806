#include "core/driving/route/streaming.h"

namespace backlot {
namespace {

constexpr Field kTuningFields[] = {
    FIELD(StreamingTuning, regionSize, Unit::Metres, "The side of a region"),
    FIELD(StreamingTuning, within, Unit::Metres, "Regions this near the focus are loaded; 0 for all"),
    FIELD(StreamingTuning, delay, Unit::Seconds, "Time that a region takes to load"),
};

constexpr Field kRegionFields[] = {
    FIELD(StreamedRegion, column, "Counted east from the origin"),
    FIELD(StreamedRegion, row, "Counted north from it"),
    FIELD(StreamedRegion, loadsAt, Unit::Frame, "From when its roads are there"),
    FIELD(StreamedRegion, ordered, "An order decided it, and the focus has no say"),
    PADDING(StreamedRegion, padding),
};

StreamedRegion regionAt(Vec2 point, const StreamingTuning& tuning) {
    const auto cell = [&](double metres) {
        return static_cast<std::int32_t>(std::floor(metres / tuning.regionSize));
    };
    return {cell(point.x), cell(point.y)};
}

/// The region with that key, which is added as it is given if there is none.
StreamedRegion& entryOf(std::vector<StreamedRegion>& regions, const StreamedRegion& region) {
    const auto at = std::ranges::lower_bound(regions, region.key(), {}, &StreamedRegion::key);
    return at != regions.end() && at->key() == region.key() ? *at : *regions.insert(at, region);
}

}  // namespace

DESCRIBE_RECORD(StreamingTuning, kTuningFields);
DESCRIBE_RECORD(StreamedRegion, kRegionFields);

bool Streaming::isLoaded(Vec2 point, Frame now) const {
    const auto found =
        std::ranges::equal_range(regions, regionAt(point, tuning).key(), {}, &StreamedRegion::key);
    return found.empty() ? tuning.within == 0 : found.front().loadsAt <= now;
}

Bounds Streaming::boundsOf(const StreamedRegion& region) const {
    const Vec2 corner = Vec2(region.column, region.row) * static_cast<double>(tuning.regionSize);
    return {corner, corner + static_cast<double>(tuning.regionSize)};
}

void Streaming::follow(Vec2 focus, Frame now) {
    constexpr Frame kPeriod = 5;
    constexpr double kKeptWithin = 1.1;  // of the distance that loads, so that none flickers
    if (tuning.within == 0 || now % kPeriod != 0) {
        return;
    }
    const auto distanceTo = [&](const StreamedRegion& region) {
        const Bounds bounds = boundsOf(region);
        return glm::distance(focus, glm::clamp(focus, bounds.min, bounds.max));
    };
    std::erase_if(regions, [&](const StreamedRegion& region) {
        return !region.ordered && distanceTo(region) > kKeptWithin * tuning.within;
    });
    const StreamedRegion first = regionAt(focus - static_cast<double>(tuning.within), tuning);
    const StreamedRegion last = regionAt(focus + static_cast<double>(tuning.within), tuning);
    for (std::int32_t column = first.column; column <= last.column; ++column) {
        for (std::int32_t row = first.row; row <= last.row; ++row) {
            if (const StreamedRegion region{column, row, now == 0 ? 0 : now + frameAt(tuning.delay)};
                distanceTo(region) <= tuning.within) {
                entryOf(regions, region);
            }
        }
    }
}

void Streaming::order(Vec2 point, bool load, Frame now) {
    const Frame loadsAt = isLoaded(point, now) ? now : now + frameAt(tuning.delay);
    StreamedRegion& region = entryOf(regions, regionAt(point, tuning));
    region.loadsAt = load ? loadsAt : StreamedRegion::kNever;
    region.ordered = true;
}

}  // namespace backlot
