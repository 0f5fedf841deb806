#include "core/map/level/paving.h"
#include "core/scene/scene_file.h"
#include "tests/formats/osm_sketch.h"
#include "tests/support/play.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::IsEmpty;

TEST(SampleFiles, AreAsASaveWritesThem) {
    for (const std::filesystem::path& file : sampleScenes()) {
        const Scene scene = sceneIn(file);
        EXPECT_THAT(scene.warnings, IsEmpty()) << file;
        EXPECT_TRUE(sceneText(scene) == contentsOf(file)) << file;
    }
}

TEST(SampleFiles, HaveNoBuildingOnARoadOrPavement) {
    for (const std::filesystem::path& file : sampleScenes()) {
        const Map map = compiled(setupOf(file).map);
        EXPECT_THAT(map.warnings, IsEmpty()) << file;
        for (const Paving& paving : pavingOf(map, Workers(1))) {
            for (const Building& building : map.authored.buildings) {
                if (paving.bounds.overlaps(boundsOf(building.outline))) {
                    EXPECT_EQ(areaOf(intersect(paving.whole, regionOf(building.outline))), 0)
                        << file << ", " << building.id;
                }
            }
        }
    }
}

}  // namespace
}  // namespace backlot::test
