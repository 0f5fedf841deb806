#include "core/formats/opendrive/line_writer.h"
#include "core/formats/opendrive/opendrive.h"
#include "core/formats/opendrive/vocabulary.h"
#include "core/map/level/level.h"
#include "core/map/movements.h"

#include <fmt/core.h>

namespace backlot {
namespace xodr {
namespace {

void addUserData(xml::Tag parent, const char* code, const std::string& value) {
    parent.add("userData", {{"code", code}, {"value", value}});
}

void addTime(xml::Tag parent, const char* code, Frame frames) {
    addUserData(parent, code, fmt::format("{:.2f}", secondsOf(frames)));
}

void addMark(xml::Tag lane, const char* type) {
    lane.add(
        "roadMark",
        {{"sOffset", 0}, {"type", type}, {"weight", "standard"}, {"color", "standard"}, {"width", 0.12}});
}

void addCentre(xml::Tag section, const char* mark) {
    addMark(section.add("center").add("lane", {{"id", 0}, {"type", "none"}, {"level", "false"}}), mark);
}

/// Drops the sections that a curve through their neighbours passes anyway.
std::vector<Section> thinned(const std::vector<Section>& all) {
    constexpr double kMostBend = toRadians(12);
    constexpr double kLongest = 12;  // m
    constexpr double kSame = 0.01;   // m
    std::vector<Section> kept{all.front()};
    for (std::size_t i = 1; i + 1 < all.size(); ++i) {
        const Section& last = kept.back();
        const Section& next = all[i + 1];
        const double share = (all[i].distance - last.distance) / (next.distance - last.distance);
        if (next.distance - last.distance > kLongest ||
            std::abs(angleBetween(last.along, next.along)) > kMostBend ||
            std::abs(std::lerp(last.at.z, next.at.z, share) - all[i].at.z) > kSame ||
            std::abs(std::lerp(last.laneWidth, next.laneWidth, share) - all[i].laneWidth) > kSame) {
            kept.push_back(all[i]);
        }
    }
    kept.push_back(all.back());
    return kept;
}

/// Ids are numbers, since many readers want them so. Roads come first, then turns, then junctions.
class FileWriter {
public:
    explicit FileWriter(const Map& map)
        : map_(map), keepsLeft_(map.authored.driveOn == DrivingSide::Left), junctionsOf_(map.roads.size()) {
        for (const Junction& junction : map.junctions) {
            for (const Arm& arm : junction.arms) {
                junctionsOf_[arm.road][arm.atRoadEnd ? 1 : 0] = junction.turnCount > 0 ? &junction : nullptr;
            }
        }
    }

    std::string write(const std::string& name) const {
        const xml::Writer file("OpenDRIVE");
        const xml::Tag header = file.top().add("header", {{"revMajor", 1},
                                                          {"revMinor", 7},
                                                          {"name", name},
                                                          {"north", map_.bounds.max.y},
                                                          {"south", map_.bounds.min.y},
                                                          {"east", map_.bounds.max.x},
                                                          {"west", map_.bounds.min.x},
                                                          {"vendor", "Backlot"}});
        if (!map_.authored.credit.empty()) {
            addUserData(header, kCreditCode, map_.authored.credit);
        }
        for (std::int32_t road = 0; road < std::ssize(map_.roads); ++road) {
            if (map_.roads[road].hasLanes()) {
                addRoad(file.top(), road);
            }
        }
        for (LaneIndex lane = 0; lane < std::ssize(map_.lanes); ++lane) {
            if (map_.lanes[lane].isTurn()) {
                addTurn(file.top(), lane);
            }
        }
        std::ranges::for_each(map_.junctions,
                              [&](const Junction& each) { addControllers(file.top(), each); });
        for (const Junction& junction : map_.junctions) {
            if (junction.turnCount > 0) {
                addJunction(file.top(), junction);
            }
        }
        return file.text();
    }

private:
    static std::size_t roadId(std::int32_t road) { return road + 1; }
    std::size_t turnId(LaneIndex turn) const { return map_.roads.size() + turn + 1; }
    std::size_t junctionId(const Junction& junction) const {
        return map_.roads.size() + map_.lanes.size() + (&junction - map_.junctions.data()) + 1;
    }
    static std::size_t signalId(RoadEnd end) { return 2 * end.road + (end.atRoadEnd ? 2 : 1); }
    std::size_t controllerId(const Junction& junction, std::size_t phase) const {
        return 100 * junctionId(junction) + phase;
    }
    int laneId(const Lane& lane) const {
        return (lane.abreast - lane.fromKerb) * (lane.backward != keepsLeft_ ? 1 : -1);
    }

