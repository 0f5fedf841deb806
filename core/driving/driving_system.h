#pragma once

#include "core/base/workers.h"
#include "core/driving/thinking.h"
#include "core/driving/traffic/ambient.h"
#include "core/driving/traffic/junction_arbiter.h"
#include "core/driving/traffic/occupants.h"

namespace backlot {

/// Steps every vehicle. It keeps only scratch, so it can take up any world of its map at any frame.
class DrivingSystem {
public:
    DrivingSystem(const RoadRules& rules, std::uint32_t ambientCount);

    void populate(Fleet fleet, EventSink& events) const {
        ambient_.populate(fleet, objects_.occupants, events);
    }

    /// Advances each preview, then thinks, then settles junctions. Real vehicles are left for physics to
    /// move.
    void step(Fleet fleet, const Senses& senses, const Workers& workers, EventSink& events);

    /// Lets vehicles in at the map's edges after a step, and returns their slots.
    std::vector<std::uint32_t> letIn(Fleet fleet, EventSink& events) const {
        return ambient_.topUp(fleet, occupancy_, unsettledRoads_, events);
    }

private:
    /// What one chunk of vehicles proposes; the chunks are committed in order.
    struct Proposals {
        EventSink events;
        std::vector<JunctionRequest> requests;
        /// Far vehicles that did not think in this frame, each with the junction that it wants.
        std::vector<std::pair<std::uint32_t, std::int32_t>> standing;
        std::vector<SidestepPlan> plans;
        std::vector<std::pair<std::uint32_t, Afterthought>> chores;
    };

    void prepare(Fleet fleet, const Workers& workers, EventSink& events) const;
    void move(Fleet fleet, EntityId playersVehicle, const Workers& workers);
    void propose(const Surroundings& around, Fleet fleet, std::uint32_t slot, Proposals& proposals) const;
    void commit(Fleet fleet, EventSink& events);

    RoadRules rules_;
    AmbientTraffic ambient_;
    RoadObjects objects_;
    TurnTable turns_;
    JunctionArbiter arbiter_{turns_};
    Shadows shadows_;
    LaneOccupancy occupancy_;
    std::vector<std::vector<Occupant>>
        occupants_;                          ///< By chunk, then the borrowed stretches and the objects.
    std::vector<std::vector<Shadow>> cast_;  ///< Likewise, then those of the leases.
    std::vector<Proposals> proposals_;       ///< By chunk.
    std::vector<JunctionRequest> requests_;
    std::vector<std::int32_t> unsettledRoads_;  ///< On which a sidestep has begun that the occupancy lacks.
    std::vector<std::uint8_t> asked_;           ///< By junction: someone who thought in this frame wants it.
};

}  // namespace backlot
