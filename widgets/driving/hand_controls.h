#pragma once

#include "core/actors/motion.h"

namespace backlot::ui {

struct DrivingKeys {
    bool ahead = false;
    bool back = false;
    bool left = false;
    bool right = false;
    bool handbrake = false;
    bool hurry = false;  ///< On foot.
};

/// Makes controls that a car can be driven with from keys, which are only up or down.
class HandControls {
public:
    /// The controls after the keys have been held for `seconds` more, at a speed in m/s.
    Controls advance(const DrivingKeys& keys, double speed, double seconds);

private:
    double wheel_ = 0;  ///< From -1, hard right, to 1, hard left.
};

}  // namespace backlot::ui
