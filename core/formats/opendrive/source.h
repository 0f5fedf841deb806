#pragma once

#include "core/formats/omissions.h"
#include "core/formats/opendrive/curves.h"
#include "core/map/authored_map.h"

#include <map>

// What an OpenDRIVE file holds for cars.

namespace backlot::xodr {

/// m; a narrower lane is closed at that place
inline constexpr double kOpenWidth = 1;

struct SourceLane {
    int id = 0;  ///< Positive on the left of the reference line.
    bool drivable = false;
    bool sidewalk = false;
    Profile width;
    Profile border;  ///< Its outer edge, if it has no width.
    std::map<double, std::optional<double>>
        speeds;                               ///< By the distance along the road from which each holds.
    std::array<std::optional<int>, 2> links;  ///< The lanes before and after it.

    std::optional<double> speedAt(double s) const {
        const auto next = speeds.upper_bound(s);
        return next == speeds.begin() ? std::nullopt : std::prev(next)->second;
    }
};

struct LaneSection {
    double from = 0;
    double to = 0;
    std::array<std::vector<SourceLane>, 2> sides;  ///< Left and right, each from the middle outwards.
};

/// A lane at one place along its road.
struct PlacedLane {
    const SourceLane* lane = nullptr;
    double middle = 0;  ///< m to the left of the reference line
    double width = 0;
};

struct RoadType {
    double from = 0;
    std::optional<RoadClass> roadClass;
    double speed = Road().speed;
};

enum class SignKind : std::uint8_t { Light, Stop, GiveWay, NoPriority };

struct Sign {
    std::string id;
    SignKind kind = SignKind::Light;
    double s = 0;
    std::optional<bool> forward;  ///< It is for traffic along the road, or against; or for both.
};

/// What one end of a road leads to, unless that is a junction.
struct RoadLink {
    std::string road;
    std::optional<bool> atEnd;
};

struct SourceRoad {
    std::string id;
    std::string ownId;  ///< For the scene.
    std::string name;
    bool connects = false;  ///< It lies in a junction.
    bool roundabout = false;
    std::optional<double> laneWidth;  ///< Before it was widened on bends.
    DrivingSide rule = DrivingSide::Right;
    bool statesRule = false;
    double length = 0;
    std::array<RoadLink, 2> links;
    PlanView plan;
    Profile elevation;
    Profile laneOffset;
    std::vector<RoadType> types;        ///< At least one, in order.
    std::vector<LaneSection> sections;  ///< The same.
    std::vector<Sign> signs;

    bool runsForward(const SourceLane& lane) const { return (lane.id < 0) == (rule == DrivingSide::Right); }
    /// All lanes of one side, from the middle outwards.
    std::vector<PlacedLane> lanesAt(const LaneSection& section, std::size_t side, double s) const;
    Vec2 endPoint(bool atEnd) const { return plan.at(atEnd ? length : 0).at; }
};

struct SourceConnection {
    std::string incoming;
    std::string onto;  ///< A connecting road, or in a direct junction the next road.
    std::optional<bool> atEnd;
    std::vector<std::array<int, 2>> lanes;  ///< Ids in the two.
};

struct SourceJunction {
    std::string ownId;
    bool direct = false;
    std::optional<double> offset;
    std::vector<SourceConnection> connections;
    std::vector<std::string> controllers;                ///< In their sequence.
    std::vector<std::array<std::string, 2>> priorities;  ///< Connecting roads: the higher, and the lower.
};

struct Controller {
    std::vector<std::string> signals;
    double green = SignalPhase().green;
    std::optional<double> allRed;
};

struct Source {
    std::vector<SourceRoad> roads;
    std::map<std::string, std::size_t> roadIndex;
    std::vector<SourceJunction> junctions;
    std::map<std::string, Controller> controllers;
    std::string credit;

    const SourceRoad* find(const std::string& road) const {
        const auto found = roadIndex.find(road);
        return found != roadIndex.end() ? &roads[found->second] : nullptr;
    }
};

/// `rule` is that of roads which state none.
Source readSource(xml::Element top, DrivingSide rule, Omissions& omissions);

/// Without its signs, which may stand on another road than the one that they are for.
SourceRoad readRoad(xml::Element element, DrivingSide rule, Omissions& omissions);

/// Empty if the element has no user data with that code.
std::string userData(xml::Element element, std::string_view code);

/// "start" is false and "end" true.
std::optional<bool> contactOf(xml::Element element);

}  // namespace backlot::xodr
