#include "core/map/right_of_way.h"

#include "core/base/hash.h"

namespace backlot {
namespace {

constexpr std::uint8_t kMinor = 0;
constexpr std::uint8_t kMajor = 2;
constexpr std::uint8_t kRing = 4;
constexpr std::size_t kMostGroups = 3;                         // more would make each wait too long
constexpr std::size_t kMostAuthoredGroups = 32 - kMostGroups;  // each is a bit of a word

constexpr Frame kAllRedUnset = -1;

double importanceOf(const Road& road) {
    return 100 * static_cast<double>(road.roadClass) + 10 * std::max(road.forward, road.backward) +
           road.speed / 5;
}

/// The main road is the most important pair of arms that traffic can pass between; the straighter, if tied.
void rankArms(const Map& map, const Junction& junction, std::vector<ArmRule>& rules) {
    const std::vector<Arm>& arms = junction.arms;
    const auto roadOf = [&](std::size_t arm) -> const Road& { return map.authored.roads[arms[arm].road]; };
    const auto goesOn = [&](std::size_t in, std::size_t out) {
        const double straightness = -glm::dot(directionOf(map, arms[in]), directionOf(map, arms[out]));
        const bool usable = in != out && !arms[in].in.empty() && !arms[out].out.empty();
        return usable ? importanceOf(roadOf(in)) + importanceOf(roadOf(out)) + 8 * straightness : -kInfinity;
    };
    std::size_t main = 0;
    std::size_t onward = 0;
    for (std::size_t in = 0; in < arms.size(); ++in) {
        for (std::size_t out = 0; out < arms.size(); ++out) {
            if (goesOn(in, out) > goesOn(main, onward)) {
                main = in;
                onward = out;
            }
        }
    }
    const bool hasRing =
        std::ranges::any_of(arms, [&](const Arm& arm) { return map.authored.roads[arm.road].roundabout; });
    // One node of several cannot speak for the arms of the others.
    const std::vector<std::string>& named = map.authored.nodes[junction.nodes.front()].priority;
    const bool authored = junction.nodes.size() == 1 && !named.empty();
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        // The other half of a dual carriageway is main road too.
        const bool oncoming = glm::dot(directionOf(map, arms[arm]), directionOf(map, arms[onward])) > 0.9 &&
                              arms[onward].in.empty() && roadOf(arm).roadClass >= roadOf(main).roadClass;
        const bool major = !hasRing && (authored ? std::ranges::count(named, roadOf(arm).id) > 0
                                                 : arm == main || arm == onward || oncoming);
        rules[arm].rightOfWay = roadOf(arm).roundabout ? kRing : (major ? kMajor : kMinor);
    }
}

void addPhase(Junction& junction, Frame green, std::optional<double> allRed = {}) {
    junction.phases.push_back({.greenGroups = 1U << junction.phases.size(),
                               .green = green,
                               .allRed = allRed ? frameAt(*allRed) : kAllRedUnset});
}

void joinPhase(const Map& map, const Arm& arm, std::size_t group, Junction& junction, ArmRule& rule) {
    rule.signalGroup = static_cast<std::uint8_t>(group);
    junction.phases[group].amber =
        std::max(junction.phases[group].amber, amberFor(map.authored.roads[arm.road].speed));
}

/// Returns for each arm whether it now has a phase. A phase that names no arm is passed over.
std::vector<bool> takeAuthoredPhases(const Map& map, Junction& junction, std::vector<ArmRule>& rules) {
    std::vector<bool> placed(junction.arms.size());
    for (const std::int32_t node : junction.nodes) {
        for (const SignalPhase& phase : map.authored.nodes[node].phases) {
            const std::size_t group = junction.phases.size();
            for (std::size_t index = 0; index < junction.arms.size() && group < kMostAuthoredGroups;
                 ++index) {
                const Arm& arm = junction.arms[index];
                if (placed[index] || arm.in.empty() ||
                    std::ranges::count(phase.roads, map.authored.roads[arm.road].id) == 0) {
                    continue;
                }
                if (group == junction.phases.size()) {
                    addPhase(junction, frameAt(phase.green), phase.allRed);
                }
                joinPhase(map, arm, group, junction, rules[index]);
                placed[index] = true;
            }
        }
    }
    return placed;
}

/// Of the arms that the designer has given no phase, those that face each other share a green.
void planSignals(const Map& map, Junction& junction, std::vector<ArmRule>& rules) {
    constexpr double kInLine = 0.8;  // cosine
    const std::vector<bool> placed = takeAuthoredPhases(map, junction, rules);
    const std::size_t authored = junction.phases.size();
    std::vector<Vec2> axes;
    for (std::size_t index = 0; index < junction.arms.size(); ++index) {
        const Arm& arm = junction.arms[index];
        if (arm.in.empty() || placed[index]) {
            continue;
        }
        const Vec2 direction = directionOf(map, arm);
        const auto alignment = [&](Vec2 axis) { return std::abs(glm::dot(axis, direction)); };
        const auto nearest = std::ranges::max_element(axes, {}, alignment);
        const bool shares =
            nearest != axes.end() && (alignment(*nearest) > kInLine || axes.size() == kMostGroups);
        const std::size_t group = authored + (shares ? nearest - axes.begin() : axes.size());
        if (!shares) {
            axes.push_back(direction);
            addPhase(junction, 0);
        }
        joinPhase(map, arm, group, junction, rules[index]);
        Phase& phase = junction.phases[group];
        phase.green = std::max(phase.green, frameAt(arm.in.size() > 1 ? 26 : 18));
    }
    // With one phase, nothing crosses but people on foot.
    const bool alone = junction.phases.size() == 1;
    for (Phase& phase : junction.phases) {
        phase.green = alone && authored == 0 ? frameAt(45) : phase.green;
        phase.allRed = phase.allRed == kAllRedUnset ? frameAt(alone ? 10 : 1.5) : phase.allRed;
    }
    // Junctions differ, so that a town does not change all at once.
    junction.cycleOffset =
        static_cast<Frame>(hashBytes(std::as_bytes(std::span(junction.name))) % frameAt(600));
    for (const std::int32_t node : junction.nodes) {
        if (const std::optional<double> offset = map.authored.nodes[node].offset) {
            junction.cycleOffset = frameAt(*offset);
        }
    }
}

/// Whether a turn from this road lies across one from another, in the same green, for most of that green.
bool holdsUpItsGreen(const Map& map, const Junction& junction, std::int32_t road) {
    constexpr float kLongWay = 60;  // m
    const LaneIndex end = junction.firstTurn + junction.turnCount;
    const auto roadOf = [&](LaneIndex turn) { return map.lanes[map.lanes[turn].from].road; };
    for (LaneIndex own = junction.firstTurn; own < end; ++own) {
        for (LaneIndex other = junction.firstTurn; other < end && roadOf(own) == road; ++other) {
            if (roadOf(other) != road && map.lanes[own].signalGroup == map.lanes[other].signalGroup &&
                junction.clearAt(own, SizeClass::Car, other, SizeClass::Car) > kLongWay) {
                return true;
            }
        }
    }
    return false;
}

/// So that a driver who misses one green still goes within three minutes.
void shortenCycle(Junction& junction) {
    constexpr double kLongestCycle = 84;   // s
    constexpr double kShortestGreen = 10;  // s
    Frame green = 0;
    Frame between = 0;
    for (const Phase& phase : junction.phases) {
        green += phase.green;
        between += phase.amber + phase.allRed;
    }
    const double share = std::min(1.0, static_cast<double>(frameAt(kLongestCycle) - between) / green);
    for (Phase& phase : junction.phases) {
        phase.green = std::max(frameAt(kShortestGreen), static_cast<Frame>(phase.green * share));
    }
}

}  // namespace

