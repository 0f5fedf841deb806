#include "core/formats/sumo/net.h"

#include "core/map/bend_easing.h"
#include "core/scene/scene_limits.h"
#include "core/scene/suggest.h"

#include <set>
#include <unordered_map>

namespace backlot::sumo {
namespace {

using Index = std::unordered_map<std::string_view, std::size_t>;

constexpr double kUsualWidth = 3.2;  // m
constexpr double kMostMetres = 2e7;  // of all edges together

/// Empty if it has none.
roads::Line readShape(xml::Element element) {
    roads::Line line;
    for (const std::string_view point : xml::split(element.text("shape"))) {
        const std::vector<std::string_view> parts = xml::split(point, ",");
        Vec3 at(0);
        for (int i = 0; i < std::max<std::ptrdiff_t>(2, std::ssize(parts)); ++i) {
            const auto number =
                i < std::min<std::ptrdiff_t>(3, std::ssize(parts)) ? numberIn(parts[i]) : std::nullopt;
            if (!number) {
                element.fail("a point of its shape must be X,Y or X,Y,Z, not " + inQuotes(point));
            }
            at[i] = *number;
        }
        line.push_back(at);
    }
    if (line.size() == 1) {
        line.push_back(line.front());
    }
    return line;
}

bool admits(xml::Element lane, std::string_view vehicleClass) {
    const auto lists = [&](const char* attribute) {
        return std::ranges::any_of(xml::split(lane.text(attribute)), [&](std::string_view word) {
            return word == vehicleClass || word == "all";
        });
    };
    return lane.has("allow") ? lists("allow") : !lists("disallow");
}

class NetReader {
public:
    explicit NetReader(Omissions& omissions) : omissions_(omissions) {}

    Net read(xml::Element top) {
        net_.driveOn = top.text("lefthand") == "true" || top.text("lefthand") == "1" ? DrivingSide::Left
                                                                                     : DrivingSide::Right;
        for (const xml::Element junction : top.children("junction")) {
            junctions_[junction.requiredText("id")] = net_.junctions.size();
            net_.junctions.push_back({std::string(junction.text("id")),
                                      std::string(junction.text("type")),
                                      {junction.number("x"), junction.number("y"), junction.number("z", 0)}});
        }
        for (const xml::Element edge : top.children("edge")) {
            if (!edge.has("function") || edge.text("function") == "normal") {
                readEdge(edge);
            } else if (edge.text("function") == "crossing") {
                omissions_.add("pedestrian crossings left out, as each junction gets its own", "edge",
                               edge.text("id"));
            }
        }
        std::ranges::for_each(top.children("connection"), [&](xml::Element each) { readConnection(each); });
        std::ranges::for_each(top.children("tlLogic"), [&](xml::Element each) { readProgram(each); });
        for (const xml::Element ring : top.children("roundabout")) {
            for (const std::string_view id : xml::split(ring.text("edges"))) {
                if (const auto edge = edges_.find(id); edge != edges_.end()) {
                    net_.edges[edge->second].roundabout = true;
                }
            }
        }
        return std::move(net_);
    }

private:
    std::size_t junctionOf(xml::Element edge, const char* end) const {
        const auto found = junctions_.find(edge.requiredText(end));
        if (found == junctions_.end()) {
            edge.fail("there is no junction " + inQuotes(edge.text(end)));
        }
        return found->second;
    }

    void readEdge(xml::Element element) {
        Edge edge{std::string(element.requiredText("id")),
                  std::string(element.text("name")),
                  std::string(element.text("type")),
                  junctionOf(element, "from"),
                  junctionOf(element, "to"),
                  readShape(element)};
        if (edge.shape.empty()) {
            edge.shape = {net_.junctions[edge.from].at, net_.junctions[edge.to].at};
        }
        int count = 0;
        std::vector<std::string_view> closed;
        for (const xml::Element lane : element.children("lane")) {
            const int index = lane.whole("index", count++);
            if (admits(lane, "passenger")) {
                edge.lanes.push_back(
                    {index, lane.number("width", kUsualWidth), lane.number("speed"), readShape(lane)});
                edge.lanes.back().shape =
                    edge.lanes.back().shape.empty() ? edge.shape : edge.lanes.back().shape;
            } else if (admits(lane, "pedestrian")) {
                edge.pavement = lane.number("width", kUsualWidth);
            } else {
                closed.push_back(lane.text("id"));
            }
        }
        if (edge.lanes.empty()) {
            omissions_.add("edges left out that have no lane for cars", "edge", edge.id);
            return;
        }
        for (const std::string_view lane : closed) {
            omissions_.add("lanes left out that are closed to cars", "lane", lane);
        }
        if (std::ssize(edge.lanes) > kMaxLanes) {
            element.fail(fmt::format("it has {} lanes; the limit is {}", edge.lanes.size(), kMaxLanes));
        }
        if (metres_ += planLength(edge.shape); !(metres_ <= kMostMetres)) {
            element.fail(fmt::format("with it the edges are over {:.0f} km long, which is the limit",
                                     kMostMetres / 1000));
        }
        if (!edges_.try_emplace(element.text("id"), net_.edges.size()).second) {
            element.fail("its id is used twice");
        }
        std::ranges::sort(edge.lanes, {}, &CarLane::index);
        net_.fromOpenStreetMap = net_.fromOpenStreetMap || edge.type.starts_with("highway.");
        net_.edges.push_back(std::move(edge));
    }

    /// Those of other lanes than the cars', and those inside junctions, are passed over.
    void readConnection(xml::Element element) {
        const auto from = edges_.find(element.requiredText("from"));
        const auto to = edges_.find(element.requiredText("to"));
        if (from == edges_.end() || to == edges_.end()) {
            return;
        }
        const Edge& in = net_.edges[from->second];
        const Edge& out = net_.edges[to->second];
        if (in.to != out.from) {
            element.fail(fmt::format("edges {} and {} do not meet", inQuotes(in.id), inQuotes(out.id)));
        }
        const auto inLane = std::ranges::find(in.lanes, element.whole("fromLane"), &CarLane::index);
        const auto outLane = std::ranges::find(out.lanes, element.whole("toLane"), &CarLane::index);
        if (inLane != in.lanes.end() && outLane != out.lanes.end() && admits(element, "passenger")) {
            net_.connections.push_back(
                {from->second,
                 to->second,
                 {static_cast<int>(inLane - in.lanes.begin()), static_cast<int>(outLane - out.lanes.begin())},
                 element.text("dir") == "t" || element.text("dir") == "T",
                 element.text("state") == "M",
                 std::string(element.text("tl")),
                 element.whole("linkIndex", 0)});
        }
    }

    /// Of several with one id the last holds, as in SUMO.
    void readProgram(xml::Element element) {
        Program& program = net_.programs[std::string(element.requiredText("id"))];
        program = {.offset = numberIn(element.text("offset")).value_or(0)};
        for (const xml::Element phase : element.children("phase")) {
            program.phases.push_back({std::clamp(phase.number("duration"), 0.0, kMaxSeconds),
                                      std::string(phase.requiredText("state"))});
        }
        if (element.has("type") && element.text("type") != "static") {
            omissions_.add("signal programs that respond to traffic, kept with fixed times", "tlLogic",
                           element.text("id"));
        }
    }

    Omissions& omissions_;
    Net net_;
    Index junctions_;
    Index edges_;
    double metres_ = 0;
};

}  // namespace

Net readNet(xml::Element top, Omissions& omissions) {
    return NetReader(omissions).read(top);
}

}  // namespace backlot::sumo
