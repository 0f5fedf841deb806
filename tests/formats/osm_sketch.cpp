#include "tests/formats/osm_sketch.h"

#include "core/base/box_grid.h"
#include "core/formats/osm/tag_values.h"
#include "tests/support/paths.h"

#include <fmt/core.h>

namespace backlot::test {
namespace {

constexpr Vec2 kMetresPerDegree{111'319.49, 110'574.28};  // at the equator

std::string tagsXml(std::string_view tags) {
    std::string xml;
    for (const std::string_view tag : osm::split(tags, ',')) {
        if (const auto parts = osm::split(tag, '='); parts.size() == 2) {
            xml += fmt::format(R"(<tag k="{}" v="{}"/>)", parts[0], parts[1]);
        }
    }
    return xml;
}

bool shareNode(const Road& a, const Road& b) {
    return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

std::optional<double> heightBetween(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const double turn = cross(Vec2(b - a), Vec2(d - c));
    const double s = cross(Vec2(c - a), Vec2(d - c)) / turn;
    const double t = cross(Vec2(c - a), Vec2(b - a)) / turn;
    if (s >= 0 && s <= 1 && t >= 0 && t <= 1) {
        return std::abs(std::lerp(a.z, b.z, s) - std::lerp(c.z, d.z, t));
    }
    return std::nullopt;
}

}  // namespace

Vec2 OsmSketch::degreesOf(Vec2 metres) {
    return metres / kMetresPerDegree;
}

OsmSketch& OsmSketch::node(int id, Vec2 at, std::string_view tags) {
    nodes_ += fmt::format("<node id=\"{}\" lon=\"{:.7f}\" lat=\"{:.7f}\">{}</node>\n", id, degreesOf(at).x,
                          degreesOf(at).y, tagsXml(tags));
    return *this;
}

OsmSketch& OsmSketch::way(int id, const std::vector<int>& nodes, std::string_view tags) {
    ways_ += fmt::format(R"(<way id="{}">)", id);
    for (const int node : nodes) {
        ways_ += fmt::format(R"(<nd ref="{}"/>)", node);
    }
    ways_ += tagsXml(tags) + "</way>\n";
    return *this;
}

OsmSketch& OsmSketch::relation(int id, std::string_view members, std::string_view tags) {
    relations_ += fmt::format(R"(<relation id="{}">)", id);
    for (const std::string_view member : osm::split(members, ',')) {
        const auto parts = osm::split(member.substr(1), '=');
        relations_ += fmt::format(R"(<member type="{}" ref="{}" role="{}"/>)",
                                  member[0] == 'w' ? "way" : "node", parts[0], parts[1]);
    }
    relations_ += tagsXml(tags) + "</relation>\n";
    return *this;
}

OsmSketch& OsmSketch::bounds(const Bounds& metres) {
    const Vec2 min = degreesOf(metres.min);
    const Vec2 max = degreesOf(metres.max);
    bounds_ =
        fmt::format("<bounds minlon=\"{:.7f}\" minlat=\"{:.7f}\" maxlon=\"{:.7f}\" maxlat=\"{:.7f}\"/>\n",
                    min.x, min.y, max.x, max.y);
    return *this;
}

OsmSketch& OsmSketch::line(int id, const std::vector<Vec2>& points, std::string_view tags) {
    std::vector<int> nodes;
    for (const Vec2 point : points) {
        nodes.push_back(id * 100 + static_cast<int>(nodes.size()));
        node(nodes.back(), point);
    }
    if (tags.empty() || tags.starts_with("building=")) {
        nodes.push_back(nodes.front());
    }
    return way(id, nodes, tags);
}

OsmSketch OsmSketch::crossNodes(std::string_view centreTags) {
    return OsmSketch()
        .node(1, {-100, 0})
        .node(2, {100, 0})
        .node(3, {0, -100})
        .node(4, {0, 100})
        .node(5, {0, 0}, centreTags);
}

std::string OsmSketch::xml() const {
    return "<?xml version=\"1.0\"?>\n<osm version=\"0.6\">\n" + bounds_ + nodes_ + ways_ + relations_ +
           "</osm>\n";
}

ImportedMap OsmSketch::import(const ImportOptions& options) const {
    const TempDir folder;
    Result<ImportedMap> imported = importFile(folder.write("sketch.osm", xml()), options);
    return imported ? std::move(*imported) : throw std::runtime_error(imported.error().text());
}

Result<ImportedMap> importFile(const std::filesystem::path& file, const ImportOptions& options) {
    Progress progress;
    return importOsm(file, options, progress);
}

Map compiled(const AuthoredMap& map) {
    Result<Map> result = compileMap(map, Workers(1));
    return result ? std::move(*result) : throw std::runtime_error(result.error().text());
}

std::vector<std::string> warningsAbout(const ImportedMap& imported, std::string_view words) {
    std::vector<std::string> causes;
    for (const Error& warning : imported.warnings) {
        if (warning.cause.find(words) != std::string::npos) {
            causes.push_back(warning.cause);
        }
    }
    return causes;
}

double steepestGrade(const Map& map) {
    double steepest = 0;
    for (const RoadShape& road : map.roads) {
        for (std::size_t i = 1; i < road.sections.size(); ++i) {
            const Vec3 step = road.sections[i].at - road.sections[i - 1].at;
            steepest = std::max(steepest, std::abs(step.z) / glm::length(Vec2(step)));
        }
    }
    return steepest;
}

std::vector<double> clearancesAtCrossings(const Map& map) {
    struct Piece {
        const Road* road;
        Vec3 from;
        Vec3 to;
    };
    std::vector<Piece> pieces;
    BoxGrid grid(20);
    std::vector<double> clearances;
    for (std::size_t road = 0; road < map.roads.size(); ++road) {
        const std::vector<Section>& sections = map.roads[road].sections;
        for (std::size_t i = 1; i < sections.size(); ++i) {
            const Piece piece{&map.authored.roads[road], sections[i - 1].at, sections[i].at};
            const Bounds bounds = boundsOf(std::array{Vec2(piece.from), Vec2(piece.to)});
            for (const std::uint32_t index : grid.near(bounds)) {
                const Piece& other = pieces[index];
                const auto height = heightBetween(piece.from, piece.to, other.from, other.to);
                if (height && !shareNode(*piece.road, *other.road)) {
                    clearances.push_back(*height);
                }
            }
            grid.add(bounds, static_cast<std::uint32_t>(pieces.size()));
            pieces.push_back(piece);
        }
    }
    return clearances;
}

std::vector<std::string> buildingsInTheWay(const Map& map) {
    constexpr double kHalfCar = 1;    // m
    constexpr double kCarHeight = 2;  // m
    const std::vector<Building>& buildings = map.authored.buildings;
    BoxGrid grid(20);
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        grid.add(boundsOf(buildings[i].outline).grown(kHalfCar), static_cast<std::uint32_t>(i));
    }
    std::vector<std::string> ids;
    for (const Lane& lane : map.lanes) {
        for (int metres = 0; metres <= static_cast<int>(lane.length) && lane.fits.has(SizeClass::Car);
             ++metres) {
            const Vec3 at = lane.pointAt(metres);
            for (const std::uint32_t i : grid.near({Vec2(at), Vec2(at)})) {
                const Building& building = buildings[i];
                if (at.z + kCarHeight > building.floor && at.z < building.floor + building.height &&
                    distanceOutside(building.outline, Vec2(at)) < kHalfCar &&
                    (ids.empty() || ids.back() != building.id)) {
                    ids.push_back(building.id);
                }
            }
        }
    }
    return ids;
}

}  // namespace backlot::test
