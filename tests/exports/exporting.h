#pragma once

#include "core/formats/export.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot::test {

class Exporting : public testing::Test {
protected:
    static std::shared_ptr<const Assets> sample(const std::string& name) {
        return compiled(setupOf(sourceDir() / "samples" / (name + ".scene.json")));
    }

    Result<std::vector<Error>> attempt(const Assets& assets, std::string_view name,
                                       const ExportOptions& options = {}) const {
        Progress progress;
        return exportFile(assets, dir / name, options, Workers(), progress);
    }

    /// Throws if it fails.
    std::filesystem::path exported(const Assets& assets, std::string_view name,
                                   const ExportOptions& options = {}) const {
        orThrow(attempt(assets, name, options));
        return dir / name;
    }

    TempDir dir;
};

}  // namespace backlot::test
