#pragma once

#include <fmt/core.h>

#include <string>

namespace backlot::test {

/// OpenStreetMap XML of a town at the equator: so many streets each way, 100 m apart, with a house in each
/// block.
inline std::string osmGrid(int streets) {
    constexpr double kBlock = 0.0009;  // Degrees.
    constexpr int kIdsInBlock = 5;     // A crossing and a house's corners.
    std::string nodes;
    std::string ways;
    const auto idAt = [&](int x, int y) { return 1 + (y * streets + x) * kIdsInBlock; };
    const auto addNode = [&](int id, double x, double y) {
        nodes += fmt::format("<node id=\"{}\" lon=\"{:.7f}\" lat=\"{:.7f}\"/>\n", id, x * kBlock, y * kBlock);
    };
    const auto addWay = [&](int id, std::initializer_list<int> points, const char* key, const char* value) {
        ways += fmt::format("<way id=\"{}\">", id);
        for (const int point : points) {
            ways += fmt::format("<nd ref=\"{}\"/>", point);
        }
        ways += fmt::format("<tag k=\"{}\" v=\"{}\"/></way>\n", key, value);
    };
    for (int y = 0; y < streets; ++y) {
        for (int x = 0; x < streets; ++x) {
            const int id = idAt(x, y);
            addNode(id, x, y);
            if (x > 0) {
                addWay(id, {idAt(x - 1, y), id}, "highway", "tertiary");
            }
            if (y > 0) {
                addWay(id + 1, {idAt(x, y - 1), id}, "highway", "residential");
            }
            if (x > 0 && y > 0) {
                addNode(id + 1, x - 0.7, y - 0.7);
                addNode(id + 2, x - 0.4, y - 0.7);
                addNode(id + 3, x - 0.4, y - 0.5);
                addNode(id + 4, x - 0.7, y - 0.5);
                addWay(id + 2, {id + 1, id + 2, id + 3, id + 4, id + 1}, "building", "house");
            }
        }
    }
    return "<osm version=\"0.6\">\n" + nodes + ways + "</osm>\n";
}

}  // namespace backlot::test
