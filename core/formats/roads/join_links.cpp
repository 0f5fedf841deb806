#include "core/formats/roads/layout.h"

namespace backlot::roads {
namespace {

/// A piece shorter than this takes on its neighbour's lanes and speed: nobody could change lanes in it.
constexpr double kShortPiece = 20;  // m

/// Arrows painted before a piece shorter than this are meant for the junction after it.
constexpr double kArrowReach = 40;  // m

bool alike(const Road& a, const Road& b) {
    return a.forward == b.forward && a.backward == b.backward && a.speed == b.speed &&
           a.roadClass == b.roadClass && a.name == b.name;
}

std::vector<LaneArrows> arrowsAtEnd(const std::vector<LaneArrows>& earlier,
                                    const std::vector<LaneArrows>& last, double lastLength, int lanes) {
    const std::vector<LaneArrows>& arrows = last.empty() && lastLength < kArrowReach ? earlier : last;
    return std::ssize(arrows) == lanes ? arrows : std::vector<LaneArrows>();
}

/// The link that runs along `first` and then `second`, unless they differ in a way that matters.
std::optional<Link> joined(const Network& network, const Link& first, const Link& second, bool absorbShort) {
    const double firstLength = network.lengthOf(first);
    const double secondLength = network.lengthOf(second);
    const Road& a = first.road;
    const Road& b = second.road;
    const bool sameFlow = (a.forward > 0) == (b.forward > 0) && (a.backward > 0) == (b.backward > 0);
    const bool absorbs = absorbShort && sameFlow && std::min(firstLength, secondLength) < kShortPiece;
    if (first.vertices.front() == second.vertices.back() || a.roundabout != b.roundabout ||
        !(absorbs || alike(a, b))) {
        return std::nullopt;
    }
    Link link = firstLength >= secondLength ? first : second;
    link.vertices = first.vertices;
    link.vertices.insert(link.vertices.end(), second.vertices.begin() + 1, second.vertices.end());
    link.road.forwardArrows = arrowsAtEnd(a.forwardArrows, b.forwardArrows, secondLength, link.road.forward);
    link.road.backwardArrows =
        arrowsAtEnd(b.backwardArrows, a.backwardArrows, firstLength, link.road.backward);
    return link;
}

void joinOnce(Network& network, bool absorbShort) {
    auto ends = network.ends();
    for (VertexIndex vertex = 0; vertex < ends.size(); ++vertex) {
        const std::vector<End>& here = ends[vertex];
        if (here.size() != 2 || network.vertices[vertex].stays) {
            continue;
        }
        // Links keep their direction where they can, as one-way roads must.
        const End in = here[0].last ? here[0] : here[1];
        const End out = here[0].last ? here[1] : here[0];
        Link first = network.links[in.link];
        Link second = network.links[out.link];
        if (!in.last) {
            first.reverse();
        }
        if (out.last) {
            second.reverse();
        }
        if (std::optional<Link> link = joined(network, first, second, absorbShort)) {
            std::ranges::replace(ends[link->vertices.front()], in.other(), End{in.link, false});
            std::ranges::replace(ends[link->vertices.back()], out.other(), End{in.link, true});
            network.links[in.link] = std::move(*link);
            network.links[out.link].vertices.clear();
        }
    }
    std::erase_if(network.links, [](const Link& link) { return link.vertices.empty(); });
}

}  // namespace

void joinLinks(Network& network) {
    // Like pieces first, so that a long road drawn in short pieces is not taken for short.
    joinOnce(network, false);
    joinOnce(network, true);
    joinOnce(network, false);
}

}  // namespace backlot::roads
