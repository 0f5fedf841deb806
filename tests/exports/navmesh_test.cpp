#include "core/base/random.h"
#include "core/map/bend_easing.h"
#include "core/map/level/level_navmesh.h"
#include "tests/cli/cli.h"
#include "tests/exports/exporting.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

struct DetourPath {
    bool complete = false;
    double length = 0;  ///< In plan.
    double startHeight = 0;
};

class NavMeshExport : public Exporting {
protected:
    std::vector<DetourPath> detourPaths(const Assets& assets, const std::vector<Vec3>& ends) const {
        std::vector<std::string> words{(binDir() / "stock_detour").string(),
                                       exported(assets, "map.navmesh").string()};
        for (const Vec3 end : ends) {
            words.insert(words.end(), {std::to_string(end.x), std::to_string(end.z), std::to_string(-end.y)});
        }
        const Finished finished = runProgram(words, dir / "");
        EXPECT_EQ(finished.status, 0) << finished.err;
        std::istringstream lines(finished.out);
        std::vector<DetourPath> paths(ends.size() / 2);
        for (DetourPath& path : paths) {
            lines >> path.complete >> path.length >> path.startHeight;
        }
        return paths;
    }

    /// Detour picks its corridor by the middles of edges, so now and then it goes the longer way round
    /// something. It must never find a shorter.
    void expectSamePaths(const Assets& assets) const {
        constexpr double kRadius = 0.3;
        const Workers workers;
        std::vector<Vec3> ends;
        for (Random random(1, {}, 0, "pick ends of paths"); ends.size() < 120;) {
            const Vec2 at =
                assets.map.bounds.min + assets.map.bounds.size() * Vec2{random.unit(), random.unit()};
            if (const std::optional<Vec3> spot = assets.level->nearest({at}, kRadius, 1, workers)) {
                ends.push_back(*spot);
            }
        }
        const std::vector<DetourPath> theirs = detourPaths(assets, ends);
        std::vector<double> ratios;
        for (std::size_t i = 0; i < theirs.size(); ++i) {
            const nav::Path ours = assets.level->path({ends[2 * i], ends[2 * i].z},
                                                      {ends[2 * i + 1], ends[2 * i + 1].z}, kRadius, workers);
            EXPECT_EQ(theirs[i].complete, ours.status == nav::PathStatus::Complete) << i;
            EXPECT_NEAR(theirs[i].startHeight, ends[2 * i].z, 0.15) << i;
            if (theirs[i].complete) {
                ratios.push_back(theirs[i].length / planLength(ours.points));
            }
        }
        ASSERT_GT(ratios.size(), 10);
        std::ranges::sort(ratios);
        EXPECT_GT(ratios.front(), 0.98);  // On hills ours is the shortest in space, and not in plan.
        EXPECT_LT(ratios[ratios.size() / 2], 1.02);
    }
};

TEST_F(NavMeshExport, StockDetourFindsTheSamePathsRoundBuildings) {
    expectSamePaths(*sample("courtyard"));
}

TEST_F(NavMeshExport, StockDetourFindsTheSamePathsOnTwoFloors) {
    expectSamePaths(*sample("crowd-concourse"));
}

TEST_F(NavMeshExport, StockDetourFindsTheSamePathsThroughRealMeshes) {
    for (const char* name : {"dungeon", "nav_test", "undulating"}) {
        const auto file = sharedFile(fmt::format("data/mesh/{}.obj", name));
        SKIP_UNLESS_PRESENT(file);
        SCOPED_TRACE(name);
        expectSamePaths(*compiled(setupOf(file)));
    }
}

TEST_F(NavMeshExport, LinksGoAlongAndThoseThatDetourCannotHoldAreCounted) {
    const auto assets = compiled(
        setupWith(R"("ground": [[0, 0], [120, 20]], "walls": [{"id": "wall", "line": [[30, -1], [30, 21]]}],
        "nav_links": [{"id": "over", "from": [28, 10, 0], "to": [33, 10, 0], "both_ways": false}, {"id": "far", "from": [40, 5, 0], "to": [110, 5, 0]}])"));
    const std::vector<DetourPath> paths =
        detourPaths(*assets, {{5, 10, 0}, {50, 10, 0}, {50, 10, 0}, {5, 10, 0}});
    EXPECT_TRUE(paths[0].complete);
    EXPECT_FALSE(paths[1].complete);
    EXPECT_THAT(attempt(*assets, "map.navmesh")->at(0).text(), HasSubstr("link far: links left out"));
}

TEST_F(NavMeshExport, PlainPolygonsCoverTheWalkableGroundOfTheirProfile) {
    const auto assets = compiled(setupWith(R"("ground": [[0, 0], [40, 20]])"));
    const auto squareMetres = [&](NavProfile profile) {
        const Json file =
            *parseJson(contentsOf(exported(*assets, "map.navmesh.json", {Engine::Unreal, profile})));
        double area = 0;
        for (const Json& polygon : listAt(file, "polygons")) {
            Outline outline;
            for (const Json& corner : listAt(polygon, "corners")) {
                outline.emplace_back(numberOf(corner.as<Json::Array>()->at(0)),
                                     -numberOf(corner.as<Json::Array>()->at(1)));
            }
            area += signedArea(outline) / 1e4;
        }
        return area;
    };
    EXPECT_NEAR(squareMetres(NavProfile::Ped), 39.4 * 19.4, 30);
    EXPECT_NEAR(squareMetres(NavProfile::Large), 36 * 16, 60);
    EXPECT_NEAR(setupOf(exported(*assets, "map.navmesh.obj")).map.meshes.at(0).geometry->max.x, 39.7, 0.3);
}

TEST_F(NavMeshExport, AVastMapIsRefusedBeforeAnythingIsBaked) {
    const auto assets = compiled(setupWith(R"("ground": [[0, 0], [40000, 40000]])"));
    EXPECT_THAT(attempt(*assets, "map.navmesh").error().text(), HasSubstr("export a smaller part"));
    EXPECT_FALSE(std::filesystem::exists(dir / "map.navmesh"));
}

}  // namespace
}  // namespace backlot::test
