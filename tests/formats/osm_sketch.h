#pragma once

#include "core/formats/osm/osm_import.h"
#include "core/map/map.h"

#include <map>

namespace backlot::test {

/// Writes a small OpenStreetMap file from positions in metres. Tags are given as "highway=primary,lanes=3".
class OsmSketch {
public:
    OsmSketch& node(int id, Vec2 at, std::string_view tags = {});
    OsmSketch& way(int id, const std::vector<int>& nodes, std::string_view tags);
    /// Members are given as "w1=from,n2=via".
    OsmSketch& relation(int id, std::string_view members, std::string_view tags);
    OsmSketch& bounds(const Bounds& metres);

    /// A way with nodes of its own. It is closed if it has a `building` tag or none.
    OsmSketch& line(int id, const std::vector<Vec2>& points, std::string_view tags);

    /// Nodes 1 to 4 lie 100 m west, east, south and north of node 5.
    static OsmSketch crossNodes(std::string_view centreTags = {});

    static Vec2 degreesOf(Vec2 metres);
    std::string xml() const;

    /// Throws if the import fails.
    ImportedMap import(const ImportOptions& options = {}) const;

private:
    std::string bounds_;
    std::string nodes_;
    std::string ways_;
    std::string relations_;
};

Result<ImportedMap> importFile(const std::filesystem::path& file, const ImportOptions& options = {});

/// Throws if it does not compile.
Map compiled(const AuthoredMap& map);

/// Throws if there is none.
template <class Item>
const Item& named(const std::vector<Item>& items, std::string_view id) {
    const auto found = std::ranges::find(items, id, &Item::id);
    if (found == items.end()) {
        throw std::out_of_range("nothing has the id " + std::string(id));
    }
    return *found;
}

/// The causes of the warnings that hold some words.
std::vector<std::string> warningsAbout(const ImportedMap& imported, std::string_view words);

/// The greatest rise for each metre along any road.
double steepestGrade(const Map& map);

/// The heights between roads, wherever two that share no node cross in plan.
std::vector<double> clearancesAtCrossings(const Map& map);

/// The ids of the buildings that a car on some lane or turn would touch.
std::vector<std::string> buildingsInTheWay(const Map& map);

}  // namespace backlot::test
