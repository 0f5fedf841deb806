#pragma once

#include "core/map/map.h"

namespace backlot {

/// Every junction's lights in one frame, packed so that they stay in the cache. This is scratch.
class SignalBoard {
public:
    void update(const Map& map, Frame frame);

    /// As Junction::signalAt.
    Signal of(const Lane& turn) const {
        const Lights& lights = lights_[turn.junction];
        return (lights.groups >> turn.signalGroup & 1U) != 0 ? lights.signal : Signal::Red;
    }

private:
    struct Lights {
        Frame from = 0;  ///< They stay as they are from here until `to`.
        Frame to = 0;
        std::uint32_t groups = 0;  ///< All others are red.
        Signal signal = Signal::Red;
    };

    static Lights lightsOf(const Junction& junction, Frame frame);

    std::vector<Lights> lights_;
};

}  // namespace backlot