Frame amberFor(double speed) {
    constexpr double kAmberBraking = 3;  // m/s²
    return frameAt(std::clamp(1 + speed / (2 * kAmberBraking), 3.0, 7.0));
}

std::vector<ArmRule> ruleArms(const Map& map, Junction& junction) {
    std::vector<ArmRule> rules(junction.arms.size());
    if (junction.control == Control::Signal) {
        planSignals(map, junction, rules);
    } else if (junction.control == Control::Priority) {
        rankArms(map, junction, rules);
    }
    return rules;
}

void fitSignalsToTurns(Map& map, Junction& junction) {
    constexpr double kUsualTurn = 35;  // m
    constexpr double kSpeed = 20;      // m/s; generous, since those who start also take time to reach them
    constexpr std::size_t kMostPhases = 4;
    if (junction.phases.size() < 2) {
        return;
    }
    const std::span<Lane> turns = std::span(map.lanes).subspan(junction.firstTurn, junction.turnCount);
    const bool authored = map.hasAuthoredPhases(junction);
    for (const Arm& arm : junction.arms) {
        if (authored || junction.phases.size() == kMostPhases || !holdsUpItsGreen(map, junction, arm.road)) {
            continue;
        }
        const auto group = static_cast<std::uint8_t>(junction.phases.size());
        Phase own;
        for (Lane& turn : turns) {
            if (map.lanes[turn.from].road == arm.road) {
                own = junction.phases[std::exchange(turn.signalGroup, group)];
            }
        }
        own.greenGroups = 1U << group;
        junction.phases.push_back(own);
    }
    for (const Lane& turn : turns) {
        Phase& phase = junction.phases[turn.signalGroup];
        phase.allRed = std::max(phase.allRed, frameAt((turn.length - kUsualTurn) / kSpeed));
    }
    if (!authored) {
        shortenCycle(junction);
    }
}

Signal Junction::signalAt(std::uint8_t group, Frame frame) const {
    Frame cycle = 0;
    for (const Phase& phase : phases) {
        cycle += phase.green + phase.amber + phase.allRed;
    }
    if (cycle == 0) {
        return Signal::Green;
    }
    Frame into = (frame + cycleOffset) % cycle;
    for (const Phase& phase : phases) {
        if ((phase.greenGroups >> group & 1U) != 0 && into >= 0 && into < phase.green + phase.amber) {
            return into < phase.green ? Signal::Green : Signal::Amber;
        }
        into -= phase.green + phase.amber + phase.allRed;
    }
    return Signal::Red;
}

}  // namespace backlot
