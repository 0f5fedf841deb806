#include "core/formats/roads/lane_net.h"

#include "core/formats/roads/via_points.h"
#include "core/formats/rounding.h"
#include "core/map/bend_easing.h"
#include "core/scene/scene_limits.h"

#include <map>

namespace backlot::roads {
namespace {

constexpr std::size_t kMostArms = 64;

/// The move that brings the roads within reach of the origin, and onto the ground.
Result<Vec3> moveFor(const LaneNet& net) {
    constexpr double kFarAway = 1e5;  // m
    constexpr double kGrounded = 1;   // m
    Bounds bounds;
    double lowest = kInfinity;
    double highest = -kInfinity;
    for (const Carriageway& each : net.carriageways) {
        for (const Vec3 point : each.line) {
            if (!std::isfinite(point.x + point.y + point.z)) {
                return failure("road " + each.road.id, "its shape does not come out as numbers");
            }
            bounds.add(Vec2(point));
            lowest = std::min(lowest, point.z);
            highest = std::max(highest, point.z);
        }
    }
    if (const double across = std::max(bounds.size().x, bounds.size().y);
        across > kMaxExtent / 2 || highest - lowest > kMaxHeight) {
        return failure(
            "whole file",
            fmt::format(
                "its roads span {:.0f} km and {:.0f} m of height; the limits are {:.0f} km and {:.0f} m",
                across / 1000, highest - lowest, kMaxExtent / 2000, kMaxHeight));
    }
    return Vec3(glm::length(bounds.centre()) > kFarAway ? -glm::round(bounds.centre()) : Vec2(0),
                lowest > kGrounded || highest < -kGrounded ? -lowest : 0);
}

void move(LaneNet& net, Vec3 by, Omissions& omissions) {
    if (by == Vec3(0)) {
        return;
    }
    omissions.note(fmt::format(
        "the roads are moved by ({:.0f}, {:.0f}, {:.2f}) m, to lie near the origin and on the ground", by.x,
        by.y, by.z));
    for (Carriageway& each : net.carriageways) {
        std::ranges::for_each(each.line, [&](Vec3& point) { point += by; });
    }
    for (Passage& passage : net.passages) {
        std::ranges::for_each(passage.via, [&](Vec3& point) { point += by; });
    }
    for (Meeting& meeting : net.meetings) {
        meeting.at = meeting.at ? std::optional(*meeting.at + by) : std::nullopt;
    }
}

class MapWriter {
    using Passages = std::map<LanePair, const Passage*>;

public:
    MapWriter(const LaneNet& net, double tolerance) : net_(net), tolerance_(tolerance), ends_(net.ends()) {}

    AuthoredMap write() {
        map_.driveOn = net_.driveOn;
        for (std::size_t meeting = 0; meeting < ends_.size(); ++meeting) {
            nodeOf_.push_back(map_.nodes.size());
            if (!ends_[meeting].empty()) {
                addNode(net_.meetings[meeting], ends_[meeting]);
            }
        }
        std::ranges::for_each(net_.carriageways, [&](const Carriageway& each) { addRoads(each); });
        for (const Passage& passage : net_.passages) {
            lanes_[{passage.from.end, passage.to.end}][{passage.from.fromKerb, passage.to.fromKerb}] =
                &passage;
        }
        for (std::size_t meeting = 0; meeting < ends_.size(); ++meeting) {
            if (!ends_[meeting].empty()) {
                addRules(net_.meetings[meeting], map_.nodes[nodeOf_[meeting]]);
                addTurns(ends_[meeting], map_.nodes[nodeOf_[meeting]]);
            }
        }
        return std::move(map_);
    }

private:
    /// Names of entities use the two marks that it replaces.
    std::string freshId(std::string wanted) {
        std::ranges::replace_if(
            wanted, [](char c) { return c == '#' || c == '\''; }, '_');
        std::string id = wanted;
        while (id.empty() || id == "traffic" || !uses_.try_emplace(id, 1).second) {
            id = fmt::format("{}_{}", wanted, ++uses_[wanted]);
        }
        return id;
    }

    void addNode(const Meeting& meeting, std::span<const End> ends) {
        constexpr double kRoundingRoom = 0.1;  // m
        Vec3 middle(0);
        for (const End end : ends) {
            middle += net_.pointAt(end) / static_cast<double>(ends.size());
        }
        Node node{freshId(meeting.id), toTenthOfMillimetre(meeting.at.value_or(middle)), meeting.control,
                  meeting.edge};
        for (const End end : ends) {
            node.radius = std::max(node.radius, glm::distance(Vec2(net_.pointAt(end)), Vec2(node.at)));
        }
        node.radius =
            node.radius > kSameEnd ? std::min(toCentimetre(node.radius + kRoundingRoom), kMaxNodeRadius) : 0;
        map_.nodes.push_back(std::move(node));
    }

    std::string addRoad(Road road, const Line& line, std::size_t from, std::size_t to) {
        const auto placeOf = [](Vec3 point) {
            return Place{toCentimetre(Vec2(point)),
                         toCentimetre(point.z) != 0 ? std::optional(toCentimetre(point.z)) : std::nullopt};
        };
        road.id = freshId(road.id);
        road.from = map_.nodes[from].id;
        road.to = map_.nodes[to].id;
        road.curve = Curve::Rounded;
        road.speed = std::clamp(toCentimetre(road.speed), 1.0, kMaxSpeed);
        road.via = viaPointsOf(line, tolerance_);
        for (const bool last : {false, true}) {
            if (const Node& node = map_.nodes[last ? to : from]; node.radius > 0) {
                const Vec3 end = last ? line.back() : line.front();
                Place mouth = placeOf(end);
                mouth.z = node.at.z != 0 ? mouth.z.value_or(0) : mouth.z;
                road.via.insert(last ? road.via.end() : road.via.begin(), mouth);
            }
        }
        return map_.roads.emplace_back(std::move(road)).id;
    }

