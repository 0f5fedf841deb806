#include "core/formats/osm/stages.h"
#include "core/formats/osm/tag_values.h"

#include <map>

namespace backlot::osm {
namespace {

/// Signals and signs are mapped at the stop line, up to this far before the middle of their junction.
constexpr double kGuardReach = 45;  // m

/// An arm of a junction, and how far before the junction a sign stands on it.
struct Approach {
    End end;
    double distance = 0;
};

class ControlWriter {
public:
    ControlWriter(Network& network, const Extract& extract)
        : network_(network), extract_(extract), ends_(network.ends()) {}

    /// Looks back along each arm of each junction for what guards it.
    void findApproaches() {
        for (VertexIndex junction = 0; junction < ends_.size(); ++junction) {
            if (streamsMeetAt(junction)) {
                for (const End end : ends_[junction]) {
                    lookBack(end);
                }
            }
        }
    }

    void apply(Omissions& omissions) {
        std::map<VertexIndex, std::vector<End>> stopping;
        for (VertexIndex vertex = 0; vertex < ends_.size(); ++vertex) {
            const Tags* tags = signAt(vertex);
            const auto approach = nearest_.find(vertex);
            if (tags == nullptr) {
                continue;
            }
            if (approach == nearest_.end()) {
                omissions.add("signals and signs left out that guard no junction, as at pedestrian crossings",
                              "node", *network_.vertices[vertex].point);
                continue;
            }
            const VertexIndex junction = network_.vertexAt(approach->second.end);
            if ((*tags)["highway"] == "traffic_signals") {
                raise(junction, Control::Signal);
            } else if ((*tags)["highway"] == "stop") {
                stopping[junction].push_back(approach->second.end);
                const bool all =
                    (*tags)["stop"] == "all" || (vertex == junction && (*tags)["stop"] != "minor");
                raise(junction,
                      all || allStop(junction, stopping[junction]) ? Control::AllWayStop : Control::Priority);
            } else {
                raise(junction, Control::Priority);
            }
        }
    }

private:
    const Tags* signAt(VertexIndex vertex) const {
        const std::optional<Id> point = network_.vertices[vertex].point;
        const TaggedPoint* sign = point ? findById(extract_.roadside, *point) : nullptr;
        return sign != nullptr && isAnyOf(sign->tags["highway"], {"traffic_signals", "stop", "give_way"})
                   ? &sign->tags
                   : nullptr;
    }

    /// False where a road only bends or forks, and there is nobody to stop for.
    bool streamsMeetAt(VertexIndex vertex) const {
        return ends_[vertex].size() > 2 &&
               std::ranges::count_if(ends_[vertex], [&](End end) { return network_.arrives(end); }) > 1;
    }

    /// Whether a sign is for those who drive from it to the neighbouring vertex `next`.
    bool faces(const Tags& tags, VertexIndex sign, VertexIndex next) const {
        const std::string_view own = tags["traffic_signals:direction"];
        const std::string_view direction = own.empty() ? tags["direction"] : own;
        const Vertex& vertex = network_.vertices[sign];
        // At the end of a way the next vertex may belong to another, so compare directions.
        const bool forward = glm::dot(network_.at(next) - vertex.at,
                                      network_.at(vertex.after) - network_.at(vertex.before)) > 0;
        return direction != (forward ? "backward" : "forward");
    }

    void offer(VertexIndex sign, Approach approach) {
        Approach& best = nearest_.try_emplace(sign, approach).first->second;
        best = approach.distance < best.distance ? approach : best;
    }

    void lookBack(End arm) {
        if (signAt(network_.vertexAt(arm)) != nullptr) {
            offer(network_.vertexAt(arm), {arm, 0});
        }
        double distance = 0;
        for (std::optional<End> end = arm; end && network_.arrives(*end); end = feederOf(end->other())) {
            const Link& link = network_.links[end->link];
            for (std::size_t steps = 1; steps < link.vertices.size(); ++steps) {
                const VertexIndex vertex = network_.vertexAt(*end, steps);
                const VertexIndex next = network_.vertexAt(*end, steps - 1);
                distance += glm::distance(network_.at(vertex), network_.at(next));
                if (distance > kGuardReach) {
                    return;
                }
                const Tags* tags = signAt(vertex);
                if (tags != nullptr && (link.oneWay() || faces(*tags, vertex, next))) {
                    offer(vertex, {arm, distance});
                }
            }
        }
    }

    /// The one end from which all traffic comes that enters a link at `start`.
    std::optional<End> feederOf(End start) const {
        const VertexIndex vertex = network_.vertexAt(start);
        const auto feeder = std::ranges::find_if(
            ends_[vertex], [&](End end) { return end != start && network_.arrives(end); });
        return streamsMeetAt(vertex) || feeder == ends_[vertex].end() ? std::nullopt : std::optional(*feeder);
    }

    bool allStop(VertexIndex junction, const std::vector<End>& stopping) const {
        return std::ranges::all_of(ends_[junction], [&](End end) {
            return !network_.arrives(end) || std::ranges::find(stopping, end) != stopping.end();
        });
    }

    /// Signals overrule stop signs, which overrule give-way signs.
    void raise(VertexIndex junction, Control control) {
        Control& present = network_.vertices[junction].control;
        if (present != Control::Signal && (present == Control::Auto || control != Control::Priority)) {
            present = control;
        }
    }

    Network& network_;
    const Extract& extract_;
    std::vector<std::vector<End>> ends_;
    std::map<VertexIndex, Approach> nearest_;  ///< By the vertex of a sign.
};

}  // namespace

void addControls(Network& network, const Extract& extract, Omissions& omissions) {
    ControlWriter writer(network, extract);
    writer.findApproaches();
    writer.apply(omissions);
}

}  // namespace backlot::osm
