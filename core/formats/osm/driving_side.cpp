#include "core/formats/osm/driving_side.h"

#include <map>

namespace backlot::osm {

using namespace roads;

DrivingSide taggedSide(const Extract& extract, const std::vector<Run>& runs) {
    // A few tagged roads in a large town are exceptions, such as the middle of a diverging diamond.
    constexpr double kLeastShare = 0.1;
    const auto roadsOn = [&](std::string_view side) {
        return std::ranges::count(runs, side, [&](const Run& run) {
            return findById(extract.ways, run.way)->tags["driving_side"];
        });
    };
    const auto regionsOn = [&](std::string_view side) {
        return std::ranges::count(extract.relations, side,
                                  [](const Relation& relation) { return relation.tags["driving_side"]; });
    };
    const bool byRoads = roadsOn("left") > roadsOn("right") && roadsOn("left") >= kLeastShare * runs.size();
    return byRoads || regionsOn("left") > regionsOn("right") ? DrivingSide::Left : DrivingSide::Right;
}

void countClockwiseRings(const Network& network, Omissions& omissions) {
    std::map<Id, double> turns;  // radians anticlockwise, by way
    double total = 0;
    for (const Link& link : network.links) {
        const std::vector<VertexIndex>& line = link.vertices;
        for (std::size_t i = 2; link.road.roundabout && i < line.size(); ++i) {
            const double turn = angleBetween(network.at(line[i - 1]) - network.at(line[i - 2]),
                                             network.at(line[i]) - network.at(line[i - 1]));
            turns[link.way] += turn;
            total += turn;
        }
    }
    for (const auto& [way, turn] : turns) {
        if (total < -kPi && turn < 0) {
            omissions.add("parts of roundabouts that run clockwise, as if --drive-on left were needed", "way",
                          way);
        }
    }
}

}  // namespace backlot::osm
