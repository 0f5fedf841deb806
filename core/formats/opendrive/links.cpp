#include "core/formats/opendrive/links.h"

#include "core/formats/roads/lines.h"
#include "core/map/bend_easing.h"
#include "core/map/turn_path.h"

#include <numeric>

namespace backlot::xodr {
namespace {

using namespace roads;

constexpr std::string_view kBrokenLinks = "links left out that name no road of the file";

bool isEndNearer(const SourceRoad& road, Vec2 point) {
    return glm::distance(road.endPoint(true), point) < glm::distance(road.endPoint(false), point);
}

const Port* findPort(const Ports& ports, std::optional<int> id) {
    const auto found = std::ranges::find(ports, id, &Port::id);
    return found != ports.end() ? &*found : nullptr;
}

bool hasLane(const SourceRoad& road, int id) {
    return std::ranges::any_of(road.sections, [&](const LaneSection& section) {
        return std::ranges::count(section.sides[id > 0 ? 0 : 1], id, &SourceLane::id) > 0;
    });
}

/// Adds a lane of a connecting road to a path, unless it is not for driving. Returns its id in the next road,
/// if the file says.
std::optional<int> trace(const SourceRoad& road, int id, bool forward, Line& path) {
    constexpr int kMostSteps = 500;
    std::optional<int> next;
    for (std::size_t i = 0; i < road.sections.size(); ++i) {
        const LaneSection& section = road.sections[forward ? i : road.sections.size() - 1 - i];
        const std::size_t side = id > 0 ? 0 : 1;
        const auto lane = std::ranges::find(section.sides[side], id, &SourceLane::id);
        if (lane == section.sides[side].end() || (i == 0 && !lane->drivable)) {
            break;
        }
        const int steps = std::clamp(static_cast<int>(section.to - section.from), 1, kMostSteps);
        for (int step = 0; step <= steps; ++step) {
            const double s =
                std::lerp(section.from, section.to, 1.0 * (forward ? step : steps - step) / steps);
            path.emplace_back(road.plan.at(s).beside(
                                  road.lanesAt(section, side, s)[lane - section.sides[side].begin()].middle),
                              road.elevation.at(s));
        }
        next = lane->links[forward ? 1 : 0];
        id = next.value_or(id);
    }
    return next;
}

/// Points along a path from one lane to another, unless a simple curve follows it closely.
Line viaOf(const Line& path, const Port& from, const Port& to) {
    constexpr double kSpacing = 2.5;  // m
    constexpr double kMostStray = 0.8;
    constexpr double kLongest = 1e4;  // m; a damaged number can make it any length, or none
    const double length = planLength(path);
    const int pieces = length < kLongest ? static_cast<int>(length / kSpacing) : 0;
    if (pieces < 3) {
        return {};
    }
    const Line even = resampled(path, pieces);
    const Line via(even.begin() + 1, even.end() - 1);
    const Line simple = turnPath({path.front(), from.middle.along * (from.lane.end.last ? 1.0 : -1.0)},
                                 {path.back(), to.middle.along * (to.lane.end.last ? -1.0 : 1.0)}, {});
    return from.lane.end == to.lane.end || straysFrom(simple, via, kMostStray) ? via : Line();
}

class PieceLinker {
public:
    PieceLinker(const Source& source, const Pieces& pieces, LaneNet& net, Omissions& omissions)
        : source_(source), pieces_(pieces), net_(net), omissions_(omissions),
          groups_(2 * net.carriageways.size()), linked_(groups_.size()) {
        std::iota(groups_.begin(), groups_.end(), 0);
    }

