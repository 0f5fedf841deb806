#include "core/formats/osm/stages.h"

#include <set>
#include <unordered_map>

namespace backlot::osm {
namespace {

constexpr double kSamePoint = 0.3;  // m

using Line = std::vector<VertexIndex>;

/// A vertex for each point, shared by the runs that share the point.
std::vector<Line> addVertices(const std::vector<Run>& runs, const Projection& projection, Network& network) {
    std::unordered_map<Id, VertexIndex> known;
    std::vector<Line> lines;
    for (const Run& run : runs) {
        Line& line = lines.emplace_back();
        for (const RunPoint& point : run.points) {
            const VertexIndex next = network.vertices.size();
            const VertexIndex index = point.id ? known.try_emplace(*point.id, next).first->second : next;
            if (index == next) {
                network.vertices.push_back(
                    {point.id, projection.toMetres(point.degrees), 0, run.tags.layer, true});
            }
            Vertex& vertex = network.vertices[index];
            vertex.layer = std::abs(run.tags.layer) < std::abs(vertex.layer) ? run.tags.layer : vertex.layer;
            vertex.offGround = vertex.offGround && run.tags.offGround;
            vertex.edge = vertex.edge || point.clipped;
            line.push_back(index);
        }
    }
    return lines;
}

/// Makes one vertex of neighbours that lie on top of each other, so that every segment has a direction.
void weld(std::vector<Line>& lines, Network& network) {
    std::vector<VertexIndex> into(network.vertices.size());
    std::ranges::generate(into, [next = VertexIndex{0}]() mutable { return next++; });
    const auto survivor = [&](VertexIndex vertex) {
        while (into[vertex] != vertex) {
            vertex = into[vertex];
        }
        return vertex;
    };
    for (const Line& line : lines) {
        for (std::size_t i = 1; i < line.size(); ++i) {
            const VertexIndex a = survivor(line[i - 1]);
            const VertexIndex b = survivor(line[i]);
            if (a != b && glm::distance(network.at(a), network.at(b)) < kSamePoint) {
                into[b] = a;
                network.vertices[a].edge = network.vertices[a].edge || network.vertices[b].edge;
            }
        }
    }
    for (Line& line : lines) {
        std::ranges::transform(line, line.begin(), survivor);
        line.erase(std::ranges::unique(line).begin(), line.end());
    }
}

/// Adds the vertices after `from` up to `to`, evenly spaced.
void extend(Link& link, VertexIndex to, const RoadTags& tags, int leastSteps, Network& network) {
    const Vec2 a = network.at(link.vertices.back());
    const Vec2 b = network.at(to);
    const int steps = std::max(leastSteps, static_cast<int>(std::ceil(glm::distance(a, b) / kVertexSpacing)));
    for (int step = 1; step < steps; ++step) {
        link.vertices.push_back(network.vertices.size());
        network.vertices.push_back(
            {std::nullopt, a + (b - a) * (static_cast<double>(step) / steps), 0, tags.layer, tags.offGround});
    }
    link.vertices.push_back(to);
}

void addLink(const Run& run, std::span<const VertexIndex> piece, const Line& whole, Network& network) {
    Link link{run.way, run.tags.road, {piece.front()}};
    // A triangle needs vertices along its sides, since its halves cannot meet at a corner.
    const bool isTriangle = whole.size() == 4 && whole.front() == whole.back();
    const int leastSteps = piece.size() == 2 ? 2 : 1;
    for (const VertexIndex vertex : piece.subspan(1)) {
        extend(link, vertex, run.tags, isTriangle ? 3 : leastSteps, network);
    }
    // Arrows are painted where the way ends, not at each side street on the way there.
    if (&piece.back() != &whole.back()) {
        link.road.forwardArrows.clear();
    }
    if (&piece.front() != &whole.front()) {
        link.road.backwardArrows.clear();
    }
    const Line& line = link.vertices;
    for (std::size_t i = 0; i < line.size(); ++i) {
        Vertex& vertex = network.vertices[line[i]];
        vertex.before = line[i > 0 ? i - 1 : i];
        vertex.after = line[i + 1 < line.size() ? i + 1 : i];
    }
    if (link.road.forward == 0) {
        link.reverse();
    }
    network.links.push_back(std::move(link));
}

/// The stretches of a line between shared vertices. A loop is halved, so that each has two different ends.
std::vector<std::span<const VertexIndex>> piecesOf(const Line& line, const std::vector<int>& uses) {
    std::vector<std::span<const VertexIndex>> pieces;
    for (std::size_t start = 0, i = 1; i < line.size(); ++i) {
        if (uses[line[i]] > 1 || i + 1 == line.size()) {
            if (line[i] == line[start]) {
                const std::size_t middle = (start + i) / 2;
                pieces.emplace_back(&line[start], middle - start + 1);
                start = middle;
            }
            pieces.emplace_back(&line[start], i - start + 1);
            start = i;
        }
    }
    return pieces;
}

}  // namespace

Network buildNetwork(const std::vector<Run>& runs, const Projection& projection, Omissions& omissions) {
    Network network;
    std::vector<Line> lines = addVertices(runs, projection, network);
    weld(lines, network);
    std::vector<int> uses(network.vertices.size(), 0);
    for (const Line& line : lines) {
        std::ranges::for_each(line, [&](VertexIndex vertex) { ++uses[vertex]; });
    }
    std::set<std::pair<VertexIndex, VertexIndex>> straights;  // Only these can be drawn twice.
    for (std::size_t i = 0; i < runs.size(); ++i) {
        for (const std::span<const VertexIndex> piece : piecesOf(lines[i], uses)) {
            if (piece.size() > 2 || straights.insert(std::minmax(piece[0], piece[1])).second) {
                addLink(runs[i], piece, lines[i], network);
            } else {
                omissions.add("stretches of road that are drawn twice, kept once", "way", runs[i].way);
            }
        }
    }
    return network;
}

}  // namespace backlot::osm
