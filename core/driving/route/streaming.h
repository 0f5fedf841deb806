#pragma once

#include "core/base/frame.h"
#include "core/schema/field.h"

#include <vector>

namespace backlot {

struct StreamingTuning {
    float regionSize = 200;
    float within = 0;
    float delay = 2;

    static const RecordType kType;

    bool operator==(const StreamingTuning&) const = default;
};

/// A square of the map that is loaded, is loading, or has been unloaded by an order.
struct StreamedRegion {
    static constexpr Frame kNever = std::numeric_limits<Frame>::max();

    std::int32_t column = 0;
    std::int32_t row = 0;
    Frame loadsAt = 0;
    bool ordered = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;

    std::pair<std::int32_t, std::int32_t> key() const { return {column, row}; }
};

/// Which roads a game would have in memory. The lane graph is always whole: drivers only behave as if it
/// were not.
struct Streaming {
    StreamingTuning tuning;
    std::vector<StreamedRegion>
        regions;  ///< In order of key. Any other is loaded only if none follow the focus.

    bool isOn() const { return tuning.within > 0 || !regions.empty(); }
    bool isLoaded(Vec2 point, Frame now) const;
    Bounds boundsOf(const StreamedRegion& region) const;

    /// Asks for the regions near the focus, and drops the others. At frame 0 they load at once.
    void follow(Vec2 focus, Frame now);

    /// From now on the region round a point is loaded, or is not, wherever the focus goes.
    void order(Vec2 point, bool load, Frame now);
};

}  // namespace backlot
