// Input past each limit of docs/limits.md is refused by name, by a process that may have only 2 GB.

#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

class Limits : public Cli {
protected:
    void expectRefused(const std::string& name, const std::string& cause) const {
        const Finished finished =
            runProgram({"sh", "-c", R"(ulimit -v 2000000 && exec "$0" run "$1" --seconds 0)",
                        (binDir() / "backlot-cli").string(), name},
                       dir / "");
        EXPECT_EQ(finished.status, 2) << name;
        EXPECT_THAT(finished.err, testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(cause)));
    }

    void expectSceneRefused(const std::string& keys, const std::string& cause) const {
        dir.write("a.scene.json", sceneWith(keys));
        expectRefused("a.scene.json", cause);
    }

    /// Gzip members may follow each other, so one that is packed once makes a file of any size.
    void writePacked(const std::string& name, const std::string& start, const std::string& part,
                     int times) const {
        dir.write("start", start);
        dir.write("part", part);
        std::string bytes = runProgram({"gzip", "-c", "start"}, dir / "").out;
        dir.write(name, bytes + repeated(runProgram({"gzip", "-c", "part"}, dir / "").out, times));
    }

    static std::string repeated(const std::string& text, int times) {
        std::string all;
        while (times-- > 0) {
            all += text;
        }
        return all;
    }
};

TEST_F(Limits, AFileThatIsTooLarge) {
    for (const char* name : {"a.scene.json", "a.osm", "a.osm.pbf", "a.xodr", "a.net.xml", "a.obj", "a.glb"}) {
        std::filesystem::resize_file(dir.write(name, "?"), std::uintmax_t{3} << 30);
        expectRefused(name, "limit");
    }
}

TEST_F(Limits, ASmallFileThatUnpacksToTooMuch) {
    const std::string mebibyte(1 << 20, ' ');
    for (const char* name : {"a.osm.gz", "a.xodr.gz", "a.net.xml.gz"}) {
        writePacked(name, "<osm version=\"0.6\">", mebibyte, 4096);
        expectRefused(name, "which is the limit");
    }
}

TEST_F(Limits, TooManyThingsInAFile) {
    writePacked("ways.osm.gz", "<osm version=\"0.6\">", repeated("<way id=\"1\"/>", 100'000), 30);
    expectRefused("ways.osm.gz", "over 2000000 ways");
    writePacked("tags.xodr.gz", "<OpenDRIVE>", repeated("<a/>", 1'000'000), 7);
    expectRefused("tags.xodr.gz", "over 6000000 tags");
    expectSceneRefused(R"("x": [)" + repeated("0,", 17'000'000) + "0]", "more than 16000000 values");
    expectSceneRefused(R"("x": )" + repeated("[", 100'000), "nested more than 64 deep");
}

TEST_F(Limits, ASceneThatAsksForTooMuch) {
    expectSceneRefused(R"("traffic": {"count": 1000001})", "traffic.count");
    expectSceneRefused(R"("crowds": [{"id": "a", "count": 1000000, "waves": 3, "area": [[0, 0], [9, 9]]}])",
                       "crowds");
    expectSceneRefused(R"("nodes": [{"id": "a", "at": [2e7, 0]}])", "nodes[0].at");
    expectSceneRefused(R"("ground": [[0, 0], [300000, 9]])", "200 km");
    expectSceneRefused(R"("script": [{"time": 2e6, "do": "boundary_on"}])", "script[0].time");
    expectSceneRefused(R"("base": "a.scene.json")", "base");
}

TEST_F(Limits, AMapThatIsTooWide) {
    dir.write("a.osm", R"(<osm version="0.6"><node id="1" lon="0" lat="0"/><node id="2" lon="9" lat="0"/>
        <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way></osm>)");
    expectRefused("a.osm", "the limit is 50 km");
    dir.write("a.obj", "v 0 0 0\nv 9e6 0 0\nv 0 0 9e6\nf 1 3 2\n");
    expectRefused("a.obj", "km");
}

}  // namespace
}  // namespace backlot::test
