#include "core/formats/sumo/stages.h"
#include "core/map/bend_easing.h"

namespace backlot::sumo {
namespace {

using namespace roads;

/// Ends each road on its own at the map's edge, a little short of the point that they shared.
void leaveMap(std::span<const End> ends, LaneNet& lanes) {
    constexpr double kShort = 2.5;  // m
    const std::string id = lanes.meetings[lanes.meetingAt(ends.front())].id;
    for (const End end : ends) {
        Carriageway& each = lanes.carriageways[end.link];
        const double length = planLength(each.line);
        const double cut = ends.size() > 1 ? std::min(kShort, length / 3) : 0;
        each.line = end.last ? partOf(each.line, 0, length - cut) : partOf(each.line, cut, length);
        each.meetings[end.last ? 1 : 0] = lanes.meetings.size();
        lanes.meetings.push_back({.id = id, .edge = true});
    }
}

}  // namespace

void addConnections(const Net& net, std::span<const End> arrivals, LaneNet& lanes, Omissions& omissions) {
    const std::vector<std::vector<End>> ends = lanes.ends();
    std::vector<bool> goesOn(ends.size());
    for (const NetConnection& connection : net.connections) {
        const std::size_t junction = net.edges[connection.from].to;
        goesOn[junction] = goesOn[junction] || !connection.turnsBack || ends[junction].size() == 1;
    }
    for (const NetConnection& connection : net.connections) {
        const End in = arrivals[connection.from];
        const End out = arrivals[connection.to].other();
        const std::size_t junction = lanes.meetingAt(in);
        if (goesOn[junction] && in != out) {
            lanes.passages.push_back({{in, connection.lanes[0]}, {out, connection.lanes[1]}});
        } else if (ends[junction].size() > 1) {
            omissions.add("U-turns left out that are not at dead ends", "junction",
                          net.junctions[junction].id);
        }
    }
    for (std::size_t junction = 0; junction < ends.size(); ++junction) {
        if (!goesOn[junction] && !ends[junction].empty()) {
            leaveMap(ends[junction], lanes);
        }
    }
}

}  // namespace backlot::sumo
