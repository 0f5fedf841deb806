#include "tests/support/paths.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>

namespace backlot {
namespace {

using Names = std::vector<std::string_view>;

/// A folder includes only itself and those before it.
constexpr std::string_view kLayers[] = {"navmesh/",
                                        "core/base/",
                                        "core/schema/",
                                        "core/events/",
                                        "core/map/",
                                        "core/tasks/",
                                        "core/actors/",
                                        "core/spatial/",
                                        "core/physics/",
                                        "core/driving/",
                                        "core/peds/",
                                        "core/crowd/",
                                        "core/world/",
                                        "core/scene/",
                                        "core/replay/",
                                        "embed/",
                                        "core/formats/",
                                        "core/editing/",
                                        "app/cli/",
                                        "widgets/theme/",
                                        "widgets/geometry/",
                                        "widgets/session/",
                                        "widgets/dialogs/",
                                        "widgets/report/",
                                        "widgets/viewport/",
                                        "widgets/editing/",
                                        "widgets/debugger/",
                                        "widgets/timeline/",
                                        "widgets/boarding/",
                                        "widgets/crowd/",
                                        "widgets/driving/",
                                        "widgets/seam/",
                                        "widgets/events/",
                                        "widgets/inspector/",
                                        "widgets/outliner/",
                                        "widgets/problems/",
                                        "widgets/actions/",
                                        "widgets/orders/",
                                        "widgets/shell/",
                                        "app/window/",
                                        "tests/"};

struct Library {
    Names headers;  ///< By how their names begin.
    Names homes;    ///< The folders that may include them.
};

const std::vector<Library>& libraries() {
    static const std::vector<Library> table{
        {{"glm/"}, {""}},
        {{"fmt/", "tl/"}, {"core/", "embed/", "app/", "widgets/", "tests/"}},
        {{"Recast", "Detour"}, {"navmesh/", "tests/bench/", "tests/navmesh/", "tests/stock_detour/"}},
        {{"xxhash"}, {"core/base/", "navmesh/"}},
        {{"tbb/", "oneapi/"}, {"core/base/"}},
        {{"geos"}, {"core/map/level/"}},
        {{"bt", "Bullet", "LinearMath/"}, {"core/physics/bullet/", "tests/bench/"}},
        {{"hwy/"}, {"core/crowd/"}},
        {{"nlohmann/"}, {"core/scene/", "app/cli/", "tests/"}},
        {{"osmium/", "protozero/", "GeographicLib/", "bzlib.h"},
         {"core/formats/osm/", "tests/formats/", "tests/bench/"}},
        {{"zlib.h"}, {"core/formats/osm/", "core/formats/xml/", "tests/formats/", "tests/bench/"}},
        {{"pugixml"}, {"core/formats/xml/"}},
        {{"backlot/"}, {"embed/", "tests/embed/"}},
        {{"stddef.h", "stdint.h"}, {"embed/include/"}},
        {{"assimp/", "png.h"}, {"core/formats/mesh/", "tests/formats/"}},
        {{"fcntl.h", "unistd.h", "poll.h", "sys/"}, {"core/base/platform.cpp"}},
        {{"sqlite3.h", "zstd.h"}, {"core/replay/recording/database.cpp"}},
        {{"sanitizer/"}, {"core/base/handover.h"}},
        {{"CLI/"}, {"app/cli/"}},
        {{"Q"}, {"widgets/", "app/window/", "tests/widgets/"}},
        {{"gtest/", "gmock/", "rapidcheck", "benchmark/"}, {"tests/"}},
    };
    return table;
}

bool beginsWithAny(std::string_view text, const Names& beginnings) {
    return std::ranges::any_of(beginnings, [&](std::string_view start) { return text.starts_with(start); });
}

const std::string_view* layerOf(std::string_view path) {
    return std::ranges::find_if(kLayers, [&](std::string_view folder) { return path.starts_with(folder); });
}

std::string faultOfLibrary(std::string_view file, std::string_view header) {
    for (const Library& library : libraries()) {
        if (beginsWithAny(header, library.headers)) {
            return beginsWithAny(file, library.homes) ? "" : "is outside the folder that wraps it";
        }
    }
    const bool standard = header.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
    return standard ? "" : "belongs to no library in the table";
}

std::string faultOfOwn(std::string_view file, std::string_view header) {
    if (header.starts_with("embedded/")) {
        return "";
    }
    if (layerOf(file) == std::end(kLayers) || layerOf(header) == std::end(kLayers)) {
        return "or its user is in no layer";
    }
    return layerOf(header) <= layerOf(file) ? "" : "is in a later layer";
}

/// What is wrong with one line of a file; empty if nothing is.
std::string faultOf(std::string_view file, std::string_view line) {
    constexpr std::string_view kInclude = "#include ";
    const std::size_t end = line.find_first_of(">\"", kInclude.size() + 1);
    if (!line.starts_with(kInclude) || end == std::string_view::npos) {
        return "";
    }
    const std::string header(line.substr(kInclude.size() + 1, end - kInclude.size() - 1));
    const std::string fault = line[end] == '>' ? faultOfLibrary(file, header) : faultOfOwn(file, header);
    return fault.empty() ? "" : header + " " + fault;
}

std::vector<std::string> sourceFiles() {
    std::vector<std::string> files;
    for (const char* top : {"app", "core", "embed", "navmesh", "tests", "widgets"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(test::sourceDir() / top)) {
            const std::filesystem::path extension = entry.path().extension();
            if (extension == ".h" || extension == ".cpp" || extension == ".inc") {
                files.push_back(entry.path().lexically_relative(test::sourceDir()).generic_string());
            }
        }
    }
    return files;
}

TEST(Layout, EveryIncludePointsTheRightWay) {
    const std::vector<std::string> files = sourceFiles();
    EXPECT_THAT(files, testing::Contains("core/world/world.h"));
    for (const std::string& file : files) {
        std::ifstream text(test::sourceDir() / file);
        int number = 1;
        for (std::string line; std::getline(text, line); ++number) {
            EXPECT_EQ(faultOf(file, line), "") << file << ":" << number;
        }
    }
}

TEST(Layout, TheRulesCatchEachKindOfFault) {
    EXPECT_EQ(faultOf("core/world/a.h", R"(#include "core/map/map.h")"), "");
    EXPECT_EQ(faultOf("core/map/a.h", "#include <string_view>"), "");
    EXPECT_NE(faultOf("core/map/a.h", R"(#include "core/world/world.h")"), "");
    EXPECT_NE(faultOf("navmesh/a.h", R"(#include "core/base/maths.h")"), "");
    EXPECT_NE(faultOf("app/cli/a.h", R"(#include "widgets/theme/a.h")"), "");
    EXPECT_NE(faultOf("widgets/session/a.h", R"(#include "widgets/viewport/a.h")"), "");
    EXPECT_NE(faultOf("core/map/a.h", R"(#include "../world/world.h")"), "");
    EXPECT_NE(faultOf("core/other/a.h", R"(#include "core/base/maths.h")"), "");
    EXPECT_NE(faultOf("core/world/a.h", "#include <QString>"), "");
    EXPECT_NE(faultOf("core/crowd/a.h", "#include <DetourCrowd.h>"), "");
    EXPECT_NE(faultOf("core/base/a.h", "#include <unistd.h>"), "");
}

}  // namespace
}  // namespace backlot
