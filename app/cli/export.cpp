#include "app/cli/commands.h"
#include "app/cli/opening.h"
#include "app/cli/output.h"
#include "app/cli/shown_progress.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"

namespace backlot::cli {

Result<Report> exportCommand(const Arguments& arguments) {
    if (hasEnding(arguments.output, kSceneExtension)) {
        return importCommand(arguments);
    }
    return openScene(arguments).and_then([&](Scene scene) {
        ShownProgress progress;
        return checkOutput(arguments.output, scene)
            .and_then([&] { return compileAssetsOf(scene, arguments); })
            .and_then([&](const std::shared_ptr<const Assets>& assets) {
                return exportFile(*assets, arguments.output, {arguments.target, arguments.profile}, Workers(),
                                  progress.progress());
            })
            .map([&](const std::vector<Error>& leftOut) {
                scene.warnings.insert(scene.warnings.end(), leftOut.begin(), leftOut.end());
                printWarnings(scene);
                return Report{{{"file", arguments.output.string()}, {"warnings", warningsOf(scene)}},
                              row("Written to", arguments.output.string())};
            });
    });
}

}  // namespace backlot::cli