    std::span<const Lane> turnsOf(const Junction& junction) const {
        return std::span(map_.lanes).subspan(junction.firstTurn, junction.turnCount);
    }
    RoadEnd arrivalOf(const Lane& turn) const {
        return {map_.lanes[turn.from].road, !map_.lanes[turn.from].backward};
    }

    xml::Tag addRoadTag(xml::Tag top, std::size_t id, const std::string& name, double length,
                        const Junction* junction) const {
        return top.add("road", {{"name", name},
                                {"length", length},
                                {"id", id},
                                {"junction", junction ? std::to_string(junctionId(*junction)) : "-1"},
                                {"rule", keepsLeft_ ? "LHT" : "RHT"}});
    }

    static void addType(xml::Tag tag, RoadClass roadClass, double speed) {
        tag.add("type", {{"s", 0}, {"type", std::string(kRoadTypes.at(static_cast<std::size_t>(roadClass)))}})
            .add("speed", {{"max", speed}, {"unit", "m/s"}});
    }

    /// `sign` is 1 for the left and -1 for the right. Lanes are listed from left to right.
    static void addSide(xml::Tag section, const LineWriter& line, const Road& road, int sign, int lanes) {
        const int count = lanes + (road.pavement > 0 ? 1 : 0);
        const std::optional<xml::Tag> side =
            count > 0 ? std::optional(section.add(sign > 0 ? "left" : "right")) : std::nullopt;
        for (int i = 0; i < count; ++i) {
            const int out = sign > 0 ? count - i : i + 1;
            const xml::Tag lane = side->add(
                "lane",
                {{"id", sign * out}, {"type", out > lanes ? "sidewalk" : "driving"}, {"level", "false"}});
            if (out > lanes) {
                lane.add("width", {{"sOffset", 0}, {"a", road.pavement}, {"b", 0}, {"c", 0}, {"d", 0}});
                lane.add("height", {{"sOffset", 0}, {"inner", kKerbHeight}, {"outer", kKerbHeight}});
            } else {
                line.writeWidths(lane, "width", "sOffset", 1);
                addMark(lane, out == lanes ? "solid" : "broken");
                lane.add("speed", {{"sOffset", 0}, {"max", road.speed}, {"unit", "m/s"}});
            }
        }
    }

    void addRoad(xml::Tag top, std::int32_t index) const {
        const Road& road = map_.authored.roads[index];
        const RoadShape& shape = map_.roads[index];
        const LineWriter line(thinned(shape.between(shape.start, shape.end)));
        const xml::Tag tag = addRoadTag(top, roadId(index), road.name, line.length(), nullptr);
        const xml::Tag link = tag.add("link");
        for (const std::size_t end : {0, 1}) {
            if (const Junction* junction = junctionsOf_[index][end]) {
                link.add(end == 0 ? "predecessor" : "successor",
                         {{"elementType", "junction"}, {"elementId", junctionId(*junction)}});
            }
        }
        addType(tag, road.roadClass, road.speed);
        line.writeShape(tag);
        const int left = keepsLeft_ ? road.forward : road.backward;
        const xml::Tag lanes = tag.add("lanes");
        line.writeWidths(lanes, "laneOffset", "s", shape.leftEdge - left);
        const xml::Tag section = lanes.add("laneSection", {{"s", 0}});
        addSide(section, line, road, 1, left);
        addCentre(section, "solid");
        addSide(section, line, road, -1, road.forward + road.backward - left);
        const xml::Tag signals = tag.add("signals");
        addSign(signals, {index, false}, 0);
        addSign(signals, {index, true}, line.length());
        addUserData(tag, kIdCode, road.id);
        addUserData(tag, kLaneWidthCode, fmt::format("{}", road.laneWidth));
        if (road.roundabout) {
            addUserData(tag, kRoundaboutCode, "true");
        }
    }

