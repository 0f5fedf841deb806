#include "core/driving/traffic/signal_board.h"

namespace backlot {

SignalBoard::Lights SignalBoard::lightsOf(const Junction& junction, Frame frame) {
    Frame cycle = 0;
    for (const Phase& phase : junction.phases) {
        cycle += phase.green + phase.amber + phase.allRed;
    }
    Frame from = cycle > 0 ? frame - (frame + junction.cycleOffset) % cycle : 0;
    for (const Phase& phase : junction.phases) {
        for (const auto& [length, signal] : {std::pair(phase.green, Signal::Green),
                                             {phase.amber, Signal::Amber},
                                             {phase.allRed, Signal::Red}}) {
            if (frame < from + length) {
                return {from, from + length, phase.greenGroups, signal};
            }
            from += length;
        }
    }
    return {0, std::numeric_limits<Frame>::max(), ~0U, Signal::Green};
}

void SignalBoard::update(const Map& map, Frame frame) {
    lights_.resize(map.junctions.size());
    for (std::size_t index = 0; index < lights_.size(); ++index) {
        if (frame < lights_[index].from || frame >= lights_[index].to) {
            lights_[index] = lightsOf(map.junctions[index], frame);
        }
    }
}

}  // namespace backlot
