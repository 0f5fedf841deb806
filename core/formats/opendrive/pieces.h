#pragma once

#include "core/formats/opendrive/source.h"
#include "core/formats/roads/lane_net.h"

namespace backlot::xodr {

/// m; a shorter stretch or road is passed over
inline constexpr double kShortestStretch = 0.01;

/// A drivable lane where a piece of road ends.
struct Port {
    roads::LaneEnd lane;
    int id = 0;
    bool arrives = false;
    bool open = false;
    Bearing middle;
};

using Ports = std::vector<Port>;

/// The source's roads, cut wherever their lanes or their speed change. Each piece is one carriageway, or two
/// if a median parts its directions.
class Pieces {
public:
    /// Adds the carriageways, as yet with no lines or meetings. Both must outlive it.
    Pieces(const Source& source, roads::LaneNet& net, Omissions& omissions);

    /// Empty if the road has no drivable lane there, or lies in a junction.
    const Ports& portsOf(const SourceRoad& road, bool atEnd) const;
    /// Both sides of each cut within a road.
    const std::vector<std::array<Ports, 2>>& cuts() const { return cuts_; }

    /// Gives the carriageways their lines, once they have their meetings.
    void draw() const;

private:
    /// A stretch within one lane section.
    struct Stretch {
        const LaneSection* section = nullptr;
        double from = 0;
        double to = 0;
    };

    struct Piece {
        const SourceRoad* road = nullptr;
        std::vector<Stretch> stretches;
        std::array<bool, 2> sides{};  ///< Whether it has the left lanes, and the right.

        double end(bool last) const { return last ? stretches.back().to : stretches.front().from; }
        /// Of one side, from the middle outwards.
        std::vector<PlacedLane> lanesAt(std::size_t side, double s) const;
    };

    void cut(const SourceRoad& road);
    /// Of the next carriageway, whose lanes it counts into `road`.
    std::array<Ports, 2> makePorts(const Piece& piece, Road& road) const;
    /// Returns the ports at its two ends.
    std::array<Ports, 2> add(const Piece& piece, const Road& road);
    double taperAt(roads::End end) const;
    bool widensAtOnce(roads::End from, roads::End onto) const;
    Vec3 pointAt(std::size_t index, double s) const;

    roads::LaneNet& net_;
    std::vector<Piece> pieces_;  ///< By carriageway.
    std::map<const SourceRoad*, std::array<Ports, 2>> ends_;
    std::vector<std::array<Ports, 2>> cuts_;
};

}  // namespace backlot::xodr