    /// The type of what faces the traffic that arrives by an end; null if nothing does.
    const char* signAt(RoadEnd end) const {
        const Junction* junction = junctionsOf_[end.road][end.atRoadEnd ? 1 : 0];
        int own = -1;
        int highest = 0;
        for (const Lane& turn : junction ? turnsOf(*junction) : std::span<const Lane>()) {
            // The lowest bit only ranks the turns of one road.
            own = arrivalOf(turn) == end ? turn.rightOfWay / 2 : own;
            highest = std::max(highest, turn.rightOfWay / 2);
        }
        if (own < 0 || (junction->kind != JunctionKind::Crossing && junction->phases.empty())) {
            return nullptr;
        }
        switch (junction->control) {
        case Control::Signal:
            return kTrafficLight;
        case Control::AllWayStop:
            return kStopSign;
        case Control::Uncontrolled:
            return kNoPrioritySign;
        default:
            return own < highest ? kGiveWaySign : nullptr;
        }
    }

    void addSign(xml::Tag signals, RoadEnd end, double s) const {
        constexpr double kFromKerb = 0.5;  // m
        constexpr double kHeight = 2.2;
        if (const char* type = signAt(end)) {
            const RoadShape& shape = map_.roads[end.road];
            const double width = shape.sectionAt(end.atRoadEnd ? shape.end : shape.start).laneWidth;
            const bool isLight = type == std::string_view(kTrafficLight);
            signals.add("signal", {{"s", s},
                                   {"t", end.atRoadEnd == keepsLeft_ ? shape.leftEdge * width + kFromKerb
                                                                     : shape.rightEdge * width - kFromKerb},
                                   {"id", signalId(end)},
                                   {"dynamic", isLight ? "yes" : "no"},
                                   {"orientation", end.atRoadEnd ? "+" : "-"},
                                   {"zOffset", kHeight},
                                   {"country", isLight ? "OpenDRIVE" : "DE"},
                                   {"type", type},
                                   {"subtype", "-1"}});
        }
    }

    std::vector<Section> sectionsOf(const Lane& turn) const {
        const Lane& from = map_.lanes[turn.from];
        const Lane& onto = map_.lanes[turn.firstNext];
        std::vector<Section> sections;
        for (std::size_t i = 0; i < turn.points.size(); ++i) {
            const double distance = static_cast<double>(i) / turn.pointsPerMetre;
            const double width = std::lerp<double>(from.width, onto.width, distance / turn.length);
            sections.push_back({turn.origin + Vec3(turn.points[i].offset),
                                unitOr(Vec2(turn.pointAt(distance + 0.1) - turn.pointAt(distance - 0.1))),
                                distance, width});
        }
        const auto directionAtEnd = [&](const Lane& lane, bool last) {
            const RoadShape& shape = map_.roads[lane.road];
            return shape.sectionAt(last != lane.backward ? shape.end : shape.start).along *
                   (lane.backward ? -1.0 : 1.0);
        };
        sections.front().along = directionAtEnd(from, true);
        sections.back().along = directionAtEnd(onto, false);
        return thinned(sections);
    }