    /// A two-way loop is halved, since a ban could not tell its ends apart.
    void addRoads(const Carriageway& each) {
        const std::size_t from = nodeOf_[each.meetings[0]];
        const std::size_t to = nodeOf_[each.meetings[1]];
        if (from != to || each.road.forward == 0 || each.road.backward == 0) {
            const std::string id = addRoad(each.road, each.line, from, to);
            ids_.push_back({id, id});
            return;
        }
        const double length = planLength(each.line);
        const std::size_t middle = map_.nodes.size();
        map_.nodes.push_back(
            {freshId(each.road.id + "_middle"), toCentimetre(pointAlong(each.line, length / 2))});
        ids_.push_back({addRoad(each.road, partOf(each.line, 0, length / 2), from, middle),
                        addRoad(each.road, partOf(each.line, length / 2, length), middle, to)});
    }

    const std::string& idAt(End end) const { return ids_[end.link][end.last ? 1 : 0]; }

    std::vector<std::string> idsAt(std::span<const End> ends) const {
        std::vector<std::string> ids;
        std::ranges::transform(ends, std::back_inserter(ids), [&](End end) { return idAt(end); });
        return ids;
    }

    void addRules(const Meeting& meeting, Node& node) const {
        const auto within = [](std::optional<double> seconds, double most) {
            return seconds ? std::optional(toCentimetre(std::clamp(*seconds, 0.0, most))) : std::nullopt;
        };
        node.priority = idsAt(meeting.priority);
        node.offset = within(meeting.offset, kMaxSeconds);
        for (const Green& green : meeting.greens) {
            node.phases.push_back({idsAt(green.ends),
                                   toCentimetre(std::clamp(green.seconds, kLeastGreen, kMostGreen)),
                                   within(green.allRed, kMostGreen)});
        }
    }

    /// Lanes with no path of their own are listed only if there is a choice among them.
    static void addConnections(Connection plain, const Passages& passages, bool hasChoice, Node& node) {
        for (const auto& [lanes, passage] : passages) {
            if (passage->via.empty()) {
                plain.lanes.push_back(lanes);
            } else {
                Connection& own = node.connections.emplace_back(Connection{plain.from, plain.to, {lanes}});
                std::ranges::transform(passage->via, std::back_inserter(own.via), toCentimetre<Vec3>);
            }
        }
        if (hasChoice && !plain.lanes.empty()) {
            node.connections.push_back(std::move(plain));
        }
    }

    void addTurns(std::span<const End> ends, Node& node) {
        for (const End in : ends) {
            for (const End out : ends) {
                const int arriving = net_.carriageways[in.link].lanesTowards(in.last);
                const int leaving = net_.carriageways[out.link].lanesTowards(!out.last);
                if (const auto found = lanes_.find({in, out}); found != lanes_.end()) {
                    addConnections({idAt(in), idAt(out)}, found->second, in != out && arriving * leaving > 1,
                                   node);
                } else if (in != out && arriving > 0 && leaving > 0) {
                    map_.bans.push_back({idAt(in), node.id, idAt(out)});
                }
            }
        }
    }

    const LaneNet& net_;
    double tolerance_;
    std::vector<std::vector<End>> ends_;
    AuthoredMap map_;
    std::vector<std::size_t> nodeOf_;              ///< By meeting.
    std::vector<std::array<std::string, 2>> ids_;  ///< Of the road at each end of each carriageway.
    std::map<std::string, int> uses_;
    std::map<std::pair<End, End>, Passages> lanes_;
};

}  // namespace

std::vector<std::vector<End>> LaneNet::ends() const {
    std::vector<std::vector<End>> all(meetings.size());
    for (std::size_t link = 0; link < carriageways.size(); ++link) {
        for (const bool last : {false, true}) {
            all[meetingAt({link, last})].push_back({link, last});
        }
    }
    return all;
}

RoadClass classForSpeed(double speed) {
    // The greatest speed of each class in m/s, a little over 20, 50, 60, 80 and 100 km/h.
    constexpr std::array kFastest{6.0, 14.5, 17.5, 23.0, 28.5};
    return static_cast<RoadClass>(std::ranges::lower_bound(kFastest, speed) - kFastest.begin());
}

Result<AuthoredMap> mapOf(LaneNet net, double tolerance, Omissions& omissions) {
    if (net.carriageways.empty()) {
        return failure("whole file", "it has no lanes that are open to cars");
    }
    for (const std::vector<End>& ends : net.ends()) {
        if (ends.size() > kMostArms) {
            return failure("junction " + net.meetings[net.meetingAt(ends.front())].id,
                           fmt::format("{} roads meet there; the limit is {}", ends.size(), kMostArms));
        }
    }
    return moveFor(net).map([&](Vec3 by) {
        move(net, by, omissions);
        return MapWriter(net, tolerance).write();
    });
}

}  // namespace backlot::roads
