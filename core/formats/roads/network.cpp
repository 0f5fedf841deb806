#include "core/formats/roads/network.h"

namespace backlot::roads {

void Link::reverse() {
    std::ranges::reverse(vertices);
    std::swap(road.forward, road.backward);
    std::swap(road.forwardArrows, road.backwardArrows);
}

double Network::lengthOf(const Link& link) const {
    double length = 0;
    for (std::size_t i = 1; i < link.vertices.size(); ++i) {
        length += glm::distance(at(link.vertices[i - 1]), at(link.vertices[i]));
    }
    return length;
}

std::vector<Vec3> Network::lineOf(std::span<const VertexIndex> indices) const {
    std::vector<Vec3> line;
    line.reserve(indices.size());
    for (const VertexIndex vertex : indices) {
        line.emplace_back(at(vertex), vertices[vertex].z);
    }
    return line;
}

std::vector<std::vector<End>> Network::ends() const {
    std::vector<std::vector<End>> all(vertices.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
        all[links[i].vertices.front()].push_back({i, false});
        all[links[i].vertices.back()].push_back({i, true});
    }
    return all;
}

}  // namespace backlot::roads