    void addTurn(xml::Tag top, LaneIndex index) const {
        const Lane& turn = map_.lanes[index];
        const Lane& from = map_.lanes[turn.from];
        const Lane& onto = map_.lanes[turn.firstNext];
        const LineWriter line(sectionsOf(turn));
        const xml::Tag tag =
            addRoadTag(top, turnId(index), "", line.length(), &map_.junctions[turn.junction]);
        const xml::Tag link = tag.add("link");
        link.add("predecessor", {{"elementType", "road"},
                                 {"elementId", roadId(from.road)},
                                 {"contactPoint", from.backward ? "start" : "end"}});
        link.add("successor", {{"elementType", "road"},
                               {"elementId", roadId(onto.road)},
                               {"contactPoint", onto.backward ? "end" : "start"}});
        addType(tag, map_.authored.roads[from.road].roadClass, std::round(turn.speedLimit * 100.0) / 100);
        line.writeShape(tag);
        const xml::Tag lanes = tag.add("lanes");
        line.writeWidths(lanes, "laneOffset", "s", keepsLeft_ ? -0.5 : 0.5);
        const xml::Tag section = lanes.add("laneSection", {{"s", 0}});
        if (!keepsLeft_) {
            addCentre(section, "none");
        }
        const xml::Tag lane =
            section.add(keepsLeft_ ? "left" : "right")
                .add("lane", {{"id", keepsLeft_ ? 1 : -1}, {"type", "driving"}, {"level", "false"}});
        const xml::Tag laneLink = lane.add("link");
        laneLink.add("predecessor", {{"id", laneId(from)}});
        laneLink.add("successor", {{"id", laneId(onto)}});
        line.writeWidths(lane, "width", "sOffset", 1);
        if (keepsLeft_) {
            addCentre(section, "none");
        }
    }

    void addControllers(xml::Tag top, const Junction& junction) const {
        for (std::size_t phase = 0; phase < junction.phases.size() && junction.turnCount > 0; ++phase) {
            const xml::Tag tag =
                top.add("controller", {{"id", controllerId(junction, phase)},
                                       {"name", fmt::format("{} phase {}", junction.name, phase + 1)},
                                       {"sequence", phase}});
            std::set<RoadEnd> ends;
            for (const Lane& turn : turnsOf(junction)) {
                if ((junction.phases[phase].greenGroups >> turn.signalGroup & 1U) != 0 &&
                    ends.insert(arrivalOf(turn)).second) {
                    tag.add("control", {{"signalId", signalId(arrivalOf(turn))}, {"type", 0}});
                }
            }
            addTime(tag, kGreenCode, junction.phases[phase].green);
            addTime(tag, kAllRedCode, junction.phases[phase].allRed);
        }
    }

    void addJunction(xml::Tag top, const Junction& junction) const {
        const xml::Tag tag = top.add("junction", {{"id", junctionId(junction)}, {"name", junction.name}});
        for (std::int32_t i = 0; i < junction.turnCount; ++i) {
            const Lane& from = map_.lanes[turnsOf(junction)[i].from];
            tag.add("connection", {{"id", i},
                                   {"incomingRoad", roadId(from.road)},
                                   {"connectingRoad", turnId(junction.firstTurn + i)},
                                   {"contactPoint", "start"}})
                .add("laneLink", {{"from", laneId(from)}, {"to", keepsLeft_ ? 1 : -1}});
        }
        for (std::size_t phase = 0; phase < junction.phases.size(); ++phase) {
            tag.add("controller", {{"id", controllerId(junction, phase)}, {"type", 0}, {"sequence", phase}});
        }
        addUserData(tag, kIdCode, junction.name);
        if (!junction.phases.empty()) {
            addTime(tag, kOffsetCode, junction.cycleOffset);
        }
    }

    const Map& map_;
    bool keepsLeft_;
    std::vector<std::array<const Junction*, 2>>
        junctionsOf_;  ///< At each road's ends; null at the map's edge.
};

}  // namespace
}  // namespace xodr

std::string openDriveText(const Map& map, const std::string& name) {
    return xodr::FileWriter(map).write(name);
}

}  // namespace backlot
