#pragma once

#include "core/scene/condition/condition.h"
#include "core/scene/scene.h"

namespace backlot {

struct ExpectationOutcome {
    Expectation expectation;
    bool met = false;
    Frame frame = 0;                     ///< The frame that decided it, or the last one seen.
    std::string evidence;                ///< Its paths' values at that frame: "car.speed is 16.2".
    std::vector<std::string> neverSeen;  ///< Fields that were asked for and had no value in any frame.
};

/// Judges expectations as a run goes forwards.
class ExpectationTracker {
public:
    static Result<ExpectationTracker> create(std::span<const Expectation> expectations);

    /// Call it for each frame in turn, from frame 0.
    void observe(const Assets& assets, const World& world);

    /// The verdicts if the run ends with `world`, the last that was observed.
    std::vector<ExpectationOutcome> outcomes(const Assets& assets, const World& world) const;

private:
    struct Watch {
        Condition condition;
        ExpectationOutcome outcome;
        bool decided = false;
        std::map<std::string, bool> seen;  ///< By spelling, of the fields that were asked for.
    };

    std::vector<Watch> watches_;
};

/// "by 12 s: car.x > 5", or "always: car.speed < 15".
std::string titleOf(const Expectation& expectation);

}  // namespace backlot
