#pragma once

#include "core/base/random.h"
#include "core/driving/drive_context.h"

namespace backlot {

/// Keeps a set count of mixed vehicles going: spread over the lanes at first, and then let in at the
/// map's edges as others leave.
class AmbientTraffic {
public:
    /// The vehicles of the map's traffic areas come on top of `count`.
    AmbientTraffic(const RoadRules& rules, std::uint32_t count);

    /// Places as many as there is room for, clear of those occupants and of the vehicles that are there.
    void populate(Fleet fleet, std::vector<Occupant> placed, EventSink& events) const;

    /// Lets vehicles in at free edges, if there are too few, and returns their slots.
    std::vector<std::uint32_t> topUp(Fleet fleet, const LaneOccupancy& occupancy,
                                     std::span<const std::int32_t> shunnedRoads, EventSink& events) const;

private:
    /// Lanes to draw from, each with the sum of the weights up to and including it.
    struct Lottery {
        std::vector<LaneIndex> lanes;
        std::vector<double> totals;

        void add(LaneIndex lane, double weight);
        LaneIndex draw(Random& random) const;
    };

    /// The stretches of each lane that vehicles stand on, in m along it.
    using Taken = std::vector<std::vector<std::pair<double, double>>>;

    /// Adds vehicles until there are `goal` in all, or the lanes are full. With an outline, only inside it.
    void scatter(Fleet fleet, std::uint32_t goal, const Lottery& lanes, const Outline& within, Taken& taken,
                 Random& random, EventSink& events) const;
    Lottery lanesIn(const Outline& outline) const;

    Temperament temperamentOf(EntityId vehicle) const;

    /// The next ambient vehicle, of a type that can roam from the lane.
    Vehicle drawVehicle(const Fleet& fleet, const Lane& lane, Random& random) const;
    std::uint32_t launch(Fleet fleet, const Vehicle& vehicle, const LaneSpot& spot, const Because& because,
                         EventSink& events) const;

    RoadRules rules_;
    std::uint32_t count_;
    Lottery anywhere_;
    Lottery entries_;
};

}  // namespace backlot
