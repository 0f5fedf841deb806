#pragma once

#include <filesystem>
#include <string_view>

namespace backlot::test {

std::filesystem::path sourceDir();
std::filesystem::path binDir();

/// A file under ../shared, which is no part of the project and may be absent. BACKLOT_SHARED overrides
/// the folder.
std::filesystem::path sharedFile(std::string_view relative);

/// A fresh folder that is removed with this object.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

}  // namespace backlot::test

#define SKIP_UNLESS_PRESENT(path)                                                                            \
    if (!std::filesystem::exists(path)) {                                                                    \
        GTEST_SKIP() << (path) << " is absent";                                                              \
    }
