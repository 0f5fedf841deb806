// Runs each command that the manual shows, page by page and in order.

#include "tests/cli/cli.h"
#include "tests/support/osm_grid.h"

namespace backlot::test {
namespace {

namespace fs = std::filesystem;

/// These build or test the product, which is how this test comes to run, or time it.
constexpr std::array kNotRunHere{"./run test",     "./run build", "./run fuzz",
                                 "./run sanitize", "cmake ",      "xvfb-run "};
constexpr std::array kPrograms{"backlot-cli ",       "backlot ",  "./run",
                               "build/release/bin/", "parallel ", "netconvert "};

bool startsWithAny(std::string_view line, const auto& starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

Words commandsIn(const std::string& page) {
    Words commands;
    std::ifstream text(sourceDir() / page);
    for (std::string line; std::getline(text, line);) {
        line = line.starts_with("    ") ? line.substr(4, line.find(" # ") - 4) : "";
        if (startsWithAny(line, kPrograms) && !startsWithAny(line, kNotRunHere)) {
            commands.push_back(line);
        }
    }
    return commands;
}

Words pagesWithCommands() {
    Words pages{"README.md", "samples/README.md"};
    for (const auto& entry : fs::directory_iterator(sourceDir() / "docs")) {
        const std::string page = "docs/" + entry.path().filename().string();
        if (page.ends_with(".md") && !commandsIn(page).empty()) {
            pages.push_back(page);
        }
    }
    std::ranges::sort(pages);
    return pages;
}

class Page : public Cli, public testing::WithParamInterface<std::string> {
protected:
    /// Stand-ins for the reader's own files.
    void makeFilesFor(const std::string& command) const {
        const auto lacks = [&](const char* name) {
            return command.find(std::string(" ") + name) != std::string::npos && !fs::exists(dir / name);
        };
        const std::string door = "samples/boarding-blocked-door.scene.json";
        for (const auto& [name, line] : std::initializer_list<std::pair<const char*, std::string>>{
                 {"town.scene.json", "import samples/crossroads.scene.json"},
                 {"town.xodr", "export samples/crossroads.scene.json"},
                 {"level.glb", "export samples/crossroads.scene.json"},
                 {"door.scene.json", "import " + door},
                 {"bug.blrec", "cut " + door + " --from 0 --to 300"}}) {
            EXPECT_EQ(lacks(name) ? cli(line + " -o " + name).status : 0, 0) << name;
        }
        dir.write("town.osm.pbf", osmGrid(9));  // The importer goes by the first bytes.
        if (lacks("town.net.xml")) {
            fs::copy(dir / "samples/import-sumo.net.xml", dir / "town.net.xml");
        }
    }

    Finished shell(std::string command) const {
        if (command.starts_with("./run") || command.starts_with("backlot ")) {
            command = "backlot " + command.substr(std::min(command.find(' '), command.size())) +
                      " --frame 1 --screenshot window.png";
        }
        const std::string home = (dir / "home").string();
        return runProgram({"env", "HOME=" + home, "XDG_CACHE_HOME=" + home, "XDG_CONFIG_HOME=" + home,
                           "QT_QPA_PLATFORM=offscreen",
                           "PATH=" + binDir().string() + ":" + std::getenv("PATH"), "sh", "-c",
                           command + (command.starts_with("netconvert") ? " -X never" : "")},
                          dir / "");
    }
};

TEST_P(Page, HasCommandsThatWork) {
    fs::copy(sourceDir() / "samples", dir / "samples");
    fs::create_directories(dir / "build/release");
    fs::create_directory(dir / "home");
    fs::create_directory_symlink(binDir(), dir / "build/release/bin");
    const Words commands = commandsIn(GetParam());
    ASSERT_FALSE(commands.empty());
    for (const std::string& command : commands) {
        makeFilesFor(command);
        const Finished finished = shell(command);
        EXPECT_EQ(finished.status, 0) << command << "\n" << finished.err << finished.out.substr(0, 2000);
    }
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(pagesWithCommands()), [](const auto& page) {
    std::string name = page.param.substr(0, page.param.size() - 3);
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
});

}  // namespace
}  // namespace backlot::test
