#include "core/formats/sumo/stages.h"
#include "core/map/right_of_way.h"

#include <numeric>

namespace backlot::sumo {
namespace {

using namespace roads;

/// The connections of one junction, by the end at which they arrive.
using Approaches = std::map<End, std::vector<const NetConnection*>>;

/// How much of an approach has a green; zero in a phase that only changes the lights.
int greenOf(const ProgramPhase& phase, std::span<const NetConnection* const> connections) {
    int score = 0;
    for (const NetConnection* connection : connections) {
        const auto place = static_cast<std::size_t>(connection->signal);
        const char light =
            !connection->program.empty() && place < phase.state.size() ? phase.state[place] : 'r';
        score += light == 'G' ? 3 : (light == 'g' ? 2 : 0);
    }
    return phase.state.find_first_of("yYu") == std::string::npos ? score : 0;
}

/// A road has one green here, so it takes the phase that lets most of its traffic go.
std::map<std::size_t, Green> choosePhases(std::span<const ProgramPhase> phases,
                                          const Approaches& approaches) {
    std::map<std::size_t, Green> greens;
    for (const auto& approach : approaches) {
        const auto best = std::ranges::max_element(phases, {}, [&](const ProgramPhase& phase) {
            return std::pair(greenOf(phase, approach.second), phase.seconds);
        });
        if (best != phases.end() && greenOf(*best, approach.second) > 0) {
            greens[best - phases.begin()].ends.push_back(approach.first);
        }
    }
    return greens;
}

/// A phase that lets only some of the next green's roads go starts that green.
std::map<std::size_t, Green> withLeadingPhases(const std::map<std::size_t, Green>& chosen,
                                               std::span<const ProgramPhase> phases,
                                               const Approaches& approaches) {
    std::map<std::size_t, Green> greens;
    for (const auto& each : chosen) {
        const auto leads = [&](std::size_t phase) {
            bool any = false;
            bool others = false;
            for (const auto& [end, connections] : approaches) {
                (std::ranges::count(each.second.ends, end) > 0 ? any : others) |=
                    greenOf(phases[phase], connections) > 0;
            }
            return any && !others && !chosen.contains(phase);
        };
        std::size_t start = each.first;
        while (chosen.size() > 1 && leads((start + phases.size() - 1) % phases.size())) {
            start = (start + phases.size() - 1) % phases.size();
        }
        greens[start] = each.second;
    }
    return greens;
}

/// Each green runs on until the last before the next that lets anyone go, so the cycle keeps its length and
/// its place in time. Returns whether any phase was taken up in that way.
bool addGreens(const Program& program, const Approaches& approaches, const LaneNet& lanes, Meeting& meeting) {
    const std::vector<ProgramPhase>& phases = program.phases;
    const std::map<std::size_t, Green> chosen =
        withLeadingPhases(choosePhases(phases, approaches), phases, approaches);
    bool merged = false;
    double cycle = 0;
    for (auto [first, green] : chosen) {
        double slot = phases[first].seconds;
        green.seconds = slot;
        for (std::size_t i = (first + 1) % phases.size(); !chosen.contains(i); i = (i + 1) % phases.size()) {
            slot += phases[i].seconds;
            if (std::ranges::any_of(approaches,
                                    [&](const auto& each) { return greenOf(phases[i], each.second) > 0; })) {
                green.seconds = slot;
                merged = true;
            }
        }
        Frame amber = 0;
        for (const End end : green.ends) {
            amber = std::max(amber, amberFor(lanes.carriageways[end.link].road.speed));
        }
        green.seconds = std::min(green.seconds, slot - secondsOf(amber));
        green.allRed = slot - secondsOf(amber) - green.seconds;
        meeting.greens.push_back(std::move(green));
        cycle += slot;
    }
    if (cycle > 0) {
        const double start =
            std::accumulate(phases.begin(), phases.begin() + chosen.begin()->first, program.offset,
                            [](double sum, const ProgramPhase& phase) { return sum + phase.seconds; });
        meeting.offset = std::fmod(cycle - std::fmod(start, cycle), cycle);
    }
    return merged;
}

/// A program for several junctions can leave one idle for minutes while it serves the others.
bool cutIdleTime(Meeting& meeting) {
    constexpr double kLongestIdle = 12;  // s
    bool cut = false;
    for (Green& green : meeting.greens) {
        if (green.allRed > kLongestIdle) {
            green.allRed.reset();
            meeting.offset.reset();
            cut = true;
        }
    }
    return cut;
}

bool isSwitchedOff(const Program& program) {
    return std::ranges::all_of(program.phases, [](const ProgramPhase& phase) {
        return phase.state.find_first_not_of("oO") == std::string::npos;
    });
}

const Program* programOf(const Net& net, const Approaches& approaches) {
    for (const auto& [end, connections] : approaches) {
        for (const NetConnection* connection : connections) {
            if (const auto found = net.programs.find(connection->program); found != net.programs.end()) {
                return &found->second;
            }
        }
    }
    return nullptr;
}

void addRightOfWay(std::string_view type, const Approaches& approaches, Meeting& meeting) {
    if (type == "allway_stop") {
        meeting.control = Control::AllWayStop;
    } else if (type == "right_before_left" || type == "left_before_right" || type == "unregulated") {
        meeting.control = Control::Uncontrolled;
    } else {
        for (const auto& [end, connections] : approaches) {
            if (std::ranges::any_of(connections, &NetConnection::major)) {
                meeting.priority.push_back(end);
            }
        }
        meeting.priority.resize(meeting.priority.size() < approaches.size() ? meeting.priority.size() : 0);
    }
}

}  // namespace

void addControls(const Net& net, std::span<const End> arrivals, LaneNet& lanes, Omissions& omissions) {
    std::map<std::size_t, Approaches> junctions;
    for (const NetConnection& connection : net.connections) {
        const End in = arrivals[connection.from];
        if (!lanes.meetings[lanes.meetingAt(in)].edge) {
            junctions[lanes.meetingAt(in)][in].push_back(&connection);
        }
    }
    std::map<const Program*, int> users;
    for (const auto& [index, approaches] : junctions) {
        ++users[programOf(net, approaches)];
    }
    for (const auto& [index, approaches] : junctions) {
        Meeting& meeting = lanes.meetings[index];
        const Program* program = programOf(net, approaches);
        if (program == nullptr || (!program->phases.empty() && isSwitchedOff(*program))) {
            addRightOfWay(net.junctions[index].type, approaches, meeting);
            continue;
        }
        meeting.control = Control::Signal;
        if (addGreens(*program, approaches, lanes, meeting)) {
            omissions.add("signals whose phases for single turns are merged into the green beside them",
                          "junction", meeting.id);
        }
        if (users[program] > 1 && cutIdleTime(meeting)) {
            omissions.add("signals that share a program, and here no longer wait while it serves the others",
                          "junction", meeting.id);
        }
    }
}

}  // namespace backlot::sumo