    Linking link() {
        for (const auto& [before, after] : pieces_.cuts()) {
            abut(before, after);
        }
        std::ranges::for_each(source_.roads, [&](const SourceRoad& road) { linkRoad(road); });
        std::vector<std::optional<End>> junctionEnds;
        for (const SourceJunction& junction : source_.junctions) {
            const std::size_t first = net_.passages.size();
            std::ranges::for_each(junction.connections,
                                  [&](const SourceConnection& each) { linkConnection(each); });
            junctionEnds.push_back(first < net_.passages.size() ? std::optional(net_.passages[first].from.end)
                                                                : std::nullopt);
            // Streams that only cross must share a junction too.
            for (std::size_t i = first; i < net_.passages.size() && !junction.direct; ++i) {
                unite(net_.passages[first].from.end, net_.passages[i].from.end);
            }
        }
        addMeetings();
        for (std::size_t i = 0; i < junctionEnds.size(); ++i) {
            if (linking_.meetings.emplace_back(); junctionEnds[i]) {
                net_.meetings[linking_.meetings.back().emplace(net_.meetingAt(*junctionEnds[i]))].id =
                    source_.junctions[i].ownId;
            }
        }
        return std::move(linking_);
    }

private:
    static std::size_t slotOf(End end) { return 2 * end.link + (end.last ? 1 : 0); }

    std::size_t groupOf(std::size_t slot) {
        while (groups_[slot] != slot) {
            slot = groups_[slot] = groups_[groups_[slot]];
        }
        return slot;
    }

    void unite(End a, End b) {
        const std::size_t group = groupOf(slotOf(b));
        groups_[groupOf(slotOf(a))] = group;
        linked_[slotOf(a)] = linked_[slotOf(b)] = true;
    }

    /// Files list links in either direction. `path` leads from the first to the second, if it is known.
    void connect(const Port* a, const Port* b, Line path = {}) {
        if (a && b && a->arrives != b->arrives) {
            if (!a->arrives) {
                std::swap(a, b);
                std::ranges::reverse(path);
            }
            net_.passages.push_back({a->lane, b->lane, viaOf(path, *a, *b)});
            unite(a->lane.end, b->lane.end);
        }
    }

    /// Lanes go on into those that lie straight ahead. Their stated links are often missing or wrong.
    void abut(const Ports& first, const Ports& second) {
        constexpr double kAsGood = 1;  // m
        constexpr double kClosed = 100;
        for (const bool arrives : {false, true}) {
            std::multimap<double, std::pair<const Port*, const Port*>> pairs;
            for (const Port& a : first) {
                for (const Port& b : second) {
                    if (a.arrives == arrives && b.arrives != arrives) {
                        const double aside = std::abs(cross(a.middle.along, b.middle.at - a.middle.at));
                        pairs.emplace(aside + (a.open && b.open ? 0 : kClosed), std::pair(&a, &b));
                    }
                }
            }
            for (const auto& [misfit, pair] : pairs) {
                if (misfit < pairs.begin()->first + kAsGood) {
                    connect(pair.first, pair.second);
                }
            }
        }
    }

    /// Editors leave roads of a millimetre or so between two others.
    const RoadLink& beyondSlivers(const RoadLink& link) const {
        const SourceRoad* next = source_.find(link.road);
        const bool isSliver = next && !next->connects && next->length <= kShortestStretch;
        return isSliver ? next->links[link.atEnd.value_or(false) ? 0 : 1] : link;
    }

    void linkRoad(const SourceRoad& road) {
        for (const bool atEnd : {false, true}) {
            const RoadLink& link = beyondSlivers(road.links[atEnd ? 1 : 0]);
            if (const SourceRoad* other = source_.find(link.road)) {
                const bool theirEnd = link.atEnd.value_or(isEndNearer(*other, road.endPoint(atEnd)));
                if (other != &road || theirEnd != atEnd) {
                    abut(pieces_.portsOf(road, atEnd), pieces_.portsOf(*other, theirEnd));
                }
            } else if (!link.road.empty()) {
                omissions_.add(kBrokenLinks, "road", road.id);
            }
        }
    }

