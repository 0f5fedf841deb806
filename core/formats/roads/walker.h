#pragma once

#include "core/formats/roads/network.h"

namespace backlot::roads {

/// Measures distances along the roads, whichever way their traffic runs.
class Walker {
public:
    /// It keeps off the links marked in `closed`, which is empty or has an entry for each.
    explicit Walker(const Network& network, const std::vector<bool>& closed = {});

    /// Measures from the nearest of `starts`, and returns the vertices within `limit` metres.
    const std::vector<VertexIndex>& spreadFrom(std::span<const VertexIndex> starts, double limit);

    /// Of the last spread; infinite beyond its limit.
    double distanceTo(VertexIndex vertex) const { return distances_[vertex]; }

private:
    struct Step {
        VertexIndex to;
        double length;
    };
    std::vector<std::vector<Step>> steps_;
    std::vector<double> distances_;
    std::vector<VertexIndex> reached_;
};

}  // namespace backlot::roads
