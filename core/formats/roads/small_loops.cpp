#include "core/formats/roads/layout.h"
#include "core/formats/roads/proximity.h"
#include "core/map/sweep.h"

#include <set>

namespace backlot::roads {
namespace {

/// The links from an end round to the vertex that it is at, if no other road meets them on the way.
std::vector<std::size_t> loopFrom(const Network& network, const std::vector<std::vector<End>>& ends,
                                  End start) {
    constexpr std::size_t kMostLinks = 8;
    std::vector<std::size_t> links;
    for (End end = start; links.size() < kMostLinks;) {
        links.push_back(end.link);
        const VertexIndex far = network.vertexAt(end.other());
        if (far == network.vertexAt(start)) {
            return links;
        }
        if (ends[far].size() != 2 || network.vertices[far].stays) {
            break;
        }
        end = ends[far][0] == end.other() ? ends[far][1] : ends[far][0];
    }
    return {};
}

/// m² between a link and a point.
double areaSwept(const Network& network, const Link& link, Vec2 point) {
    Outline outline{point};
    std::ranges::for_each(link.vertices, [&](VertexIndex vertex) { outline.push_back(network.at(vertex)); });
    return std::abs(signedArea(outline));
}

/// A corner within a road is eased until a car can take it, and one between two roads is not. So the halves
/// of a loop are made to meet where it is straightest.
void movePartingToStraight(Network& network, Link& first, Link& second) {
    constexpr double kSharp = toRadians(60);
    std::vector<VertexIndex> line = first.vertices;
    line.insert(line.end(), second.vertices.begin() + 1, second.vertices.end());
    const auto bendAt = [&](std::size_t i) {
        return std::abs(angleBetween(network.at(line[i]) - network.at(line[i - 2]),
                                     network.at(line[i + 2]) - network.at(line[i])));
    };
    std::size_t parting = first.vertices.size() - 1;
    if (first.way != second.way || first.vertices.back() != second.vertices.front() ||
        bendAt(parting) < kSharp) {
        return;
    }
    for (std::size_t i = std::max<std::size_t>(2, line.size() / 3);
         i + std::max<std::size_t>(2, line.size() / 3) < line.size(); ++i) {
        parting = bendAt(i) < bendAt(parting) ? i : parting;
    }
    first.vertices.assign(line.begin(), line.begin() + parting + 1);
    second.vertices.assign(line.begin() + parting, line.end());
}

}  // namespace

void openSmallLoops(Network& network) {
    constexpr double kSpare = 1.5;         // m of radius
    constexpr double kMostCornered = 1.3;  // As a triangle is.
    constexpr double kMostScale = 4.5;     // A smaller one is a slip of the pen.
    const std::vector<std::vector<End>> ends = network.ends();
    std::vector<std::array<std::size_t, 2>> halves;
    for (VertexIndex root = 0; root < ends.size(); ++root) {
        for (const End end : ends[root].size() > 2 ? ends[root] : std::vector<End>()) {
            double length = 0;
            double area = 0;
            std::set<VertexIndex> vertices;
            const std::vector<std::size_t> links = loopFrom(network, ends, end);
            if (links.size() == 2 && !end.last) {
                halves.push_back({links[0], links[1]});
            }
            for (const std::size_t link : links) {
                length += network.lengthOf(network.links[link]);
                area += areaSwept(network, network.links[link], network.at(root));
                vertices.insert(network.links[link].vertices.begin(), network.links[link].vertices.end());
            }
            // One with corners needs more length than a circle does.
            const double cornered = std::min(length / std::sqrt(4 * kPi * area + 1), kMostCornered);
            const double wanted = 2 * kPi * cornered *
                                  (kTightestCarRadius + kSpare + halfWidthOf(network.links[end.link].road));
            if (length < wanted && length * kMostScale > wanted) {
                for (const VertexIndex vertex : vertices) {
                    network.vertices[vertex].at =
                        network.at(root) + (network.at(vertex) - network.at(root)) * (wanted / length);
                }
            }
        }
    }
    for (const auto [first, second] : halves) {
        movePartingToStraight(network, network.links[first], network.links[second]);
    }
}

}  // namespace backlot::roads
