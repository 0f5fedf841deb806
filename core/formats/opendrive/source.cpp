#include "core/formats/opendrive/source.h"

#include "core/formats/opendrive/vocabulary.h"

#include <set>

namespace backlot::xodr {
namespace {

constexpr double kMostMetres = 1e7;  // of all roads together

std::optional<SignKind> kindOf(xml::Element signal) {
    // Lights for walkers, cyclists and trams.
    constexpr std::array<std::string_view, 4> kNotForCars{"1000002", "1000007", "1000013", "1000014"};
    const std::string_view type = signal.text("type");
    if (signal.text("dynamic") == "yes") {
        const bool showsALimit = type == "274" || (signal.has("unit") && !type.starts_with("1000"));
        return showsALimit || std::ranges::count(kNotForCars, type) > 0 ? std::nullopt
                                                                        : std::optional(SignKind::Light);
    }
    if (type == kStopSign || type == "R1-1") {
        return SignKind::Stop;
    }
    if (type == kGiveWaySign || type == "R1-2") {
        return SignKind::GiveWay;
    }
    return type == kNoPrioritySign ? std::optional(SignKind::NoPriority) : std::nullopt;
}

/// A signal that others refer to holds where they stand. It may itself hang beyond the junction.
void readSigns(const std::vector<xml::Element>& elements, Source& source, Omissions& omissions) {
    std::map<std::string_view, SignKind> kinds;
    std::set<std::string_view> referred;
    for (const xml::Element road : elements) {
        for (const xml::Element signal : road.child("signals").children("signal")) {
            if (const std::optional<SignKind> kind = kindOf(signal)) {
                kinds[signal.text("id")] = *kind;
            } else {
                omissions.add("signs, markings and lights left out that give cars no right of way", "road",
                              road.text("id"));
            }
        }
        for (const xml::Element reference : road.child("signals").children("signalReference")) {
            referred.insert(reference.text("id"));
        }
    }
    for (std::size_t index = 0; index < elements.size(); ++index) {
        for (const xml::Element signal : elements[index].child("signals").children()) {
            const std::string_view id = signal.text("id");
            const bool isSuperseded = signal.name() == "signal" && referred.contains(id) &&
                                      signal.child("validity").whole("toLane", 1) == 0;
            const bool counts =
                signal.name() == "signalReference" ? kinds.contains(id) : kindOf(signal).has_value();
            if (const std::string_view facing = signal.text("orientation"); counts && !isSuperseded) {
                source.roads[index].signs.push_back(
                    {std::string(id), kindOf(signal).value_or(kinds[id]), signal.number("s"),
                     facing == "+" || facing == "-" ? std::optional(facing == "+") : std::nullopt});
            }
        }
    }
}

SourceJunction readJunction(xml::Element element) {
    SourceJunction junction{userData(element, kIdCode), element.text("type") == "direct",
                            numberIn(userData(element, kOffsetCode))};
    junction.ownId = junction.ownId.empty() ? "j" + std::string(element.requiredText("id")) : junction.ownId;
    for (const xml::Element each : element.children("connection")) {
        SourceConnection connection{
            std::string(each.text("incomingRoad")),
            std::string(each.text(each.has("linkedRoad") ? "linkedRoad" : "connectingRoad")),
            contactOf(each)};
        for (const xml::Element link : each.children("laneLink")) {
            connection.lanes.push_back({link.whole("from"), link.whole("to")});
        }
        junction.connections.push_back(std::move(connection));
    }
    for (const xml::Element priority : element.children("priority")) {
        junction.priorities.push_back(
            {std::string(priority.text("high")), std::string(priority.text("low"))});
    }
    std::vector<xml::Element> controllers = element.children("controller");
    std::ranges::stable_sort(controllers, {}, [](xml::Element each) { return each.number("sequence", 0); });
    for (const xml::Element controller : controllers) {
        junction.controllers.emplace_back(controller.text("id"));
    }
    return junction;
}

void countWhatIsElsewhere(xml::Element top, Omissions& omissions) {
    for (const xml::Element include : top.children("include")) {
        omissions.add("included files, which are not read", "file", include.text("file"));
    }
    std::set<std::string_view> junctions;
    for (const xml::Element junction : top.children("junction")) {
        junctions.insert(junction.text("id"));
    }
    for (const xml::Element road : top.children("road")) {
        for (const xml::Element link : road.child("link").children()) {
            if (link.text("elementType") == "junction" && !junctions.contains(link.text("elementId"))) {
                omissions.add("links left out that name no junction of the file", "road", road.text("id"));
            }
        }
    }
}

}  // namespace

std::string userData(xml::Element element, std::string_view code) {
    for (const xml::Element data : element.children("userData")) {
        if (data.text("code") == code) {
            return std::string(data.text("value"));
        }
    }
    return {};
}

std::optional<bool> contactOf(xml::Element element) {
    return element.has("contactPoint") ? std::optional(element.text("contactPoint") == "end") : std::nullopt;
}

Source readSource(xml::Element top, DrivingSide rule, Omissions& omissions) {
    Source source{.credit = userData(top.child("header"), kCreditCode)};
    const std::vector<xml::Element> roads = top.children("road");
    double metres = 0;
    for (const xml::Element road : roads) {
        source.roads.push_back(readRoad(road, rule, omissions));
        if (!source.roadIndex.try_emplace(source.roads.back().id, source.roads.size() - 1).second) {
            road.fail("its id is used twice");
        }
        if (metres += source.roads.back().length; metres > kMostMetres) {
            road.fail(fmt::format("with it the roads are over {:.0f} km long, which is the limit",
                                  kMostMetres / 1000));
        }
    }
    readSigns(roads, source, omissions);
    countWhatIsElsewhere(top, omissions);
    for (const xml::Element junction : top.children("junction")) {
        if (junction.text("type") == "virtual" || junction.text("type") == "crossing") {
            omissions.add("virtual junctions and crossings left out", "junction", junction.text("id"));
        } else {
            source.junctions.push_back(readJunction(junction));
        }
    }
    for (const xml::Element element : top.children("controller")) {
        Controller& controller = source.controllers[std::string(element.text("id"))];
        controller.green = numberIn(userData(element, kGreenCode)).value_or(controller.green);
        controller.allRed = numberIn(userData(element, kAllRedCode));
        for (const xml::Element control : element.children("control")) {
            controller.signals.emplace_back(control.text("signalId"));
        }
    }
    return source;
}

}  // namespace backlot::xodr
