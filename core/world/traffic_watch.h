#pragma once

#include "core/world/simulation.h"

#include <set>

namespace backlot {

/// Measures vehicles from their poses alone, frame by frame, without trusting the driving code.
class TrafficWatch {
public:
    /// `give` is the metres by which boxes may overlap, for their rounded corners, and a step may be off.
    explicit TrafficWatch(const Assets& assets, double give = 0) : assets_(&assets), give_(give) {}

    /// Call it for each frame in turn.
    void see(const World& world, std::span<const Event> events);

    /// Overlaps, jumps and the run's own violations, each as a sentence.
    std::vector<std::string> faults;
    double longestStand = 0;     ///< s within 2 m of one place
    std::string longestStander;  ///< Who, when and why.
    double hardestBraking = 0;   ///< m/s²
    std::string hardestBraker;
    double hardestSideways = 0;  ///< m/s²
    double metresDriven = 0;
    double secondsDriven = 0;

private:
    struct Seen {
        EntityId id;
        Vec3 position{0};
        Vec2f forward{0};
        float speed = 0;
        float axleSpeed = 0;
        Vec2 anchor{0};
        Frame anchoredAt = 0;
    };

    void checkStep(const World& world, const Vehicle& vehicle, Seen& seen);
    void checkStand(const World& world, const Vehicle& vehicle, Seen& seen);
    void checkOverlaps(const World& world);
    std::string accountOf(const World& world, const Vehicle& vehicle) const;

    const Assets* assets_;
    double give_;
    std::vector<Seen> seen_;  ///< By slot.
    std::set<std::pair<EntityId, EntityId>> overlapped_;
};

}  // namespace backlot
