#pragma once

#include <filesystem>
#include <vector>

namespace backlot::ui {

/// The scenes that come with the program: under its install prefix, or else in the checkout that built it.
std::vector<std::filesystem::path> sampleFiles();
/// The sample that opens at launch.
std::filesystem::path townSample();

/// The latest first.
std::vector<std::filesystem::path> recentFiles();
void addRecentFile(const std::filesystem::path& file);

}  // namespace backlot::ui
