#include "tests/support/paths.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

/// A street runs 100 m east from the origin, to a node on which a loop starts and ends.
struct Loop {
    double length = 30;  ///< m
    int corners = 4;
    bool oneWay = true;

    /// Anticlockwise, without the node.
    std::vector<Vec2> points() const {
        const double radius = length / (2 * corners * std::sin(kPi / corners));
        std::vector<Vec2> all;
        for (int corner = 1; corner < corners; ++corner) {
            all.push_back(Vec2(100 + radius, 0) - directionOf(360.0 * corner / corners) * radius);
        }
        return all;
    }

    std::string osm() const {
        constexpr double kDegreesAMetre = 9e-6;
        std::string nodes = R"(<node id="1" lat="0" lon="0"/><node id="2" lat="0" lon="0.0009"/>)";
        std::string refs;
        for (int id = 3; const Vec2 point : points()) {
            nodes += fmt::format(R"(<node id="{}" lat="{:.7f}" lon="{:.7f}"/>)", id, point.y * kDegreesAMetre,
                                 point.x * kDegreesAMetre);
            refs += fmt::format(R"(<nd ref="{}"/>)", id++);
        }
        return fmt::format(
            R"(<osm version="0.6">{}<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
            <way id="2"><nd ref="2"/>{}<nd ref="2"/><tag k="highway" v="residential"/><tag k="oneway" v="{}"/></way></osm>)",
            nodes, refs, oneWay ? "yes" : "no");
    }

    /// Always one-way.
    std::string sumo() const {
        std::string shape;
        std::ranges::for_each(points(),
                              [&](Vec2 point) { shape += fmt::format("{},{} ", point.x, point.y); });
        return fmt::format(R"(<net><junction id="a" x="0" y="0"/><junction id="b" x="100" y="0"/>
            <edge id="in" from="a" to="b"><lane speed="10" shape="0,-1.6 100,-1.6"/></edge>
            <edge id="out" from="b" to="a"><lane speed="10" shape="100,1.6 0,1.6"/></edge>
            <edge id="loop" from="b" to="b" shape="100,0 {}100,0"><lane speed="5"/></edge>
            <connection from="in" to="loop" fromLane="0" toLane="0"/><connection from="loop" to="out" fromLane="0" toLane="0"/></net>)",
                           shape);
    }
};

/// Traffic that comes in at the map's edge must go beyond the node, and come back.
bool isDriven(const std::filesystem::path& file) {
    auto setup = setupOf(file);
    const Vec3 edge = std::ranges::min(setup.map.nodes, {}, [](const Node& each) { return each.at.x; }).at;
    setup.trafficCount = 2;
    Play play(std::move(setup));
    std::set<EntityId> wentBeyond;
    for (; play.seconds() < 200 && play.watch.faults.empty(); play.step()) {
        for (const Pose& pose : actorsIn(*play.assets, play.world)) {
            if (pose.id.serial() >= 2 && pose.position.x > edge.x + 108) {
                wentBeyond.insert(pose.id);
            } else if (pose.position.x < edge.x + 50 && wentBeyond.contains(pose.id)) {
                return true;
            }
        }
    }
    return false;
}

TEST(ImportedLoop, ThatStartsAndEndsOnOneNodeStaysDrivable) {
    const TempDir dir;
    for (const double length : {20, 30, 40, 50, 60, 80}) {
        for (const int corners : {3, 4, 12}) {
            SCOPED_TRACE(fmt::format("{} m, {} corners", length, corners));
            EXPECT_TRUE(isDriven(dir.write("loop.osm", Loop{length, corners}.osm())));
            EXPECT_TRUE(isDriven(dir.write("both-ways.osm", Loop{length, corners, false}.osm())));
            EXPECT_TRUE(isDriven(dir.write("loop.net.xml", Loop{length, corners}.sumo())));
        }
    }
}

}  // namespace
}  // namespace backlot::test
