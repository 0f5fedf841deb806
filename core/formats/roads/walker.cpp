#include "core/formats/roads/walker.h"

#include <queue>

namespace backlot::roads {

Walker::Walker(const Network& network, const std::vector<bool>& closed)
    : steps_(network.vertices.size()), distances_(network.vertices.size(), kInfinity) {
    for (std::size_t link = 0; link < network.links.size(); ++link) {
        const std::vector<VertexIndex>& line = network.links[link].vertices;
        for (std::size_t i = 1; i < line.size() && (closed.empty() || !closed[link]); ++i) {
            const double length = glm::distance(network.at(line[i - 1]), network.at(line[i]));
            steps_[line[i - 1]].push_back({line[i], length});
            steps_[line[i]].push_back({line[i - 1], length});
        }
    }
}

const std::vector<VertexIndex>& Walker::spreadFrom(std::span<const VertexIndex> starts, double limit) {
    for (const VertexIndex vertex : reached_) {
        distances_[vertex] = kInfinity;
    }
    reached_.clear();
    using Entry = std::pair<double, VertexIndex>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (const VertexIndex start : starts) {
        open.emplace(0, start);
    }
    while (!open.empty()) {
        const auto [distance, vertex] = open.top();
        open.pop();
        if (distances_[vertex] < kInfinity) {
            continue;
        }
        distances_[vertex] = distance;
        reached_.push_back(vertex);
        for (const Step& step : steps_[vertex]) {
            if (distance + step.length <= limit && distances_[step.to] == kInfinity) {
                open.emplace(distance + step.length, step.to);
            }
        }
    }
    return reached_;
}

}  // namespace backlot::roads
