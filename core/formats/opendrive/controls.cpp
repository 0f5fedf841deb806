#include "core/formats/opendrive/links.h"

#include <set>

namespace backlot::xodr {
namespace {

using namespace roads;

/// The ends at which the traffic that a sign is for arrives at a junction.
std::vector<End> guardedBy(const Sign& sign, const SourceRoad& road, const Pieces& pieces,
                           const Linking& linking) {
    constexpr double kGuardReach = 60;  // m
    std::vector<End> ends;
    for (const bool forward : {false, true}) {
        if (const auto entry = linking.entries.find({&road, forward}); entry != linking.entries.end()) {
            // On a connecting road of one direction there is only one stream that it can mean.
            if (sign.forward != !forward || !linking.entries.contains({&road, !forward})) {
                ends.push_back(entry->second);
            }
            continue;
        }
        const Ports& ports = pieces.portsOf(road, forward);
        const auto port = std::ranges::find(ports, true, &Port::arrives);
        if (port != ports.end() && sign.forward.value_or(sign.s > road.length / 2) == forward &&
            (forward ? road.length - sign.s : sign.s) < kGuardReach) {
            ends.push_back(port->lane.end);
        }
    }
    return ends;
}

void settleControl(std::span<const End> arrivals, const std::multimap<End, SignKind>& signs,
                   Meeting& meeting) {
    const auto has = [&](End end, SignKind kind) {
        const auto [first, last] = signs.equal_range(end);
        return std::any_of(first, last, [&](const auto& sign) { return sign.second == kind; });
    };
    const auto countOf = [&](SignKind kind) {
        return std::ranges::count_if(arrivals, [&](End end) { return has(end, kind); });
    };
    if (countOf(SignKind::Light) > 0) {
        meeting.control = Control::Signal;
    } else if (arrivals.size() > 1 && countOf(SignKind::Stop) == std::ssize(arrivals)) {
        meeting.control = Control::AllWayStop;
    } else if (countOf(SignKind::NoPriority) > 0) {
        meeting.control = Control::Uncontrolled;
    } else if (countOf(SignKind::Stop) + countOf(SignKind::GiveWay) > 0) {
        std::ranges::copy_if(arrivals, std::back_inserter(meeting.priority),
                             [&](End end) { return !signs.contains(end); });
    }
}

/// A road has one rank here, so it has right of way if its turns are more often named higher than lower.
void addPriorities(const Source& source, const SourceJunction& junction, const Linking& linking,
                   Meeting& meeting) {
    if (meeting.control != Control::Auto || !meeting.priority.empty()) {
        return;
    }
    std::map<End, int> leads;
    for (const auto& [high, low] : junction.priorities) {
        for (const bool forward : {false, true}) {
            for (const auto& [id, lead] : {std::pair(&high, 1), std::pair(&low, -1)}) {
                if (const auto entry = linking.entries.find({source.find(*id), forward});
                    entry != linking.entries.end()) {
                    leads[entry->second] += lead;
                }
            }
        }
    }
    for (const auto& [end, lead] : leads) {
        meeting.priority.insert(meeting.priority.end(), lead > 0 ? 1 : 0, end);
    }
}

/// Each controller that has the lights of a further road is a phase.
void addGreens(const Source& source, const SourceJunction& junction,
               const std::multimap<std::string, End>& lights, std::size_t index, LaneNet& net) {
    net.meetings[index].offset = junction.offset;
    std::set<End> placed;
    for (const std::string& id : junction.controllers) {
        const auto controller = source.controllers.find(id);
        if (controller == source.controllers.end()) {
            continue;
        }
        Green green{.seconds = controller->second.green, .allRed = controller->second.allRed};
        for (const std::string& signal : controller->second.signals) {
            for (auto [light, last] = lights.equal_range(signal); light != last; ++light) {
                if (net.meetingAt(light->second) == index && placed.insert(light->second).second) {
                    green.ends.push_back(light->second);
                }
            }
        }
        if (!green.ends.empty()) {
            net.meetings[index].greens.push_back(std::move(green));
        }
    }
}

}  // namespace

void addControls(const Source& source, const Pieces& pieces, const Linking& linking, LaneNet& net,
                 Omissions& omissions) {
    std::multimap<End, SignKind> signs;
    std::multimap<std::string, End> lights;
    for (const SourceRoad& road : source.roads) {
        for (const Sign& sign : road.signs) {
            std::vector<End> ends = guardedBy(sign, road, pieces, linking);
            std::erase_if(ends, [&](End end) { return net.meetings[net.meetingAt(end)].edge; });
            if (ends.empty()) {
                omissions.add("signals and signs left out that guard no junction", "signal", sign.id);
            }
            for (const End end : ends) {
                signs.emplace(end, sign.kind);
                lights.emplace(sign.id, end);
            }
        }
    }
    std::vector<std::vector<End>> arrivals = net.ends();
    for (std::size_t index = 0; index < arrivals.size(); ++index) {
        std::erase_if(arrivals[index],
                      [&](End end) { return net.carriageways[end.link].lanesTowards(end.last) == 0; });
        settleControl(arrivals[index], signs, net.meetings[index]);
    }
    for (std::size_t i = 0; i < source.junctions.size(); ++i) {
        if (linking.meetings[i]) {
            addGreens(source, source.junctions[i], lights, *linking.meetings[i], net);
            addPriorities(source, source.junctions[i], linking, net.meetings[*linking.meetings[i]]);
        }
    }
}

}  // namespace backlot::xodr
