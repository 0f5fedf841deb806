#include "core/formats/osm/road_tags.h"

#include "core/formats/osm/tag_values.h"

#include <array>

namespace backlot::osm {
namespace {

constexpr int kMostLanes = 8;  // in one direction

/// What a kind of highway is like where its tags do not say.
struct Kind {
    std::string_view highway;
    RoadClass roadClass;
    int lanes;  ///< In each direction.
    double kmPerHour;
    double laneWidth;  ///< m
    double pavement;   ///< m
};

// Lane counts are those that SUMO assumes, so that both tools make the same network of one file.
constexpr std::array kKinds{
    Kind{"motorway", RoadClass::Motorway, 2, 110, 3.5, 0},
    Kind{"motorway_link", RoadClass::Highway, 1, 60, 3.5, 0},
    Kind{"trunk", RoadClass::Highway, 2, 80, 3.5, 0},
    Kind{"trunk_link", RoadClass::Avenue, 1, 50, 3.5, 0},
    Kind{"primary", RoadClass::Avenue, 2, 50, 3.25, 2},
    Kind{"primary_link", RoadClass::Collector, 1, 50, 3.25, 2},
    Kind{"secondary", RoadClass::Avenue, 1, 50, 3.25, 2},
    Kind{"secondary_link", RoadClass::Collector, 1, 50, 3.25, 2},
    Kind{"tertiary", RoadClass::Collector, 1, 50, 3.25, 2},
    Kind{"tertiary_link", RoadClass::Street, 1, 40, 3.25, 2},
    Kind{"unclassified", RoadClass::Street, 1, 40, 3, 1.5},
    Kind{"residential", RoadClass::Street, 1, 30, 3, 1.5},
    Kind{"road", RoadClass::Street, 1, 30, 3, 1.5},
    Kind{"living_street", RoadClass::Service, 1, 20, 3, 0},
    Kind{"service", RoadClass::Service, 1, 20, 3, 0},
};

/// The most specific access tag decides. Private roads count as open: their owners drive on them.
bool closedToCars(const Tags& tags) {
    for (const std::string_view key : {"motorcar", "motor_vehicle", "vehicle", "access"}) {
        if (!tags[key].empty()) {
            return isAnyOf(tags[key], {"no", "agricultural", "forestry", "emergency", "psv", "bus"});
        }
    }
    return false;
}

std::optional<int> laneCount(std::string_view value) {
    const std::optional<double> count = parseNumber(value);
    if (!count || *count < 1) {
        return std::nullopt;
    }
    return static_cast<int>(std::min<double>(*count, 2 * kMostLanes));
}

void readLanes(const Tags& tags, const Kind& kind, Road& road) {
    const std::string_view oneway = tags["oneway"];
    const std::optional<int> total = laneCount(tags["lanes"]);
    const std::optional<int> forward = laneCount(tags["lanes:forward"]);
    const std::optional<int> backward = laneCount(tags["lanes:backward"]);
    const bool implied = oneway.empty() && (road.roundabout || kind.highway.starts_with("motorway"));
    const auto usable = [](int lanes) { return std::clamp(lanes, 1, kMostLanes); };
    if (isAnyOf(oneway, {"-1", "reverse"})) {
        road.forward = 0;
        road.backward = usable(total.value_or(backward.value_or(kind.lanes)));
    } else if (implied || isAnyOf(oneway, {"yes", "true", "1", "reversible"})) {
        road.forward = usable(total.value_or(forward.value_or(kind.lanes)));
        road.backward = 0;
    } else if (total) {
        road.forward = usable(forward.value_or(*total - backward.value_or(*total / 2)));
        road.backward = usable(backward.value_or(*total - road.forward));
    } else {
        road.forward = usable(forward.value_or(kind.lanes));
        road.backward = usable(backward.value_or(kind.lanes));
    }
}

std::optional<TurnDirection> directionOfArrow(std::string_view arrow) {
    if (isAnyOf(arrow, {"left", "slight_left", "sharp_left"})) {
        return TurnDirection::Left;
    }
    if (isAnyOf(arrow, {"right", "slight_right", "sharp_right"})) {
        return TurnDirection::Right;
    }
    if (arrow == "reverse") {
        return TurnDirection::Back;
    }
    return arrow == "through" ? std::optional(TurnDirection::Straight) : std::nullopt;
}

/// From "left|through;right". Nothing if no lane has an arrow, or they are for another number of lanes.
std::vector<LaneArrows> readArrows(std::string_view value, int lanes) {
    std::vector<LaneArrows> all;
    for (const std::string_view lane : split(value, '|')) {
        LaneArrows& arrows = all.emplace_back();
        for (const std::string_view arrow : split(lane, ';')) {
            const std::optional<TurnDirection> direction = directionOfArrow(arrow);
            if (direction && std::ranges::find(arrows, *direction) == arrows.end()) {
                arrows.push_back(*direction);
            }
        }
    }
    if (std::ssize(all) != lanes || std::ranges::all_of(all, &LaneArrows::empty)) {
        all.clear();
    }
    return all;
}

void readTurnLanes(const Tags& tags, Road& road) {
    const bool oneWay = road.forward == 0 || road.backward == 0;
    const auto value = [&](std::string_view key) {
        return oneWay && tags[key].empty() ? tags["turn:lanes"] : tags[key];
    };
    road.forwardArrows = readArrows(value("turn:lanes:forward"), road.forward);
    road.backwardArrows = readArrows(value("turn:lanes:backward"), road.backward);
}

double readSpeed(const Way& way, const Kind& kind, Omissions& omissions) {
    for (const std::string_view key : {"maxspeed", "maxspeed:forward", "maxspeed:backward", "maxspeed:type",
                                       "source:maxspeed", "zone:maxspeed"}) {
        if (const std::optional<double> speed = parseSpeed(way.tags[key])) {
            return *speed;
        }
    }
    if (!way.tags["maxspeed"].empty()) {
        omissions.add("speed limits not understood, and taken from the kind of road", "way", way.id);
    }
    return kind.kmPerHour / 3.6;
}

void readLayer(const Tags& tags, RoadTags& read) {
    constexpr double kMostLayers = 9;
    if (tags["tunnel"] == "building_passage") {
        return;
    }
    const int implied = isSet(tags["bridge"]) ? 1 : -static_cast<int>(isSet(tags["tunnel"]));
    const double layer = std::clamp(parseNumber(tags["layer"]).value_or(0), -kMostLayers, kMostLayers);
    read.layer = layer == 0 ? implied : static_cast<int>(layer);
    read.offGround = implied * read.layer > 0;
}

}  // namespace

std::optional<RoadClass> classOfHighway(std::string_view highway) {
    const auto* kind = std::ranges::find(kKinds, highway, &Kind::highway);
    return kind != kKinds.end() ? std::optional(kind->roadClass) : std::nullopt;
}

std::optional<RoadTags> readRoadTags(const Way& way, bool serviceRoads, Omissions& omissions) {
    const Tags& tags = way.tags;
    const std::string_view highway = tags["highway"];
    if (highway.empty()) {
        return std::nullopt;
    }
    const auto* kind = std::ranges::find(kKinds, highway, &Kind::highway);
    if (kind == kKinds.end() || tags["area"] == "yes" || closedToCars(tags)) {
        omissions.add("paths, squares and roads closed to cars left out", "way", way.id);
        return std::nullopt;
    }
    if (highway == "service" && !serviceRoads) {
        omissions.add("service roads left out (--service-roads keeps them)", "way", way.id);
        return std::nullopt;
    }
    RoadTags read;
    Road& road = read.road;
    road.name = tags["name"].empty() ? tags["ref"] : tags["name"];
    road.curve = Curve::Rounded;
    road.roadClass = kind->roadClass;
    road.roundabout = isAnyOf(tags["junction"], {"roundabout", "circular"});
    road.speed = readSpeed(way, *kind, omissions);
    road.laneWidth = kind->laneWidth;
    road.pavement = isAnyOf(tags["sidewalk"], {"no", "none"}) ? 0 : kind->pavement;
    readLanes(tags, *kind, road);
    readTurnLanes(tags, road);
    readLayer(tags, read);
    return read;
}

}  // namespace backlot::osm
