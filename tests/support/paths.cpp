#include "tests/support/paths.h"

#include <cstdlib>
#include <fstream>
#include <random>
#include <string>

namespace backlot::test {

namespace fs = std::filesystem;

fs::path sourceDir() {
    return BACKLOT_SOURCE_DIR;
}

fs::path binDir() {
    return BACKLOT_BIN_DIR;
}

fs::path sharedFile(std::string_view relative) {
    const char* chosen = std::getenv("BACKLOT_SHARED");
    return (chosen ? fs::path(chosen) : sourceDir().parent_path() / "shared") / relative;
}

TempDir::TempDir() {
    std::random_device entropy;
    do {
        path_ = fs::temp_directory_path() / ("backlot-test-" + std::to_string(entropy()));
    } while (!fs::create_directory(path_));
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempDir::write(std::string_view name, std::string_view content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
}

}  // namespace backlot::test
