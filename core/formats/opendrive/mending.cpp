#include "core/formats/opendrive/mending.h"

#include "core/map/sweep.h"

#include <set>

namespace backlot::xodr {
namespace {

using namespace roads;

/// The way that traffic arrives at an end.
Vec2 headingInto(const LaneNet& net, End end) {
    const Line& line = net.carriageways[end.link].line;
    return unitOr(Vec2(net.pointAt(end) - line[end.last ? line.size() - 2 : 1]));
}

/// 1 for straight on, and -1 for a U-turn.
double straightnessOf(const LaneNet& net, const Passage& passage) {
    return -glm::dot(headingInto(net, passage.from.end), headingInto(net, passage.to.end));
}

bool turnsOnTheSpot(const LaneNet& net, const Passage& passage) {
    constexpr double kReversed = -0.9;
    const auto isNear = [&](Vec3 point) {
        return glm::distance(Vec2(point), Vec2(net.pointAt(passage.from.end))) < 1.5 * kTightestCarRadius;
    };
    return straightnessOf(net, passage) < kReversed && isNear(net.pointAt(passage.to.end)) &&
           std::ranges::all_of(passage.via, isNear);
}

/// netconvert writes each direction as a road of its own, so its dead ends have no room for a loop.
void openTightDeadEnds(LaneNet& net, Omissions& omissions) {
    const std::vector<std::vector<End>> ends = net.ends();
    std::set<std::size_t> opened;
    for (const Passage& passage : net.passages) {
        const std::size_t meeting = net.meetingAt(passage.from.end);
        const auto isOneWay = [&](End end) {
            const Road& road = net.carriageways[end.link].road;
            return road.forward == 0 || road.backward == 0;
        };
        if (ends[meeting].size() == 2 && std::ranges::all_of(ends[meeting], isOneWay) &&
            turnsOnTheSpot(net, passage)) {
            opened.insert(meeting);
        }
    }
    std::erase_if(net.passages,
                  [&](const Passage& each) { return opened.contains(net.meetingAt(each.from.end)); });
    for (const std::size_t meeting : opened) {
        const Meeting edge{.id = net.meetings[meeting].id, .edge = true};
        omissions.add("dead ends with no room to turn, made edges of the map", "junction", edge.id);
        net.meetings[meeting] = edge;
        const End second = ends[meeting][1];
        net.carriageways[second.link].meetings[second.last ? 1 : 0] = net.meetings.size();
        net.meetings.push_back(edge);
    }
}

/// A dead end's node is the middle of its turning loop, which lies beyond the lanes.
void placeTurnarounds(LaneNet& net) {
    constexpr double kLoopReach = 8;  // m
    const std::vector<std::vector<End>> ends = net.ends();
    for (const Passage& passage : net.passages) {
        if (const End end = passage.from.end; ends[net.meetingAt(end)].size() == 1) {
            net.meetings[net.meetingAt(end)].at =
                net.pointAt(end) + Vec3(headingInto(net, end) * kLoopReach, 0);
        }
    }
    // It gets a loop that any car can drive.
    std::erase_if(net.passages,
                  [&](const Passage& passage) { return ends[net.meetingAt(passage.from.end)].size() == 1; });
}

/// A controller may hold all the lights of a junction, and says nothing then of their order.
void splitCrossingGreens(LaneNet& net, Omissions& omissions) {
    constexpr double kAligned = 0.8;  // cosine
    std::set<End> goStraight;
    for (const Passage& passage : net.passages) {
        if (straightnessOf(net, passage) > kAligned) {
            goStraight.insert(passage.from.end);
        }
    }
    for (Meeting& meeting : net.meetings) {
        for (std::size_t i = 0; i < meeting.greens.size(); ++i) {
            Green later = meeting.greens[i];
            std::vector<End> kept;
            std::erase_if(later.ends, [&](End end) {
                const bool crosses =
                    goStraight.contains(end) && std::ranges::any_of(kept, [&](End other) {
                        return goStraight.contains(other) &&
                               std::abs(glm::dot(headingInto(net, end), headingInto(net, other))) < kAligned;
                    });
                kept.insert(kept.end(), crosses ? 0 : 1, end);
                return !crosses;
            });
            if (!later.ends.empty()) {
                omissions.add("controllers that hold crossing streams, split into phases", "junction",
                              meeting.id);
                meeting.greens[i].ends = std::move(kept);
                meeting.greens.push_back(std::move(later));
            }
        }
    }
}

}  // namespace

void mendForDriving(LaneNet& net, Omissions& omissions) {
    openTightDeadEnds(net, omissions);
    placeTurnarounds(net);
    splitCrossingGreens(net, omissions);
}

}  // namespace backlot::xodr