    /// The lane outside the junction to which a lane of a connecting road leads, and the path there.
    const Port* follow(const SourceRoad* road, int lane, bool forward, bool arrives, Line& path) const {
        constexpr int kMostRoads = 16;
        for (int count = 0; count < kMostRoads; ++count) {
            const std::optional<int> next = trace(*road, lane, forward, path);
            const RoadLink& link = road->links[forward ? 1 : 0];
            road = source_.find(link.road);
            if (path.empty() || !road) {
                return nullptr;
            }
            const Vec2 exit(path.back());
            const bool atEnd = link.atEnd.value_or(isEndNearer(*road, exit));
            if (!road->connects) {
                const Ports& ports = pieces_.portsOf(*road, atEnd);
                const auto best = std::ranges::min_element(ports, {}, [&](const Port& port) {
                    return std::tuple(port.arrives != arrives, port.id != next,
                                      glm::distance(port.middle.at, exit));
                });
                return best != ports.end() ? &*best : nullptr;
            }
            lane = next.value_or(lane);
            forward = !atEnd;
        }
        return nullptr;
    }

    void linkConnection(const SourceConnection& connection) {
        const SourceRoad* incoming = source_.find(connection.incoming);
        const SourceRoad* onto = source_.find(connection.onto);
        if (!incoming || !onto) {
            omissions_.add(kBrokenLinks, "road", incoming ? connection.onto : connection.incoming);
            return;
        }
        const bool atEnd = connection.atEnd.value_or(onto->links[1].road == incoming->id);
        const Ports& ports = pieces_.portsOf(*incoming, endAt(*incoming, *onto, atEnd));
        if (!onto->connects && connection.lanes.empty()) {
            abut(ports, pieces_.portsOf(*onto, atEnd));
        }
        for (const auto [from, to] :
             onto->connects&& connection.lanes.empty() ? ownLinks(*onto, atEnd) : connection.lanes) {
            if (!hasLane(*incoming, from) || !hasLane(*onto, to)) {
                omissions_.add("links left out that name no lane of their road", "road", incoming->id);
            }
            const Port* port = findPort(ports, from);
            if (port && onto->connects) {
                Line path;
                const Port* beyond = follow(onto, to, !atEnd, !port->arrives, path);
                connect(port, beyond, std::move(path));
                if (port->arrives) {
                    linking_.entries[{onto, !atEnd}] = port->lane.end;
                }
            } else {
                connect(port, findPort(pieces_.portsOf(*onto, atEnd), to));
            }
        }
    }

    /// Whether it is the end of `road`, and not its start, that meets that end of `other`.
    static bool endAt(const SourceRoad& road, const SourceRoad& other, bool atEnd) {
        const RoadLink& link = other.links[atEnd ? 1 : 0];
        return link.road == road.id && link.atEnd ? *link.atEnd : isEndNearer(road, other.endPoint(atEnd));
    }

    /// What the lanes of a connecting road say of themselves, as a connection would list it.
    static std::vector<std::array<int, 2>> ownLinks(const SourceRoad& road, bool atEnd) {
        std::vector<std::array<int, 2>> pairs;
        for (const std::vector<SourceLane>& side :
             (atEnd ? road.sections.back() : road.sections.front()).sides) {
            for (const SourceLane& lane : side) {
                pairs.push_back({lane.links[atEnd ? 1 : 0].value_or(lane.id), lane.id});
            }
        }
        return pairs;
    }

    void addMeetings() {
        std::map<std::size_t, std::size_t> meetingOf;
        for (std::size_t slot = 0; slot < groups_.size(); ++slot) {
            Carriageway& each = net_.carriageways[slot / 2];
            const auto [entry, isNew] = meetingOf.try_emplace(groupOf(slot), net_.meetings.size());
            if (isNew) {
                net_.meetings.push_back(
                    {.id = each.road.id + (slot % 2 == 0 ? "_start" : "_end"), .edge = !linked_[slot]});
            }
            each.meetings[slot % 2] = entry->second;
        }
    }

    const Source& source_;
    const Pieces& pieces_;
    LaneNet& net_;
    Omissions& omissions_;
    std::vector<std::size_t> groups_;  ///< For each end of each carriageway, another of its group.
    std::vector<bool> linked_;
    Linking linking_;
};

}  // namespace

Linking linkPieces(const Source& source, const Pieces& pieces, LaneNet& net, Omissions& omissions) {
    return PieceLinker(source, pieces, net, omissions).link();
}

}  // namespace backlot::xodr
