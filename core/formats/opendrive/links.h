#pragma once

#include "core/formats/opendrive/pieces.h"

namespace backlot::xodr {

/// What linking found, for the signs and signals that come after.
struct Linking {
    std::vector<std::optional<std::size_t>> meetings;  ///< Of each of the source's junctions.
    /// The end from which traffic enters a connecting road, to drive it forwards or backwards.
    std::map<std::pair<const SourceRoad*, bool>, roads::End> entries;
};

/// Adds the passages from lane to lane, and a meeting for each group of ends that they or a junction join.
Linking linkPieces(const Source& source, const Pieces& pieces, roads::LaneNet& net, Omissions& omissions);

/// Gives the meetings their signals and right of way.
void addControls(const Source& source, const Pieces& pieces, const Linking& linking, roads::LaneNet& net,
                 Omissions& omissions);

}  // namespace backlot::xodr
