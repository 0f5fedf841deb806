#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Package : public testing::Test {
protected:
    /// Throws unless it succeeds, and returns what it prints.
    std::string run(Words words) const {
        words.insert(words.begin(), {"env", "XDG_CACHE_HOME=" + (dir / "cache").string(),
                                     "XDG_CONFIG_HOME=" + (dir / "config").string()});
        const Finished finished = runProgram(words, dir / "");
        return finished.status == 0 ? finished.out
                                    : throw std::runtime_error(words[3] + ": " + finished.out + finished.err);
    }

    /// Of the programs under a prefix.
    void expectWindowOpens(const std::string& prefix, const Words& arguments) const {
        Words words{"xvfb-run", "-a", prefix + "/bin/backlot", "--screenshot", "window.png", "--frame", "3"};
        words.insert(words.end(), arguments.begin(), arguments.end());
        run(words);
        EXPECT_GT(std::filesystem::file_size(dir / "window.png"), 20'000);
    }

    const std::string buildDir = binDir().parent_path().string();
    TempDir dir;
};

TEST_F(Package, ACProgramBuiltAgainstTheInstalledLibraryRecordsARunThatTheWindowOpens) {
    const std::string prefix = (dir / "my prefix").string();
    run({"cmake", "--install", buildDir, "--prefix", prefix});
    run({"cmake", "-G", "Ninja", "-S", prefix + "/share/backlot/examples/embed", "-B", "game",
         "-DCMAKE_PREFIX_PATH=" + prefix, "-DCMAKE_C_FLAGS=-Wall -Wextra -Wpedantic -Werror"});
    run({"cmake", "--build", "game"});
    const std::string libraries = run({"ldd", "game/drive"});
    EXPECT_THAT(libraries, HasSubstr(prefix));
    for (const char* name : {"Qt", "assimp", "pugixml", "Geographic"}) {
        EXPECT_THAT(libraries, Not(HasSubstr(name)));
    }

    const std::string said =
        run({"game/drive", prefix + "/share/backlot/samples/crossroads.scene.json", "game.blrec", "70"});
    const std::string judged =
        run({prefix + "/bin/backlot-cli", "run", "game.blrec", "--seconds", "70", "--json"});
    EXPECT_THAT(said, HasSubstr(textAt(*parseJson(judged), "hash")));
    EXPECT_THAT(run({prefix + "/bin/backlot-cli", "verify", "game.blrec"}), HasSubstr("Identical"));
    expectWindowOpens(prefix, {"game.blrec"});
}

TEST_F(Package, TheDebHoldsADesktopProgramThatRunsTheTownFromAnywhere) {
    run({"cpack", "--config", buildDir + "/CPackConfig.cmake", "-D",
         "CPACK_PACKAGE_DIRECTORY=" + (dir / "").string(), "-D", "CPACK_DEBIAN_FILE_NAME=backlot.deb"});
    const std::string depends = run({"dpkg-deb", "--field", "backlot.deb", "Depends"});
    for (const char* name :
         {"libqt6widgets6", "libqt6svg6", "librecast", "libbullet", "libassimp", "libpugixml"}) {
        EXPECT_THAT(depends, HasSubstr(name));
    }
    run({"dpkg-deb", "--extract", "backlot.deb", "root"});
    for (const char* file : {"applications/backlot.desktop", "mime/packages/backlot.xml",
                             "icons/hicolor/scalable/apps/backlot.svg", "doc/backlot/copyright"}) {
        EXPECT_TRUE(std::filesystem::exists(dir / "root/usr/share" / file)) << file;
    }
    expectWindowOpens("root/usr", {});
    // With its own copy spoilt it must fail, or it was reading the checkout's.
    dir.write("root/usr/share/backlot/samples/town.scene.json", "{");
    EXPECT_THROW(expectWindowOpens("root/usr", {}), std::runtime_error);
}

}  // namespace
}  // namespace backlot::test
