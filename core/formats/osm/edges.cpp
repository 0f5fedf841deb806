#include "core/formats/osm/stages.h"
#include "core/formats/osm/tag_values.h"

namespace backlot::osm {
namespace {

bool isMarkedDeadEnd(const Extract& extract, Id point) {
    const TaggedPoint* marked = findById(extract.roadside, point);
    return marked != nullptr && (isSet(marked->tags["noexit"]) ||
                                 isAnyOf(marked->tags["highway"], {"turning_circle", "turning_loop"}));
}

/// Degrees: the area inside which the extract can be trusted to hold every road. Some tools end a way at its
/// last node inside the bounds, so the rim is not trusted.
Bounds coveredArea(const Network& network, const Extract& extract) {
    constexpr double kRimShare = 0.01;
    constexpr double kWidestRim = 4e-4;  // degrees, about 40 m
    Bounds area = extract.declared;
    if (area.empty()) {
        for (const Vertex& vertex : network.vertices) {
            if (vertex.point) {
                area.add(findById(extract.points, *vertex.point)->degrees);
            }
        }
    }
    return area.grown(-std::min(kWidestRim, kRimShare * std::max(area.size().x, area.size().y)));
}

/// Whether one-way roads meet with no way on between them: they merge into a road that was not kept, or part
/// from it, or are the two halves of one.
bool leadsNowhere(const Network& network, const std::vector<End>& ends) {
    constexpr double kDoublesBack = 0.6;  // cosine
    const auto goesOn = [&](End in) {
        return network.arrives(in) && std::ranges::any_of(ends, [&](End out) {
                   return network.leaves(out) &&
                          glm::dot(network.directionFrom(in), network.directionFrom(out)) < kDoublesBack;
               });
    };
    return ends.size() > 1 &&
           std::ranges::all_of(ends, [&](End end) { return network.links[end.link].oneWay(); }) &&
           std::ranges::none_of(ends, goesOn);
}

/// Ends each link on its own, a little short of the vertex that they shared.
void detach(Network& network, const std::vector<End>& ends) {
    for (const End end : ends) {
        Vertex own = network.vertices[network.vertexAt(end)];
        own.point.reset();
        own.at = (own.at + network.at(network.vertexAt(end, 1))) / 2.0;
        own.edge = true;
        std::vector<VertexIndex>& line = network.links[end.link].vertices;
        (end.last ? line.back() : line.front()) = network.vertices.size();
        network.vertices.push_back(own);
    }
}

}  // namespace

void markEdges(Network& network, const Extract& extract) {
    const Bounds covered = coveredArea(network, extract);
    const auto ends = network.ends();
    for (VertexIndex i = 0; i < ends.size(); ++i) {
        Vertex& vertex = network.vertices[i];
        if (ends[i].size() != 1) {
            vertex.edge = false;
        } else if (!vertex.edge) {
            // Nobody can turn round on a one-way road: it goes on, into a car park or a road left out.
            const Link& link = network.links[ends[i].front().link];
            const bool goesOn = link.road.roadClass >= RoadClass::Avenue ||
                                !covered.contains(findById(extract.points, *vertex.point)->degrees);
            vertex.edge = link.oneWay() || (goesOn && !isMarkedDeadEnd(extract, *vertex.point));
        }
        if (leadsNowhere(network, ends[i])) {
            detach(network, ends[i]);
        }
    }
}

}  // namespace backlot::osm
