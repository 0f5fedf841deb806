#include "core/scene/files.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

#include <gmock/gmock.h>

#include <cerrno>
#include <functional>

namespace {

namespace fs = std::filesystem;

/// Stands in for the disk: takes what is being flushed, and returns an errno or 0.
std::function<int(const fs::path&)>& disk() {
    static std::function<int(const fs::path&)> flush;
    return flush;
}

}  // namespace

// The linker takes this in place of the C library's, for this whole test program.
extern "C" int fsync(int descriptor) {
    const int cause = disk() ? disk()(fs::read_symlink("/proc/self/fd/" + std::to_string(descriptor))) : 0;
    errno = cause;
    return cause == 0 ? 0 : -1;
}

namespace backlot {
namespace {

class DurableSave : public testing::Test {
protected:
    void TearDown() override { disk() = nullptr; }

    test::TempDir dir;
    fs::path file = dir.write("map.scene.json", "old");
};

TEST_F(DurableSave, TheBytesReachTheDiskBeforeTheRenameAndTheFolderAfterIt) {
    std::vector<std::string> flushes;
    disk() = [&](const fs::path& path) {
        flushes.push_back((fs::is_directory(path) ? "folder" : test::contentsOf(path)) + ", while it reads " +
                          test::contentsOf(file));
        return 0;
    };
    ASSERT_TRUE(replaceFile(file, "new"));
    EXPECT_THAT(flushes, testing::ElementsAre("new, while it reads old", "folder, while it reads new"));
}

TEST_F(DurableSave, ADiskThatProvesFullOnlyAtTheFlushLeavesTheOldFileAndNoDraft) {
    disk() = [](const fs::path&) { return ENOSPC; };
    const Result<> saved = replaceFile(file, "new");
    ASSERT_FALSE(saved);
    EXPECT_THAT(saved.error().text(), testing::HasSubstr("cannot be written: No space left on device"));
    EXPECT_EQ(test::contentsOf(file), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST_F(DurableSave, AFileSystemThatCannotFlushStillSaves) {
    disk() = [](const fs::path&) { return EINVAL; };
    EXPECT_TRUE(replaceFile(file, "new"));
    EXPECT_EQ(test::contentsOf(file), "new");
}

}  // namespace
}  // namespace backlot
