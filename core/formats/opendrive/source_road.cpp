#include "core/formats/opendrive/source.h"
#include "core/formats/opendrive/vocabulary.h"
#include "core/scene/scene_limits.h"

namespace backlot::xodr {
namespace {

constexpr std::size_t kMostLanesASide = 100;  // of all types

/// None for "no limit" and "undefined" too.
std::optional<double> speedOf(xml::Element speed) {
    const std::optional<double> most = numberIn(speed.text("max"));
    const double unit = speed.text("unit") == "km/h" ? 1 / 3.6 : (speed.text("unit") == "mph" ? 0.44704 : 1);
    return most > 0 ? std::optional(*most * unit) : std::nullopt;
}

std::vector<RoadType> readTypes(xml::Element road) {
    constexpr double kMotorwaySpeed = 33.3;  // m/s
    constexpr double kRuralSpeed = 22.2;
    std::vector<RoadType> types;
    for (const xml::Element element : road.children("type")) {
        RoadType& type = types.emplace_back(RoadType{element.number("s", 0)});
        const std::string_view name = element.text("type");
        if (const auto* known = std::ranges::find(kRoadTypes, name); known != kRoadTypes.end()) {
            type.roadClass = static_cast<RoadClass>(known - kRoadTypes.begin());
        }
        const double usual = isAnyOf(name, {"rural", "townExpressway"}) ? kRuralSpeed : type.speed;
        type.speed = speedOf(element.child("speed")).value_or(name == "motorway" ? kMotorwaySpeed : usual);
    }
    types.resize(std::max<std::size_t>(types.size(), 1));
    std::ranges::stable_sort(types, {}, &RoadType::from);
    return types;
}

SourceLane readLane(xml::Element element, double from, bool twoWayLanesCount) {
    const std::string_view type = element.text("type");
    SourceLane lane{element.whole("id"),
                    isAnyOf(type, {"driving", "entry", "exit", "onRamp", "offRamp", "connectingRamp",
                                   "mwyEntry", "mwyExit", "slipLane"}) ||
                        (twoWayLanesCount && type == "bidirectional"),
                    isAnyOf(type, {"sidewalk", "walking"}),
                    Profile(element.children("width"), "sOffset", from),
                    Profile(element.children("border"), "sOffset", from)};
    for (const xml::Element speed : element.children("speed")) {
        lane.speeds[from + speed.number("sOffset", 0)] = speedOf(speed);
    }
    for (const std::size_t end : {0, 1}) {
        if (const xml::Element link = element.child("link").child(end == 0 ? "predecessor" : "successor")) {
            lane.links[end] = link.whole("id");
        }
    }
    return lane;
}

bool hasDrivingLane(xml::Element section) {
    return std::ranges::any_of(std::array{"left", "right"}, [&](const char* side) {
        return std::ranges::any_of(section.child(side).children("lane"),
                                   [](xml::Element lane) { return lane.text("type") == "driving"; });
    });
}

LaneSection readSection(xml::Element element, const SourceRoad& road, Omissions& omissions) {
    LaneSection section{std::clamp(element.number("s", 0), 0.0, road.length), road.length};
    for (const std::size_t side : {0, 1}) {
        const xml::Element group = element.child(side == 0 ? "left" : "right");
        std::vector<SourceLane>& lanes = section.sides[side];
        for (const xml::Element lane : group.children("lane")) {
            lanes.push_back(readLane(lane, section.from, !hasDrivingLane(element)));
            if ((lanes.back().id > 0) != (side == 0) || lanes.back().id == 0) {
                lane.fail("ids are positive on the left and negative on the right");
            }
            if (lanes.size() > kMostLanesASide ||
                std::ranges::count(lanes, true, &SourceLane::drivable) > kMaxLanes) {
                group.fail(fmt::format("it has too many lanes; the limit is {} for driving and {} in all",
                                       kMaxLanes, kMostLanesASide));
            }
            if (!road.connects && !lanes.back().drivable &&
                !isAnyOf(lane.text("type"), {"sidewalk", "walking", "none", "border", "curb", "median"})) {
                omissions.add("lanes left out that are not for driving, such as shoulders and parking",
                              "road", road.id);
            }
        }
        std::ranges::stable_sort(lanes, {}, [](const SourceLane& lane) { return std::abs(lane.id); });
        if (!group && element.text("singleSide") == "true" && !road.sections.empty()) {
            lanes = road.sections.back().sides[side];
        }
    }
    return section;
}

/// A lane that never opens is only there to keep the numbering.
void dropClosedLanes(const SourceRoad& road, LaneSection& section) {
    constexpr int kSteps = 16;
    for (const std::size_t side : {0, 1}) {
        std::vector<bool> opens(section.sides[side].size());
        for (int step = 0; step <= kSteps; ++step) {
            const std::vector<PlacedLane> lanes =
                road.lanesAt(section, side, std::lerp(section.from, section.to, 1.0 * step / kSteps));
            for (std::size_t i = 0; i < lanes.size(); ++i) {
                opens[i] = opens[i] || lanes[i].width >= kOpenWidth;
            }
        }
        for (std::size_t i = 0; i < opens.size(); ++i) {
            section.sides[side][i].drivable = section.sides[side][i].drivable && opens[i];
        }
    }
}

void readSections(xml::Element element, SourceRoad& road, Omissions& omissions) {
    for (const xml::Element section : element.child("lanes").children("laneSection")) {
        road.sections.push_back(readSection(section, road, omissions));
    }
    road.sections.resize(std::max<std::size_t>(road.sections.size(), 1));
    std::ranges::stable_sort(road.sections, {}, &LaneSection::from);
    for (std::size_t i = 0; i < road.sections.size(); ++i) {
        road.sections[i].to = i + 1 < road.sections.size() ? road.sections[i + 1].from : road.length;
        dropClosedLanes(road, road.sections[i]);
    }
}

}  // namespace

std::vector<PlacedLane> SourceRoad::lanesAt(const LaneSection& section, std::size_t side, double s) const {
    const double outwards = side == 0 ? 1 : -1;
    std::vector<PlacedLane> placed;
    double edge = 0;  // m outwards from the middle
    for (const SourceLane& lane : section.sides[side]) {
        // Files differ on whether a border on the right has a sign.
        const double width =
            std::max(0.0, lane.width.empty() ? std::abs(lane.border.at(s)) - edge : lane.width.at(s));
        placed.push_back({&lane, laneOffset.at(s) + outwards * (edge + width / 2), width});
        edge += width;
    }
    return placed;
}

SourceRoad readRoad(xml::Element element, DrivingSide rule, Omissions& omissions) {
    SourceRoad road{.id = std::string(element.requiredText("id")),
                    .ownId = userData(element, kIdCode),
                    .name = std::string(element.text("name")),
                    .connects = element.has("junction") && element.text("junction") != "-1",
                    .roundabout = userData(element, kRoundaboutCode) == "true",
                    .laneWidth = numberIn(userData(element, kLaneWidthCode)),
                    .rule = !element.has("rule")
                                ? rule
                                : (element.text("rule") == "LHT" ? DrivingSide::Left : DrivingSide::Right),
                    .statesRule = element.has("rule"),
                    .length = element.number("length"),
                    .plan = PlanView(element),
                    .elevation = Profile(element.child("elevationProfile").children("elevation"), "s"),
                    .laneOffset = Profile(element.child("lanes").children("laneOffset"), "s"),
                    .types = readTypes(element)};
    if (road.length < 0 || road.length > kMaxExtent) {
        element.fail(fmt::format("its length must be from 0 to {:.0f} m", kMaxExtent));
    }
    road.ownId = road.ownId.empty() ? "r" + road.id : road.ownId;
    for (const std::size_t end : {0, 1}) {
        const xml::Element link = element.child("link").child(end == 0 ? "predecessor" : "successor");
        if (link && link.text("elementType") != "junction") {
            road.links[end] = {std::string(link.text("elementId")), contactOf(link)};
        }
    }
    readSections(element, road, omissions);
    if (!Profile(element.child("lateralProfile").children("superelevation"), "s").isZero()) {
        omissions.add("banked roads, kept level from side to side", "road", road.id);
    }
    for (std::size_t count = element.child("objects").children().size(); count > 0; --count) {
        omissions.add("objects left out", "road", road.id);
    }
    return road;
}

}  // namespace backlot::xodr
